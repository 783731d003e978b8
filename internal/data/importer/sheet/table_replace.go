package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// MaxReplacements is how many a file can be read with.
const MaxReplacements = 100

// A Replacement is written "old=new". It has every cell that is the old text, in any case, read as the new one, which may be empty.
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

func withReplacements(g grid.Grid, all []Replacement) grid.Grid {
	if len(all) == 0 {
		return g
	}
	records, byOld := g.Records, map[string]string{}
	for _, r := range all {
		old, with := r.Parts()
		byOld[strings.ToLower(old)] = with
	}
	g.Records = func(yield func(grid.Record) bool) {
		for r := range records {
			r.Cells = slices.Clone(r.Cells)
			for i, cell := range r.Cells {
				if with, found := byOld[strings.ToLower(cell)]; found {
					r.Cells[i] = with
				}
			}
			if !yield(r) {
				return
			}
		}
	}
	return g
}
