package sheet

import (
	"strconv"

	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/rating"
)

func readEntries(r *reader) {
	for range r.lines() {
		var seats []Seat
		if value := r.score(r.columns.of(scoreField)); value != nil {
			seats = []Seat{{Name: r.player(), Score: value}}
		}
		r.add(seats)
	}
}

func readRatings(r *reader) {
	for range r.lines() {
		entry := Rating{Line: r.record.line, Name: r.player(), At: r.playedAt()}
		cell := r.cell(ratingField)
		value, err := strconv.ParseFloat(plainNumber(cell, r.habits.decimalMark), 64)
		if inRange := -rating.MaxRating <= value && value <= rating.MaxRating; err != nil || !inRange {
			r.refuse(r.columns.of(ratingField), fault.Invalid("sheet_rating_invalid").With("Text", text.Quote(cell)).Int("Limit", rating.MaxRating))
		}
		if entry.Rating = value; !r.bad {
			r.sheet.Ratings = append(r.sheet.Ratings, entry)
		}
	}
}
