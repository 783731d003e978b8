package importer

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// findChangedDetails looks among the paired rows for those that differ only in their tags, sets or shoot-out, which
// a fingerprint leaves out. It reads only the results that could.
func (c *comparison) findChangedDetails() {
	var rows, found []int
	var ids []id.Result
	for row, s := range c.resultOf {
		if s >= 0 && c.stored[s].Approved && (c.hasTags() || c.file.Rows.At(row).Ending != sheet.Ending{} || c.stored[s].HasEnding) {
			rows, ids = append(rows, row), append(ids, c.stored[s].ID)
		}
	}
	err := result.EachNamed(c.tx, c.access.ID, ids, func(stored *result.Result) {
		row := rows[0]
		rows = rows[1:]
		if now := c.resultIn(row); now != nil && c.differsInDetails(stored, now, c.stored[c.resultOf[row]].Import != 0) {
			found = append(found, row)
		}
	})
	c.err = cmp.Or(c.err, err)
	changed := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.changed, found))))
	if more := len(changed) - len(c.changed); more > 0 && len(changed) > MaxCorrections { // as when a column is read for the first time
		c.Warnings = append(c.Warnings, i18n.M("import.details_left").Count(more).Int("Limit", MaxCorrections))
		return
	}
	c.changed = changed
}

func (p *plan) hasTags() bool { return len(p.file.Tags)+len(p.file.SeatTags) > 0 }

// differsInDetails is false of a result whose players or scores have been edited since, which its old row must not undo.
// An empty cell takes something away only from a result that was imported, and not from one that a player reported.
func (c *comparison) differsInDetails(stored, now *result.Result, imported bool) bool {
	before, after := c.gameOf(stored, 0), c.gameOf(now, 0)
	if before.whole != after.whole {
		return false
	}
	differ := func(had, has tag.Set, columns []string) bool {
		return slices.ContainsFunc(has, func(t tag.Tag) bool { return !had.Get(t.Name).Is(t.Value) }) ||
			imported && slices.ContainsFunc(had, func(t tag.Tag) bool { return has.Get(t.Name).Value == "" && isAmong(t, columns) })
	}
	seatOf := func(i int) result.Seat { return stored.Seats[slices.Index(before.names, after.names[i])] }
	for i, seat := range now.Seats {
		if differ(seatOf(i).Tags, seat.Tags, c.file.SeatTags) {
			return true
		}
	}
	ending := now.Ending(now.Seats[0].Side)
	return differ(stored.Tags, now.Tags, c.file.Tags) ||
		(imported || ending.ID != "") && !reflect.DeepEqual(stored.Ending(seatOf(0).Side), ending)
}

// isAmong reports whether a tag has one of a file's columns.
func isAmong(t tag.Tag, columns []string) bool {
	return slices.ContainsFunc(columns, func(header string) bool {
		name, err := tag.CheckName("", header)
		return err == nil && name == t.Name
	})
}

// correctedDraft is a row's, with those of its result's tags for which the file has no column.
func (p *plan) correctedDraft(row sheet.Row, stored *result.Result) result.Draft {
	merged := func(had tag.Set, typed map[string]string, columns []string) map[string]string {
		all := map[string]string{} // since nil would keep them all
		maps.Copy(all, slices.DeleteFunc(slices.Clone(had), func(t tag.Tag) bool { return isAmong(t, columns) }).Map())
		maps.Copy(all, typed)
		return all
	}
	draft := draftOf(row)
	draft.Tags = merged(stored.Tags, draft.Tags, p.file.Tags)
	for i, seat := range draft.Seats {
		if n := slices.IndexFunc(stored.Seats, func(s result.Seat) bool { return text.Key(s.Player.Name) == text.Key(seat.Name) }); n >= 0 {
			draft.Seats[i].Tags = merged(stored.Seats[n].Tags, seat.Tags, p.file.SeatTags)
		}
	}
	return draft
}

// withTags adds a result's tags and those of its seats to its sentence.
func withTags(sentence i18n.Message, r *result.Result) i18n.Message {
	tags := slices.Concat(r.TagSets()...)
	if len(tags) == 0 {
		return sentence
	}
	return i18n.M("import.game.tagged").Nest("Game", sentence).With("Tags", tags.String())
}
