package result

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// Merges are the merges of players that one operation makes in a community, in order.
type Merges struct {
	pairs []player.MergedPair
	// selves lists, for each survivor so far, those who have been merged into them.
	selves map[id.Player][]id.Player
	// survivors leads from each of those to the survivor.
	survivors map[id.Player]id.Player
}

// NewMerges starts with some pairs that have been checked already, or with none.
func NewMerges(checked ...player.MergedPair) *Merges {
	m := &Merges{selves: map[id.Player][]id.Player{}, survivors: map[id.Player]id.Player{}}
	for _, pair := range checked {
		m.record(pair)
	}
	return m
}

// Pairs lists the merges.
func (m *Merges) Pairs() []player.MergedPair { return m.pairs }

// Survivor is whom a player will be after the merges so far.
func (m *Merges) Survivor(who id.Player) id.Player { return cmp.Or(m.survivors[who], who) }

// Selves lists, for each survivor, those who are merged into them.
func (m *Merges) Selves() map[id.Player][]id.Player { return m.selves }

// Add adds a merge of two survivors. It is refused where both sit in a result that is approved or pending.
func (m *Merges) Add(tx *db.Tx, boards []*board.Locked, from, into id.Player) error {
	if err := requireNoSharedResult(tx, boards, m.withSelves(from), m.withSelves(into)); err != nil {
		return err
	}
	m.record(player.MergedPair{From: from, Into: into})
	return nil
}

func (m *Merges) withSelves(who id.Player) []id.Player {
	return append(slices.Clip(m.selves[who]), who)
}

func (m *Merges) record(pair player.MergedPair) {
	moved := m.withSelves(pair.From)
	for _, self := range moved {
		m.survivors[self] = pair.Into
	}
	m.pairs, m.selves[pair.Into] = append(m.pairs, pair), append(m.selves[pair.Into], moved...)
	delete(m.selves, pair.From)
}

// fewSeats is what a newcomer has at most.
const fewSeats = 100

func requireNoSharedResult(tx *db.Tx, boards []*board.Locked, first, second []id.Player) error {
	// It goes through the seats of the first. Most often a guest has a long history, and the one who claims it has none.
	many, err := tx.Row(`SELECT 1 FROM seats WHERE player_id = ANY($1) LIMIT 1 OFFSET $2`, db.List(second), fewSeats).Find(new(int))
	if err != nil {
		return err
	}
	if !many {
		first, second = second, first
	}
	shared, err := db.All(tx, (*seated).fields, selectSeated+`seats a CROSS JOIN seats b CROSS JOIN results r
		WHERE a.player_id = ANY($1) AND b.result_id = a.result_id AND b.player_id + 0 = ANY($2) AND r.id = a.result_id
		ORDER BY r.id`, db.List(first), db.List(second))
	for _, s := range shared {
		if i := slices.IndexFunc(boards, func(b *board.Locked) bool { return s.standsOrWaits(b.Board) }); i >= 0 {
			return apperr.Conflict("merge_shared_result").With("Result", strconv.FormatInt(int64(s.id), 10)).With("Board", boards[i].Name)
		}
	}
	return err
}

// Apply gives the survivors the others' results and votes, with one replay of each board.
func (m *Merges) Apply(tx *db.Tx, a community.Access, boards []*board.Locked) error {
	for _, b := range boards {
		if err := m.applyToBoard(tx, b); err != nil {
			return err
		}
	}
	return MergeTask.Start(tx, a, &mergeSeats{Pairs: m.pairs})
}

func (m *Merges) applyToBoard(tx *db.Tx, b *board.Locked) error {
	survivors := slices.Sorted(maps.Keys(m.selves))
	if err := b.MarkChanged(tx, survivors...); err != nil {
		return err
	}
	if err := b.Merge(tx, m.survivors); err != nil {
		return err
	}
	if !b.Type.Gallery() {
		return b.NotifyRatingChanges(tx, i18n.M("rating.cause.merge"), slices.AppendSeq(survivors, maps.Keys(m.survivors))...)
	}
	for _, pair := range m.pairs {
		if err := mergeVotes(tx, b, pair.From, pair.Into); err != nil {
			return err
		}
	}
	return nil
}

// MergeTask gives players' seats, payouts and pending reports to those who have their history already.
var MergeTask = task.NewKind[mergeSeats]("result.merge")

type mergeSeats struct {
	// Pairs are those that are left, and Cursor is in the first one's results.
	Pairs  []player.MergedPair
	Cursor playerCursor
}

func (t *mergeSeats) Step(tx *db.Tx, a community.Access) (bool, error) {
	from, into := t.Pairs[0].From, t.Pairs[0].Into
	t.Cursor.Player = from
	last, err := t.Cursor.eachResult(tx, a, func(b board.View, s seated) error {
		r, err := loadOne(tx, s.id)
		if err != nil {
			return err
		}
		if err := r.game(b).MovePlayer(tx, from, into); err != nil {
			return err
		}
		return tx.Exec(`UPDATE seats SET player_id = $3 WHERE result_id = $1 AND player_id = $2`, r.ID, from, into)
	})
	if err != nil || !last {
		return false, err
	}
	t.Pairs, t.Cursor = t.Pairs[1:], playerCursor{}
	return len(t.Pairs) == 0, tx.Exec(`
		UPDATE results SET reporter_id = $3
		WHERE board_id IN (SELECT id FROM boards WHERE community_id = $1) AND status = 'pending' AND reporter_id = $2`, a.ID, from, into)
}

// mergeVotes keeps the survivor's vote where both voted. It moves the seats itself, since a picture's owner has no vote.
func mergeVotes(tx *db.Tx, b *board.Locked, from, into id.Player) error {
	const onBoard = ` AND (SELECT board_id FROM results WHERE id = result_id) = $1 `
	if err := tx.Exec(`UPDATE seats SET player_id = $3 WHERE player_id = $2`+onBoard, b.ID, from, into); err != nil {
		return err
	}
	err := tx.Exec(`INSERT INTO votes (result_id, player_id, stars) SELECT result_id, $3, stars FROM votes WHERE player_id = $2`+
		onBoard+`ON CONFLICT DO NOTHING`,
		b.ID, from, into)
	if err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM votes WHERE player_id = $2`+onBoard, b.ID, from); err != nil {
		return err
	}
	voted, err := db.Column[id.Result](tx, `SELECT result_id FROM votes WHERE player_id = $2`+onBoard, b.ID, into)
	if err != nil {
		return err
	}
	results, err := load(tx, voted)
	if err != nil {
		return err
	}
	for _, r := range results {
		if r.Status == Approved {
			if err := recount(tx, b, r); err != nil {
				return err
			}
		}
	}
	return nil
}
