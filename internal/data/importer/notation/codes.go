package notation

import (
	"slices"
	"strconv"
	"strings"
)

// Codes stand for a win of the first side, a draw and a loss. One letter means different things in
// different sets, so the whole column decides which it follows.
type Codes [3]string

var (
	// ownCodes start the words for winning, drawing and losing.
	ownCodes = []Codes{
		{"w", "d", "l"}, {"w", "t", "l"}, {"v", "e", "d"}, {"g", "e", "p"}, {"s", "u", "n"}, {"w", "n", "l"}, {"v", "n", "d"}, {"v", "n", "p"},
	}
	letterCodes = append([]Codes{{"h", "d", "a"}, {"w", "d", "b"}, {"a", "d", "b"}, {"x", "d", "o"}, {"true", "", "false"}}, ownCodes...)
	pointCodes  = []Codes{{"1", "0.5", "0"}, {"1", "0", "-1"}}
	sideCodes   = []Codes{{"1", "x", "2"}, {"1", "0", "2"}}
)

// Code is a cell as it would be among Codes, or empty if it is too long to be one.
func Code(cell string) string {
	if value, ok := ParseNumber(strings.Replace(halves.Replace(cell), "1/2", ".5", 1), Point); ok {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	// In go, "B+3.5" is a win for Black.
	if code := strings.ToLower(cell); len(code) == 1 || strings.HasPrefix(code, "b+") || strings.HasPrefix(code, "w+") {
		return code[:1]
	}
	if yes, isFlag := ParseFlag(cell); isFlag && cell != "" {
		return strconv.FormatBool(yes)
	}
	return ""
}

// FindCodes gives those of a column whose numbers are the first side's points, or else the winning side's number.
// It gives none for points of 1 and 2, or sides of 1 and 0, which can be meant in two ways.
func FindCodes(seen []string, arePoints bool) Codes {
	own, others := sideCodes, pointCodes
	if arePoints {
		own, others = others, own
	}
	if found, ok := codesOf(seen, slices.Concat(letterCodes, own)); ok {
		return found
	}
	if _, ok := codesOf(seen, others); ok {
		return Codes{}
	}
	return own[0]
}

// FindOwnCodes gives those of a column that says how each row's player did, or none.
func FindOwnCodes(seen []string) Codes {
	found, _ := codesOf(seen, ownCodes)
	return found
}

// codesOf gives the first set that has a win, a loss and all that was seen. Two letters are also enough if they mean the same in
// every set that has them, as W and D do.
func codesOf(seen []string, sets []Codes) (Codes, bool) {
	seen = slices.Compact(slices.Sorted(slices.Values(seen)))
	var fitting []Codes
	for _, codes := range sets {
		if slices.ContainsFunc(seen, func(code string) bool { return !slices.Contains(codes[:], code) }) {
			continue
		}
		if slices.Contains(seen, codes[0]) && slices.Contains(seen, codes[2]) {
			return codes, true
		}
		fitting = append(fitting, codes)
	}
	if len(seen) < 2 || fitting == nil || slices.ContainsFunc(seen, IsValue) {
		return Codes{}, false
	}
	for _, code := range seen {
		if slices.ContainsFunc(fitting, func(other Codes) bool { return other.Read(code) != fitting[0].Read(code) }) {
			return Codes{}, false
		}
	}
	return fitting[0], true
}

// Read gives Unknown for a cell that is none of the codes.
func (c Codes) Read(cell string) Outcome {
	if code := Code(cell); code != "" {
		return Outcome(1 + slices.Index(c[:], code))
	}
	return Unknown
}
