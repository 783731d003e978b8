package sheet

import (
	"slices"
	"strconv"
	"strings"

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
	return isValue(cell) && (len(cell) >= shortestID && isDigits(cell) || strings.Contains(cell, "E+"))
}

// resolveKeep asks what to keep of a file that has MEE6's shape.
func (found *conventions) resolveKeep(c *columns, given Keep) error {
	if c.has(xpField) {
		found.keep = given
	}
	if given == "" && c.has(xpField, levelField, discordField) {
		return ask(apperr.Invalid("sheet_levels_ambiguous").At("keep"), OneOf("keep", KeepXP, KeepLevels)...)
	}
	return nil
}

// readHoldings reads what players start with: any of a rating, XP and a balance.
func (r *reader) readHoldings() {
	for range r.lines() {
		who := r.holder()
		// A file of ratings alone needs one on every row.
		rated := r.has(ratingField) && (!isAbsent(r.cell(ratingField)) || !r.hasAny(xpField, balanceField))
		start := Rating{Holder: who}
		if rated {
			start.At, start.Rating = r.playedAt(), r.rating(r.of(ratingField))
		}
		earned, balance := r.earned(), int64(0)
		for _, column := range r.columns[balanceField] {
			balance += r.amount(column, -int64(money.Max), int64(money.Max))
		}
		if r.bad {
			continue
		}
		if rated {
			r.sheet.Ratings = append(r.sheet.Ratings, start)
		}
		if r.has(xpField) {
			r.sheet.XP = append(r.sheet.XP, Holding{who, earned})
		}
		if r.has(balanceField) {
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
	id := strings.Trim(r.cell(discordField), "'<@!>")
	switch {
	case id == "" && r.has(playerField):
		return Holder{Line: r.record.line, Name: r.player()}
	case !isDigits(id) || len(id) < shortestID || len(id) > longestID:
		r.refuse(r.of(discordField), apperr.Invalid("sheet_discord_id_invalid").With("Text", text.Quote(id)))
	}
	return Holder{r.record.line, r.name(r.cell(playerField)), strings.Clone(id)}
}

func (r *reader) rating(column int) float64 {
	cell := r.record.cell(column)
	value, err := strconv.ParseFloat(plainNumber(cell, r.conventions.decimalMark), 64)
	if inRange := -rating.MaxRating <= value && value <= rating.MaxRating; err != nil || !inRange {
		r.refuse(column,
			apperr.Invalid("sheet_rating_invalid").With("Text", text.Quote(cell)).Int("Limit", rating.MaxRating))
	}
	return value
}

// earned refuses to keep a level that is not on MEE6's curve, as another bot's would be.
func (r *reader) earned() int64 {
	total := r.amount(r.of(xpField), 0, MaxXP)
	if r.conventions.keep != KeepLevels || isAbsent(r.cell(levelField)) {
		return total
	}
	if level, _ := leveling.FromMEE6(leveling.XP(total)); level != r.count(levelField) {
		r.refuse(r.of(levelField), apperr.Invalid("sheet_level_differs").At("keep").Int("Level", level))
	}
	return total
}

// amount is a whole number, and 0 when the cell has none.
func (r *reader) amount(column int, least, most int64) int64 {
	cell := r.record.cell(column)
	if isAbsent(cell) {
		return 0
	}
	value, err := strconv.ParseFloat(plainNumber(cell, r.conventions.decimalMark), 64)
	if inRange := float64(least) <= value && value <= float64(most); err != nil || !inRange || value != float64(int64(value)) {
		r.refuse(column,
			apperr.Invalid("sheet_amount_invalid").With("Text", text.Quote(cell)).Int("Least", int(least)).Int("Most", int(most)))
		return 0
	}
	return int64(value)
}

// readRatingsAcross reads a rating under each name.
func (r *reader) readRatingsAcross() {
	for range r.lines() {
		for _, column := range r.columns[ratingField] {
			if isAbsent(r.record.cell(column)) {
				continue
			}
			start := Rating{Holder{Line: r.record.line, Name: cleanName(r.header.cell(column))}, r.rating(column), r.playedAt()}
			if !r.bad {
				r.sheet.Ratings = append(r.sheet.Ratings, start)
			}
		}
	}
}
