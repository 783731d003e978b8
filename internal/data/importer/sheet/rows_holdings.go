package sheet

import (
	"math"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/rating"
)

// MaxXP is the most that a file may give one player.
const MaxXP = 1_000_000_000

// The digits of a Discord id.
const shortestID, longestID = 15, 20

// looksLikeID is true also of one that a spreadsheet has rounded, so that it can be refused.
func looksLikeID(cell string) bool {
	return notation.IsValue(cell) && (len(cell) >= shortestID && notation.IsDigits(cell) || strings.Contains(cell, "E+"))
}

// resolveKeep asks what to keep of a file that has MEE6's shape.
func (found *conventions) resolveKeep(c *columns, given Keep) error {
	if c.has(field.XP) {
		found.keep = given
	}
	if given == "" && c.has(field.XP, field.Level, field.Discord) {
		return ask(apperr.Invalid("sheet_levels_ambiguous").At("keep"), OneOf("keep", KeepXP, KeepLevels)...)
	}
	return nil
}

// readHoldings reads what players start with: any of a rating, XP and a balance.
func (r *reader) readHoldings() {
	for range r.lines() {
		who := r.holder()
		// A file of ratings alone needs one on every row.
		rated := r.has(field.Rating) && (!notation.IsAbsent(r.cell(field.Rating)) || !r.hasAny(field.XP, field.Balance))
		start := Rating{Holder: who}
		if rated {
			start.At, start.Rating = r.playedAt(), r.rating(r.of(field.Rating))
		}
		earned, balance := r.earned(), int64(0)
		for _, c := range r.columns[field.Balance] {
			balance += r.amount(c, -int64(money.Max), int64(money.Max))
		}
		if r.bad {
			continue
		}
		if rated {
			r.sheet.Ratings = append(r.sheet.Ratings, start)
		}
		if r.has(field.XP) {
			r.sheet.XP = append(r.sheet.XP, Holding{who, earned})
		}
		if r.has(field.Balance) {
			r.sheet.Balances = append(r.sheet.Balances, Holding{who, balance})
		}
	}
	// Keeping levels can make near totals equal. Players made in this order still rank in it.
	slices.SortStableFunc(r.sheet.XP, func(a, b Holding) int { return int(b.Amount - a.Amount) })
	if r.conventions.keep == KeepLevels {
		for i, h := range r.sheet.XP {
			_, same := leveling.FromMEE6(leveling.XP(h.Amount))
			r.sheet.XP[i].Amount = int64(same)
		}
	}
}

func (r *reader) holder() Holder {
	id := strings.Trim(r.cell(field.Discord), "'<@!>")
	switch {
	case id == "" && r.has(field.Player):
		return Holder{Line: r.record.Line, Name: r.player()}
	case !notation.IsDigits(id) || len(id) < shortestID || len(id) > longestID:
		r.refuse(r.of(field.Discord), apperr.Invalid("sheet_discord_id_invalid").With("Text", text.Quote(id)))
	}
	return Holder{r.record.Line, r.name(r.cell(field.Player)), strings.Clone(id)}
}

func (r *reader) rating(c *column) float64 {
	value, ok := notation.ParseNumber(c.in(r.record), r.conventions.decimalMark)
	if !ok || math.Abs(value) > rating.MaxRating {
		r.refuseCell(c, apperr.Invalid("sheet_rating_invalid").Int("Limit", rating.MaxRating))
	}
	return value
}

// earned refuses to keep a level that is not on MEE6's curve, as another bot's would be.
func (r *reader) earned() int64 {
	total := r.amount(r.of(field.XP), 0, MaxXP)
	if r.conventions.keep != KeepLevels || notation.IsAbsent(r.cell(field.Level)) {
		return total
	}
	if level, _ := leveling.FromMEE6(leveling.XP(total)); level != r.count(field.Level) {
		r.refuse(r.of(field.Level), apperr.Invalid("sheet_level_differs").At("keep").Int("Level", level))
	}
	return total
}

// amount is a whole number, and 0 when the cell has none.
func (r *reader) amount(c *column, least, most int64) int64 {
	cell := c.in(r.record)
	if notation.IsAbsent(cell) {
		return 0
	}
	value, ok := notation.ParseNumber(cell, r.conventions.decimalMark)
	if !ok || value < float64(least) || value > float64(most) || value != float64(int64(value)) {
		r.refuseCell(c, apperr.Invalid("sheet_amount_invalid").Int("Least", int(least)).Int("Most", int(most)))
		return 0
	}
	return int64(value)
}

// readRatingsAcross reads a rating under each name.
func (r *reader) readRatingsAcross() {
	for range r.lines() {
		for _, c := range r.columns[field.Rating] {
			if notation.IsAbsent(c.in(r.record)) {
				continue
			}
			start := Rating{Holder{Line: r.record.Line, Name: notation.CleanName(c.header)}, r.rating(c), r.playedAt()}
			if !r.bad {
				r.sheet.Ratings = append(r.sheet.Ratings, start)
			}
		}
	}
}
