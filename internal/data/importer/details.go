package importer

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// findChangedDetails looks among the paired rows for those that differ only in their tags, sets or shoot-out, which
// a fingerprint leaves out. It reads no result for a file that has none of those.
func (c *comparison) findChangedDetails() {
	hasEndings := slices.ContainsFunc(c.file.Rows, func(row sheet.Row) bool { return row.Ending != nil })
	var rows, found []int
	var ids []id.Result
	for row, s := range c.resultOf {
		if s >= 0 && c.stored[s].Approved && (hasEndings || hasTags(c.file.Rows[row])) {
			rows, ids = append(rows, row), append(ids, c.stored[s].ID)
		}
	}
	err := result.EachNamed(c.tx, c.access.ID, ids, func(stored *result.Result) {
		row := rows[0]
		rows = rows[1:]
		// Sets that a player reported stay, though the row has none.
		withEnding := c.file.Rows[row].Ending != nil || hasEndings && c.stored[c.resultOf[row]].Import != 0
		if now := c.resultIn(row); now != nil && c.differsInDetails(stored, now, withEnding) {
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

func hasTags(row sheet.Row) bool {
	return row.Tags != nil || slices.ContainsFunc(row.Seats(), func(s sheet.Seat) bool { return s.Tags != nil })
}

// differsInDetails is false of a result whose players or scores have been edited since, which its old row must not undo.
func (c *comparison) differsInDetails(stored, now *result.Result, withEnding bool) bool {
	before, after := c.gameOf(stored, 0), c.gameOf(now, 0)
	if before.whole != after.whole {
		return false
	}
	seatOf := func(i int) result.Seat { return stored.Seats[slices.Index(before.names, after.names[i])] }
	for i, seat := range now.Seats {
		if lacksAny(seatOf(i).Tags, seat.Tags) {
			return true
		}
	}
	return lacksAny(stored.Tags, now.Tags) || withEnding && !reflect.DeepEqual(stored.Ending(seatOf(0).Side), now.Ending(now.Seats[0].Side))
}

func lacksAny(has, wanted tag.Set) bool {
	return slices.ContainsFunc(wanted, func(t tag.Tag) bool { return !has.Get(t.Name).Is(t.Value) })
}

// withTags adds a result's tags and those of its seats to its sentence.
func withTags(sentence i18n.Message, r *result.Result) i18n.Message {
	tags := slices.Concat(r.TagSets()...)
	if len(tags) == 0 {
		return sentence
	}
	return i18n.M("import.game.tagged").Nest("Game", sentence).With("Tags", tags.String())
}
