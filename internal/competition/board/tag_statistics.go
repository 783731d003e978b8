package board

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// A TagRecord is how often one value of a tag was played, in all seasons.
type TagRecord struct {
	tag.Tag
	OfSeat bool
	Played int
	// Won is counted only where HasWins says so.
	Won int
}

// TagStatistics are the records of a board, or of one player on it.
type TagStatistics struct {
	View
	// Player is zero for the whole board.
	Player community.Person
	// Records are the tag.MaxListed most played, by the tag's name and then the most played first.
	Records []TagRecord
}

// HasWins reports whether a record counts wins. Everyone in a result shares its own tags, so those win only for one player.
func (s TagStatistics) HasWins(r TagRecord) bool {
	return s.Type.HasRecord() && (r.OfSeat || s.Player.ID != 0)
}

// TagStatistics counts the tags of a board's results, or of those of one player.
func (s *Service) TagStatistics(ctx context.Context, by actor.Actor, ref Ref, who community.Who) (TagStatistics, error) {
	read := func(tx *db.Tx) (out TagStatistics, err error) {
		if out.View, err = Open(tx, by, ref, community.See); err != nil {
			return out, err
		}
		if who != (community.Who{}) {
			m, err := out.Access.Find(tx, who)
			if err != nil {
				return out, err
			}
			out.Player = m.Person
		}
		counted, err := out.countTags(tx, out.Player.ID)
		if err != nil {
			return out, err
		}
		out.Records, err = sumRecords(tx, counted)
		return out, err
	}
	if who == (community.Who{}) {
		return readLong(ctx, s, read)
	}
	return db.Read(ctx, s.db, read)
}

// countTags gives records that name their tags by id alone, and of which several may be for one value.
func (b Board) countTags(tx *db.Tx, player id.Player) (counted []TagRecord, err error) {
	// A streak is above zero just after a win.
	const count = `
		SELECT t.tag_id, t.seat >= 0, COUNT(*), COUNT(*) FILTER (WHERE h.streak > 0) FROM history h CROSS JOIN result_tags t
		WHERE h.board_id = $1 AND h.edition = $2 AND h.played_at < $3 AND t.result_id = h.result_id `
	query, args := count+`AND (t.seat = h.seat OR t.seat < 0 AND h.seat = 0) GROUP BY 1, 2`, []any{}
	if player != 0 {
		query, args = count+`AND h.entrant_id = $4 AND (t.seat = h.seat OR t.seat < 0) GROUP BY 1, 2`, []any{b.entrant(0, player)}
	}
	for _, s := range b.spans(beginning) {
		db.Queue(tx, func(r *TagRecord) []any { return []any{&r.ID, &r.OfSeat, &r.Played, &r.Won} },
			func(r TagRecord) { counted = append(counted, r) }, query, append([]any{b.ID, s.edition, s.until.At}, args...)...)
	}
	err = tx.Flush()
	return counted, err
}

func sumRecords(tx *db.Tx, counted []TagRecord) ([]TagRecord, error) {
	ids := make([]id.Tag, len(counted))
	for i, r := range counted {
		ids[i] = r.ID
	}
	tags, err := tag.ByID(tx, ids)
	if err != nil {
		return nil, err
	}
	sums := map[TagRecord]TagRecord{}
	for _, r := range counted {
		key := TagRecord{Tag: tags[r.ID], OfSeat: r.OfSeat}
		sums[key] = TagRecord{key.Tag, key.OfSeat, sums[key].Played + r.Played, sums[key].Won + r.Won}
	}
	records := slices.SortedFunc(maps.Values(sums), func(a, b TagRecord) int {
		return cmp.Or(b.Played-a.Played, b.Won-a.Won, cmp.Compare(a.Value, b.Value), cmp.Compare(a.Name, b.Name))
	})
	records = records[:min(len(records), tag.MaxListed)]
	slices.SortStableFunc(records, func(a, b TagRecord) int { return cmp.Compare(a.Name, b.Name) })
	return records, nil
}
