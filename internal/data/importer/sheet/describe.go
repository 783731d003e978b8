package sheet

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// describe says how the file was read, so that no guess is silent.
func describe(r *reader, l layout) []i18n.Message {
	shape := i18n.M("sheet.reading.header").Int("Line", r.table.header.line)
	if r.table.header.cells == nil {
		shape = i18n.M("sheet.reading.no_header").Int("Line", r.table.header.line+1)
	}
	if r.table.header.cells != nil && r.table.header.line == 0 {
		shape = i18n.M("sheet.reading.keyed")
	}
	reading := []i18n.Message{r.table.format, shape.Nest("Layout", l.name)}
	if judged := slices.DeleteFunc(slices.Clone(l.assigned.judged), r.mapped.holds); len(judged) > 0 {
		slices.Sort(judged)
		reading = append(reading, i18n.M("sheet.reading.judged").With("Columns", r.table.labels(slices.Compact(judged))))
	}
	return slices.Concat(reading, describeColumns(r.table, l.columns), r.table.notes,
		describeConventions(r.conventions, len(r.sheet.Rows) > 0), describeLines(r))
}

func describeColumns(t table, c *columns) (reading []i18n.Message) {
	for f, name := range fieldNames {
		if len(c[f]) > 0 {
			reading = append(reading, i18n.M("sheet.reading.field").With("Field", name).With("Columns", t.labels(c[f])))
		}
	}
	var unread []int
	for column := range t.width() {
		hasCell := func(r record) bool { return r.cell(column) != "" }
		if !c.holds(column) && (hasCell(t.header) || slices.ContainsFunc(t.sample, hasCell)) {
			unread = append(unread, column)
		}
	}
	if len(unread) > 0 {
		reading = append(reading, i18n.M("sheet.reading.ignored").With("Columns", t.labels(unread)))
	}
	return reading
}

func describeConventions(found conventions, ofResults bool) (reading []i18n.Message) {
	if found.keep != "" {
		reading = append(reading, i18n.M("sheet.reading.keep."+string(found.keep)))
	}
	if !found.dated && ofResults {
		reading = append(reading, i18n.M("sheet.reading.undated"))
	}
	if found.serialDates {
		reading = append(reading, i18n.M("sheet.reading.serial_dates"))
	}
	if found.dateOrder != "" {
		reading = append(reading, i18n.M("sheet.reading.order."+string(found.dateOrder)))
	}
	if found.decimalMark != "" {
		reading = append(reading, i18n.M("sheet.reading.mark."+string(found.decimalMark)))
	}
	if found.ownSide != "" {
		reading = append(reading, i18n.M("sheet.reading.own_side").With("Name", text.Quote(found.ownSide)))
	}
	if found.teams != "" {
		reading = append(reading, i18n.M("sheet.reading.teams."+string(found.teams)))
	}
	return reading
}

func describeLines(r *reader) (reading []i18n.Message) {
	if rows := r.sheet.Rows; r.conventions.dated && len(rows) > 0 {
		reading = append(reading, i18n.M("sheet.reading.span").
			Nest("First", i18n.Date(rows[0].PlayedAt)).Nest("Last", i18n.Date(rows[len(rows)-1].PlayedAt)))
	}
	if r.reversed {
		reading = append(reading, i18n.M("sheet.reading.reversed"))
	}
	if r.mirrored {
		reading = append(reading, i18n.M("sheet.reading.mirrored"))
	}
	if r.brokenTies > 0 && !r.options.NoEndings {
		reading = append(reading, i18n.M("sheet.reading.broken_ties").Count(r.brokenTies))
	}
	if r.repeats > 0 {
		reading = append(reading, i18n.M("sheet.reading.repeats").Count(r.repeats))
	}
	if r.unplaced > 0 {
		reading = append(reading, i18n.M("sheet.reading.unplaced").Count(r.unplaced))
	}
	if r.datesTaken > 0 {
		reading = append(reading, i18n.M("sheet.reading.dates_taken").Count(r.datesTaken))
	}
	if len(r.skipped) > 0 {
		reading = append(reading, i18n.M("sheet.reading.skipped").Count(len(r.skipped)).Int("Line", r.skipped[0]))
	}
	return reading
}
