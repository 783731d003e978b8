package sheet

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
)

// sentence captures the parts of "14/08/2021 Ana 2 - 1 Bia", "Ana vs Bia" and "Ana beat Bia 3-1".
var sentence = regexp.MustCompile(`^(?:(\d+[-/.]\d+[-/.]\d+):? )?(.+?)(?: \|)? ` +
	`(?:(\d+ ?(?:[-–:xX×]|(?i:vs\.?)) ?\d+)|(?i:vs?\.?|x|gegen|contra|(beats?|def\.?|defeated))|([-–—:])) (?:\| )?` +
	`(.+?)(?::? (\d+ ?[-–:] ?\d+.*))?$`)

// The groups of that pattern.
const (
	datePart = 1 + iota
	firstPart
	scorePart
	beatPart
	dashPart
	secondPart
	lastScorePart
	partCount
)

// partsOf is nil for a cell that is no sentence, or in which a number would be a player.
func partsOf(cell string) []string {
	parts := sentence.FindStringSubmatch(cell)
	if parts == nil || kindOf(parts[firstPart]) != words || kindOf(parts[secondPart]) != words {
		return nil
	}
	return parts
}

func isSentence(cell string) bool { return partsOf(cell) != nil && kindOf(cell) == words }

// withSentencesSplit adds a column for each part of the first column that tells games in sentences.
func (t table) withSentencesSplit() table {
	for _, c := range t.allColumns[:min(len(t.allColumns), maxJudged)] {
		if meanings, found := meaningsOfParts(c); found {
			return t.withParts(c, meanings)
		}
	}
	return t
}

// meaningsOfParts gives a field to each part that a column's sentences have. Other things than players are joined by a dash
// or by "vs", so a sentence with no score counts only if someone is on both sides.
func meaningsOfParts(c *column) (meanings [partCount]field.Field, found bool) {
	if 2*count(c.cells(), isSentence) <= len(c.sample) {
		return meanings, false
	}
	var parts [partCount][]string
	for _, cell := range c.cells() {
		for i, part := range partsOf(cell) {
			if part != "" {
				parts[i] = append(parts[i], part)
			}
		}
	}
	for i, f := range [partCount]field.Field{
		datePart: field.Date, firstPart: field.Player1, scorePart: field.Result, secondPart: field.Player2, lastScorePart: field.Result,
	} {
		if parts[i] != nil {
			meanings[i] = f
		}
	}
	sentences := len(parts[firstPart])
	if len(parts[beatPart]) == sentences {
		meanings[firstPart], meanings[secondPart] = field.Winner, field.Loser
	}
	meet := slices.ContainsFunc(parts[firstPart], func(name string) bool { return slices.Contains(parts[secondPart], name) })
	isVariedVersus := 2*len(parts[dashPart]) <= sentences && (c.varies() || sentences == 1)
	return meanings, meet || isVariedVersus || parts[scorePart] != nil || parts[lastScorePart] != nil
}

// withParts puts the new columns after the table's own, so that those keep their numbers.
func (t table) withParts(whole *column, meanings [partCount]field.Field) table {
	width, records := len(t.allColumns), t.Records
	split := func(r grid.Record) grid.Record {
		cells, parts := make([]string, width), partsOf(whole.in(r))
		copy(cells, r.Cells)
		if parts == nil {
			if parts = make([]string, partCount); !isTotal(r) {
				parts[firstPart] = whole.in(r) // which makes a bad row, and no game that is passed over
			}
		}
		for i, f := range meanings {
			if f != field.Ignored {
				cells = append(cells, parts[i])
			}
		}
		return grid.Record{Line: r.Line, Cells: append(cells, r.Cells[min(len(r.Cells), width):]...)}
	}
	t.Records = func(yield func(grid.Record) bool) {
		for r := range records {
			if !yield(split(r)) {
				return
			}
		}
	}
	for i, r := range t.sample { // which the columns share
		t.sample[i] = split(r)
	}
	for i, f := range without(meanings[:], field.Ignored) {
		part := &column{index: width + i, meaning: f, sample: t.sample}
		if whole.header != "" {
			part.header = whole.header + " " + strconv.Itoa(i+1)
		}
		t.allColumns = append(t.allColumns, part)
	}
	t.sentences, whole.meaning, whole.judged = whole, field.Ignored, &profile{} // its parts stand for it
	return t
}
