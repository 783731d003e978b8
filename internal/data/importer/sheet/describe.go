package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// describe says how the file was read, so that no guess is silent.
func (r *reader) describe() []i18n.Message {
	shape := i18n.M("sheet.reading.header").Int("Line", r.header.Line)
	if r.header.Cells == nil {
		shape = i18n.M("sheet.reading.no_header").Int("Line", r.header.Line+1)
	}
	if r.header.Cells != nil && r.header.Line == 0 {
		shape = i18n.M("sheet.reading.keyed")
	}
	reading := []i18n.Message{r.Format, shape.Nest("Layout", i18n.M("sheet.layout."+string(r.layout)))}
	return slices.Concat(reading, r.describeColumns(), r.Notes, r.describeConventions(), r.describeLines())
}

func (r *reader) describeColumns() (d description) {
	for f, read := range r.columns {
		d.addIf(len(read) > 0, i18n.M("sheet.reading.field").With("Field", field.Field(f).String()).With("Columns", labels(read)))
	}
	unread := filter(without(r.allColumns, r.all()...), func(c *column) bool { return !c.isSplit && (c.header != "" || c.isFilled()) })
	d.addIf(unread != nil, i18n.M("sheet.reading.ignored").With("Columns", labels(unread)))
	if r.conventions.isDateGiven && r.options.Date == "" {
		return append(d, i18n.M("sheet.reading.title_date").With("Text", r.title.quoted))
	}
	d.addIf(r.title.quoted != "", i18n.M("sheet.reading.title").With("Text", r.title.quoted))
	return d
}

// A description is the lines that apply to a file.
type description []i18n.Message

func (d *description) addIf(applies bool, line i18n.Message) {
	if applies {
		*d = append(*d, line)
	}
}

func (r *reader) describeConventions() (d description) {
	found := r.conventions
	for _, replacement := range r.options.Replace {
		d = append(d, i18n.M("sheet.reading.replaced").Nest("Replacement", replacement.Describe()))
	}
	d.addIf(found.keep != "", i18n.M("sheet.reading.keep."+string(found.keep)))
	d.addIf(!found.dated && r.sheet.Rows.Len() > 0, i18n.M("sheet.reading.undated"))
	d.addIf(r.options.Date != "" && found.dated && !found.isDateGiven, i18n.M("sheet.reading.own_dates"))
	d.addIf(found.serialDates, i18n.M("sheet.reading.serial_dates"))
	d.addIf(found.dateOrder != "", i18n.M("sheet.reading.order."+string(found.dateOrder)))
	d.addIf(found.decimalMark != "", i18n.M("sheet.reading.mark."+string(found.decimalMark)))
	if r.ownScores() != nil && !r.hasAny(field.Place, field.Winner) && !r.options.Solo || r.options.Best != "" {
		d = append(d, i18n.M("sheet.reading.best."+string(r.options.best())))
	}
	d.addIf(r.options.Zeros == ZerosAreAbsent, i18n.M("sheet.reading.zeros_absent"))
	d.addIf(r.has(field.RunningTotal), i18n.M("sheet.reading.running_totals"))
	d.addIf(r.has(field.Home), i18n.M("sheet.reading.home_first"))
	d.addIf(found.ownSide != "" && !r.has(field.Home), i18n.M("sheet.reading.own_side").With("Name", text.Quote(found.ownSide)))
	d.addIf(found.seeded != "", i18n.M("sheet.reading.seeds").With("Text", text.Quote(found.seeded)))
	d.addIf(found.teams != "", i18n.M("sheet.reading.teams."+string(found.teams)))
	return d
}

func (r *reader) describeLines() (d description) {
	if rows := &r.sheet.Rows; r.conventions.dated && rows.Len() > 0 {
		first, last := i18n.Date(rows.PlayedAt(0)), i18n.Date(rows.PlayedAt(rows.Len()-1))
		d = append(d, i18n.M("sheet.reading.span").Nest("First", first).Nest("Last", last))
	}
	d.addIf(r.reversed, i18n.M("sheet.reading.reversed"))
	d.addIf(r.mirrored, i18n.M("sheet.reading.mirrored"))
	d.addIf(r.oneSided > 0, i18n.M("sheet.reading.one_sided").Count(r.oneSided))
	d.addIf(r.brokenTies > 0 && !r.options.NoEndings, i18n.M("sheet.reading.broken_ties").Count(r.brokenTies))
	d.addIf(r.repeats > 0, i18n.M("sheet.reading.repeats").Count(r.repeats))
	d.addIf(r.unplaced > 0, i18n.M("sheet.reading.unplaced").Count(r.unplaced))
	d.addIf(r.cardsLeftOut > 0, i18n.M("sheet.reading.cards_left_out").Count(r.cardsLeftOut))
	d.addIf(r.datesTaken > 0 && !r.conventions.isDateGiven, i18n.M("sheet.reading.dates_taken").Count(r.datesTaken))
	if len(r.skipped) > 0 {
		d = append(d, i18n.M("sheet.reading.skipped").Count(len(r.skipped)).Int("Line", r.skipped[0]))
	}
	return d
}
