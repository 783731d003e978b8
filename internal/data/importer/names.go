package importer

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// titled makes a first name for a community or a board from its slug.
func titled(slug string) string {
	return cmp.Or(cases.Title(language.Und).String(strings.TrimSpace(strings.ReplaceAll(slug, "-", " "))), slug)
}

// maxWarnings keeps the outcome of a messy file readable.
const maxWarnings = 20

// similarNames warns of names that differ only in accents, spaces or punctuation.
// They stay two players: only someone who knows them can say.
func similarNames(file *sheet.Sheet) (warnings []i18n.Message) {
	seen, firsts := map[string]bool{}, map[string]string{}
	for _, row := range file.Rows.All() {
		for _, seat := range row.Seats {
			if seen[seat.Name] {
				continue
			}
			seen[seat.Name] = true
			letters := strings.Join(strings.FieldsFunc(text.Plain(seat.Name), func(r rune) bool {
				return unicode.IsSpace(r) || unicode.IsPunct(r)
			}), "")
			if first, met := firsts[letters]; !met {
				firsts[letters] = seat.Name
			} else if text.Key(first) != text.Key(seat.Name) && len(warnings) < maxWarnings {
				warnings = append(warnings,
					i18n.M("import.look_alike").With("First", text.Quote(first)).With("Second", text.Quote(seat.Name)))
			}
		}
	}
	return warnings
}
