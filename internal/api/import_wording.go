package api

import (
	"errors"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// importFlag matches a flag of "placar import" in a message, with its value if one is shown.
var importFlag = regexp.MustCompile(`--(board|type|map|date-order|decimal-mark|teams|keep|sheet|own-side|skip-bad-rows)\b` +
	`(?: (?:'([^']+)'|(\w+=\w+|dmy|mdy|point|comma|yes|no|xp|levels|time|highscore|[A-Z]+)\b))?`)

func parameterOf(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// withParameters has an importer's message name this route's parameters where it names flags.
func withParameters(said string) string {
	return importFlag.ReplaceAllStringFunc(said, func(flag string) string {
		parts := importFlag.FindStringSubmatch(flag)
		if value := parts[2] + parts[3]; value != "" {
			return "“" + parameterOf(parts[1]) + "=" + value + "”"
		}
		return "“" + parameterOf(parts[1]) + "”"
	})
}

// An importError is one of the import of a file.
type importError struct{ error }

func (e importError) Unwrap() error { return e.error }

// detailImport adds to a problem what it takes to mend a file or the request.
func (p *problem) detailImport(err error, l i18n.Language) {
	if !errors.As(err, new(importError)) {
		return
	}
	if flag := importFlag.FindStringSubmatch(p.Detail); flag != nil {
		p.Field, p.Detail = parameterOf(flag[1]), withParameters(p.Detail)
	}
	if bad, ok := errors.AsType[*importer.BadRowsError](err); ok {
		p.BadRows = badRowsOf(bad.Problems, l)
	}
	if unread, ok := errors.AsType[*sheet.UnreadError](err); ok {
		p.Columns = each(unread.Columns, fileColumnOf)
	}
}
