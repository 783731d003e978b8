package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// MaxReplacements is how many a file can be read with.
const MaxReplacements = 100

// A Replacement is written "old=new". It has every cell or name that is the old text, in any case, read as the new one, which may be empty.
// That is how a user says what a word means that no vocabulary has, or who a misspelt name is.
type Replacement string

// These new texts say how a game went.
const (
	asWin       = "won"
	asLoss      = "lost"
	asDraw      = "draw"
	asNotPlayed = "cancelled"
)

// Parts gives the old text and the new one. The old one is empty if there is no "=".
func (r Replacement) Parts() (old, with string) {
	i := strings.LastIndex(string(r), "=")
	return strings.TrimSpace(string(r[:max(i, 0)])), strings.TrimSpace(string(r[i+1:]))
}

func (r Replacement) isName() bool {
	_, with := r.Parts()
	return !slices.Contains([]string{asWin, asLoss, asDraw, asNotPlayed, ""}, with)
}

func (r Replacement) startsAlike() bool {
	const fewestLetters = 3
	old, with := r.Parts()
	return len(sharedStart(notation.Fold(old), notation.Fold(with))) >= fewestLetters
}

// Describe says what it does.
func (r Replacement) Describe() i18n.Message {
	old, with := r.Parts()
	m := i18n.M("sheet.replaced.text").With("New", text.Quote(with))
	switch with {
	case asWin:
		m = i18n.M("sheet.replaced.won")
	case asLoss:
		m = i18n.M("sheet.replaced.lost")
	case asDraw:
		m = i18n.M("sheet.replaced.draw")
	case asNotPlayed:
		m = i18n.M("sheet.replaced.not_played")
	case "":
		m = i18n.M("sheet.replaced.empty")
	}
	return m.With("Old", text.Quote(old))
}

func checkReplacements(all []Replacement) error {
	for i, r := range all {
		if old, _ := r.Parts(); old == "" || i >= MaxReplacements {
			return apperr.Invalid("sheet_replacement_invalid").At("replace").With("Text", text.Quote(string(r))).Int("Limit", MaxReplacements)
		}
	}
	return nil
}

// A replacer has the new texts, by the old ones in lower case.
type replacer map[string]string

func newReplacer(all []Replacement) replacer {
	byOld := replacer{}
	for _, r := range all {
		old, with := r.Parts()
		byOld[strings.ToLower(old)] = with
	}
	return byOld
}

// inEach changes some cells, or the parts of one.
func (byOld replacer) inEach(cells []string) []string {
	for i := 0; len(byOld) > 0 && i < len(cells); i++ {
		if with, found := byOld[strings.ToLower(cells[i])]; found {
			cells[i] = with
		}
	}
	return cells
}

func (byOld replacer) inGrid(g grid.Grid) grid.Grid {
	if records := g.Records; len(byOld) > 0 {
		g.Records = func(yield func(grid.Record) bool) {
			for r := range records {
				if !yield(grid.Record{Line: r.Line, Cells: byOld.inEach(slices.Clone(r.Cells))}) {
					return
				}
			}
		}
	}
	return g
}

// split gives the names in a cell. If there is only one, it has been replaced already.
func (t table) split(j notation.Joiner, cell string) []string {
	names := j.Split(cell)
	if len(names) > 1 {
		return filter(t.replace.inEach(names), isFilled)
	}
	return names
}
