package sheet

import (
	"regexp"
	"slices"
	"strconv"
)

// sentence captures the parts of "14/08/2021 Ana 2 - 1 Bia", "Ana vs Bia" and "Ana beat Bia 3-1": a date, a side, a score,
// the other side and a score.
var sentence = regexp.MustCompile(`^(?:(\d+[-/.]\d+[-/.]\d+):? )?(.+?) ` +
	`(?:(\d+ ?[-–:xX×] ?\d+)|(?i:vs?\.?|x|gegen|contra|beats?|def\.?|defeated)|[-–—:]) (.+?)(?::? (\d+[-–:]\d+.*))?$`)

// withSentencesSplit adds a column for each part of the first column that tells games in sentences.
func (t table) withSentencesSplit() table {
	for _, column := range t.allColumns()[:min(t.width(), maxSurveyed)] {
		if parts := t.partsOfSentences(column); parts != nil {
			return t.withParts(column, parts)
		}
	}
	return t
}

// partsOfSentences lists the groups of the pattern that a column fills. A dash also joins other things, so it counts only if
// someone is on both sides of it.
func (t table) partsOfSentences(column int) (used []int) {
	const left, right = 2, 4
	if !t.mostly(column, func(cell string) bool { return kindOf(cell) == words && sentence.MatchString(cell) }) {
		return nil
	}
	var cells [6][]string
	for _, r := range t.sample {
		for i, part := range sentence.FindStringSubmatch(r.cell(column)) {
			if part != "" {
				cells[i] = append(cells[i], part)
			}
		}
	}
	meet := slices.ContainsFunc(cells[left], func(name string) bool { return slices.Contains(cells[right], name) })
	if !meet && cells[3] == nil && t.mostly(column, bareDash.MatchString) {
		return nil
	}
	return filter([]int{1, left, 3, right, 5}, func(part int) bool { return cells[part] != nil })
}

var bareDash = regexp.MustCompile(` [-–—:] `)

// withParts puts the new columns after the table's own, so that those keep their numbers.
func (t table) withParts(column int, parts []int) table {
	width, records := t.width(), t.records
	split := func(r record) record {
		cells, found := make([]string, width+len(parts)), sentence.FindStringSubmatch(r.cell(column))
		copy(cells, r.cells[:min(len(r.cells), width)])
		for i := 0; i < len(parts) && found != nil; i++ {
			cells[width+i] = found[parts[i]]
		}
		if found == nil && !r.isTotal() && r.cell(column) != t.header.cell(column) {
			cells[width] = r.cell(column) // which makes a bad row, and no game that is passed over
		}
		return record{r.line, append(cells, r.cells[min(len(r.cells), width):]...)}
	}
	wider := t
	wider.sample, wider.split, wider.added = nil, column, len(parts)
	for _, r := range t.sample {
		wider.sample = append(wider.sample, split(r))
	}
	for i := 0; i < len(parts) && t.header.cells != nil; i++ {
		wider.header.cells = append(slices.Clip(wider.header.cells), t.label(column)+" "+strconv.Itoa(i+1))
	}
	wider.records = func(yield func(record) bool) {
		for r := range records {
			if !yield(split(r)) {
				return
			}
		}
	}
	return wider
}

// isSplit is true of the column of sentences, whose parts stand for it.
func (t table) isSplit(column int) bool { return t.added > 0 && column == t.split }
