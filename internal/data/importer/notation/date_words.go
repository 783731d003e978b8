package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// dateWord is a number, with any ending such as "th", or a word. Chinese, Japanese and Korean only mark the parts.
	dateWord = regexp.MustCompile(`\d+(?:(?:st|nd|rd|th|o|er)\b)?|\?\?|[^\PL年月日년월일]+`)
	weekday  = Exactly(`(?:mon|tue|wed|thu|fri|sat|sun|seg|ter|qua|qui|sex|sab|dom|lun|mie|jue|vie|die|mit|don|fre|sam|son)[a-z]*|` +
		`martes|feira|mardi|mercredi|jeudi|vendredi|dimanche`)

	// Any start of a month's name, from three letters, stands for it.
	monthNames = [12][]string{
		{"january", "janeiro", "enero", "januari", "janvier", "gennaio"},
		{"february", "fevereiro", "febrero", "februari", "fevrier", "febbraio"},
		{"march", "marco", "marzo", "maerz", "mrz", "mars", "maart", "mrt"},
		{"april", "abril", "avril", "aprile"},
		{"may", "maio", "mayo", "maggio", "mei", "maj"},
		{"june", "junho", "junio", "juin", "giugno"},
		{"july", "julho", "julio", "juillet", "luglio"},
		{"augustus", "augusti", "agosto", "aout"},
		{"september", "setembro", "septiembre", "septembre", "settembre"},
		{"october", "outubro", "octubre", "oktober", "octobre", "ottobre"},
		{"november", "novembro", "noviembre", "novembre"},
		{"december", "dezembro", "diciembre", "dezember", "decembre", "dicembre", "desember"},
	}
)

// parseDay takes an unknown month or day as the first, and leaves a missing year at zero.
func parseDay(cell string) Moment {
	numbers, month, ok := dateParts(cell)
	yearFirst := len(numbers) > 0 && len(numbers[0]) == len("2026")
	switch {
	case !ok || len(numbers) > 3 || month > 0 && len(numbers) > 2:
	case yearFirst && month > 0:
		return Moment{Year: atoi(numbers[0]), Month: month, Day: atoi(append(numbers, "1")[1])}
	case yearFirst:
		numbers = append(numbers, "1", "1")
		return Moment{Year: atoi(numbers[0]), Month: atoi(numbers[1]), Day: atoi(numbers[2])}
	case month > 0 && len(numbers) == 2:
		return Moment{Year: fullYear(numbers[1]), Month: month, Day: atoi(numbers[0])}
	case month > 0 && len(numbers) == 1:
		return Moment{Month: month, Day: atoi(numbers[0])}
	case len(numbers) == 3, len(numbers) == 2 && IsDayOfMonth(numbers[1]):
		year := append(numbers, "")[2]
		isShort := len(numbers[0]) == len("26") && len(year) == len("26")
		return Moment{Year: fullYear(year), Month: atoi(numbers[1]), Day: atoi(numbers[0]), swappable: true, isShort: isShort}
	}
	return Moment{}
}

// dateParts finds a date's numbers, and its month if that is spelled out.
func dateParts(cell string) (numbers []string, month int, ok bool) {
	const mostWords = 12
	for _, word := range dateWord.FindAllString(cell, mostWords) {
		switch {
		case IsValue(word):
			numbers = append(numbers, strings.TrimRightFunc(word, unicode.IsLetter))
		case word == "??":
			numbers = append(numbers, "1")
		case monthNamed(word) > 0:
			month = monthNamed(word)
		case word != "de" && word != "del" && word != "of" && !IsWeekday(word):
			return nil, 0, false
		}
	}
	return numbers, month, true
}

func monthNamed(word string) int {
	starts := func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) }
	return 1 + slices.IndexFunc(monthNames[:], func(names []string) bool { return slices.ContainsFunc(names, starts) })
}

// fullYear reads two digits as package time does: from 1969 to 2068.
func fullYear(digits string) int {
	switch year := atoi(digits); {
	case len(digits) != 2:
		return year
	case year < 69:
		return 2000 + year
	default:
		return 1900 + year
	}
}

// IsWeekday is true of the name of one, or of its start.
func IsWeekday(cell string) bool { return weekday.Match(cell) }

// IsDayOfMonth is true of one or two digits.
func IsDayOfMonth(cell string) bool { return len(cell) <= len("31") && IsDigits(cell) }
