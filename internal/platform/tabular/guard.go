package tabular

import (
	"regexp"
	"strings"
)

// A spreadsheet runs a cell that starts with one of these signs. One that splits a CSV file on semicolons or
// tabs ignores the quotes in the middle of a line, so for it a cell also starts after those, or a line break.
const (
	formulaSigns = "=+-@"
	cellStart    = `(^|[;\t\r\n])`
	formulaStart = `[ "]*[=+\-@]`
)

var (
	runnable = regexp.MustCompile(cellStart + `('*` + formulaStart + `)`)
	guarded  = regexp.MustCompile(cellStart + `'('*` + formulaStart + `)`)
)

// guard puts an apostrophe before all that a spreadsheet would run.
func guard(text string) string { return replace(text, runnable, "$1'$2") }

// keepGuard is for a format that runs no text. Only what looks guarded already
// needs another apostrophe there, for Unguard to take off.
func keepGuard(text string) string { return replace(text, guarded, "$1''$2") }

// Unguard gives back the text that a cell was written from.
func Unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return replace(cell, guarded, "$1$2")
}

func replace(text string, pattern *regexp.Regexp, with string) string {
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	return pattern.ReplaceAllString(text, with)
}
