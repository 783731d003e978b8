package result

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// fillTags checks a draft's tags and writes them into r, whose seats are the draft's. Before is r as it was.
func (d Draft) fillTags(r *Result, before Result, asked tag.Fields) (err error) {
	if r.Tags, err = tagsOf("tags", d.Tags, before.Tags, asked.OfResult()); err != nil {
		return err
	}
	count, askedOfSeats := len(r.Tags), asked.OfSeats()
	for i := range r.Seats {
		seat := &r.Seats[i]
		if old := before.SeatOf(seat.Player.ID); old >= 0 {
			seat.Tags = before.Seats[old].Tags
		}
		if seat.Tags == nil && d.Seats[i].Tags == nil && len(askedOfSeats) == 0 {
			continue
		}
		if seat.Tags, err = tagsOf(seatField(i, "tags"), d.Seats[i].Tags, seat.Tags, askedOfSeats); err != nil {
			return err
		}
		if count += len(seat.Tags); count > tag.MaxWithSeats {
			return tag.ErrTooMany.Int("Limit", tag.MaxWithSeats).At("seats")
		}
	}
	return nil
}

// tagsOf keeps the tags that there were if none are typed.
func tagsOf(field string, typed map[string]string, had tag.Set, asked tag.Fields) (tag.Set, error) {
	if typed == nil {
		typed = had.Map()
	}
	set, err := tag.NewSet(field, typed)
	if err != nil {
		return nil, err
	}
	return set, asked.Accept(field, set)
}

// TagSets gives the result's own tags and those of its seats, as far as there are any.
func (r *Result) TagSets() (sets []tag.Set) {
	if r.Tags != nil {
		sets = append(sets, r.Tags)
	}
	for _, seat := range r.Seats {
		if seat.Tags != nil {
			sets = append(sets, seat.Tags)
		}
	}
	return sets
}

// resolveTags resolves those of a batch, with one look-up for each value in a community.
func resolveTags(tx *db.Tx, all []*settling) error {
	sets := map[id.Community][]tag.Set{}
	for _, r := range all {
		sets[r.board.Community] = append(sets[r.board.Community], r.TagSets()...)
	}
	for _, c := range slices.Sorted(maps.Keys(sets)) {
		if err := tag.Resolve(tx, c, sets[c]...); err != nil {
			return err
		}
	}
	return nil
}

func (r *Result) attachments() (all []tag.Attachment) {
	attach := func(seat int, set tag.Set) {
		for _, t := range set {
			all = append(all, tag.Attachment{Holder: tag.Holder{Result: r.ID, Seat: seat}, Tag: t})
		}
	}
	attach(tag.WholeResult, r.Tags)
	for i, seat := range r.Seats {
		attach(i, seat.Tags)
	}
	return all
}

func (r *Result) saveTags(tx *db.Tx) error {
	if err := tag.Detach(tx, r.ID); err != nil {
		return err
	}
	return tag.Attach(tx, r.attachments())
}

func loadTags(tx *db.Tx, ids []id.Result, byID map[id.Result]*Result) error {
	sets, err := tag.Of(tx, ids)
	for holder, set := range sets {
		if r := byID[holder.Result]; holder.Seat == tag.WholeResult {
			r.Tags = set
		} else {
			r.Seats[holder.Seat].Tags = set
		}
	}
	return err
}
