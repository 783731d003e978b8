package apperr

import (
	"slices"
	"strings"
)

// OutOfRange refuses a number that is not from least to most.
func OutOfRange(field string, least, most int) *Error {
	return Invalid("out_of_range").With("Field", field).Int("Min", least).Int("Max", most).At(field)
}

// CheckRange refuses value unless it is from least to most.
func CheckRange(field string, value, least, most int) error {
	if value < least || value > most {
		return OutOfRange(field, least, most)
	}
	return nil
}

// CheckChoice refuses value unless it is one of the choices, which it names.
func CheckChoice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return Invalid("choice_unknown").With("Field", field).With("Choices", strings.Join(names, ", ")).At(field)
}
