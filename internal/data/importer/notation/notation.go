// Package notation reads one cell as people write it: a date, a number, a score, a place, a name or a word for who won.
// It knows nothing of tables.
package notation

import (
	"strconv"
	"strings"
)

// IsAbsent is true of the ways to write that a cell has no value.
func IsAbsent(cell string) bool {
	if IsValue(cell) {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "-:-", "–", "—", "?", "*", "_", "na", "n/a", "n.a.", "#n/a", "null", "none", "tbd", "vs", "vs.":
		return true
	}
	return false
}

// IsValue is true of what starts as a number, a time or a numeric date does.
func IsValue(cell string) bool {
	cell = strings.TrimLeft(cell, "+-−.,")
	return cell != "" && isDigit(rune(cell[0]))
}

// IsText is true of a cell that is neither absent nor a value.
func IsText(cell string) bool { return !IsAbsent(cell) && !IsValue(cell) }

// IsDigits is true of a cell that has only digits.
func IsDigits(cell string) bool {
	return cell != "" && !strings.ContainsFunc(cell, func(r rune) bool { return !isDigit(r) })
}

// HasDigit is true of a cell that has one anywhere.
func HasDigit(cell string) bool { return strings.ContainsFunc(cell, isDigit) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// atoi is for digits that a pattern has matched, and gives 0 for none.
func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
