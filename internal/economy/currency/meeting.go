package currency

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
)

// An approvalOrder is a place in the order of first approvals.
type approvalOrder struct {
	at     time.Time
	result id.Result
}

// A pair is two opponents, or a player and a board.
type pair struct {
	community id.Community
	low, high id.Player
}

// A meeting is a pair in a result whose payouts are in effect.
type meeting struct {
	pair
	approvalOrder
}

const (
	meetingColumns = `community_id, low, high, approved_at, result_id`
	isMeeting      = `(` + meetingColumns + `) = ($1, $2, $3, $4, $5)`
)

func (m *meeting) fields() []any { return []any{&m.community, &m.low, &m.high, &m.at, &m.result} }

func (g Game) meetings() (all []meeting) {
	add := func(a, b id.Player) {
		all = append(all, meeting{pair{g.Access.ID, min(a, b), max(a, b)}, approvalOrder{g.ApprovedAt, g.Result}})
	}
	for i, who := range g.Players {
		if !g.Versus {
			add(who, -id.Player(g.Board))
			continue
		}
		for j, other := range g.Players[:i] {
			if g.Finishes[i].Side != g.Finishes[j].Side {
				add(who, other)
			}
		}
	}
	return all
}

func insertMeetings(tx *db.Tx, meetings []meeting) error {
	return db.Insert(tx, `meetings (`+meetingColumns+`)`, meetings, (*meeting).fields, "")
}

func (g Game) deleteMeetings(tx *db.Tx) error {
	for _, m := range g.meetings() {
		if err := tx.Exec(`DELETE FROM meetings WHERE `+isMeeting, m.fields()...); err != nil {
			return err
		}
	}
	return nil
}

// MovePlayer gives one player's payouts and meetings in a game to another, who is about to get their seat.
func (g Game) MovePlayer(tx *db.Tx, from, into id.Player) error {
	if len(g.Earlier) == 0 {
		return nil
	}
	if err := tx.Exec(`UPDATE payouts SET heir_id = $3 WHERE result_id = $1 AND heir_id + 0 = $2`, g.Result, from, into); err != nil {
		return err
	}
	if !slices.ContainsFunc(g.Earlier, func(p Payout) bool { return p.Status == InEffect }) {
		return nil
	}
	if err := g.deleteMeetings(tx); err != nil {
		return err
	}
	g.Players = slices.Clone(g.Players)
	g.Players[slices.Index(g.Players, from)] = into
	return insertMeetings(tx, g.meetings())
}

// Merge gives one player's balance to another, and the payouts that a reset has waived. See also Game.MovePlayer.
func Merge(book ledger.Book, from, into id.Player) error {
	err := book.Tx.Exec(`UPDATE payouts SET heir_id = $3 WHERE community_id = $1 AND heir_id = $2 AND fate = 'waived'`,
		book.Currency, from, into)
	if err != nil {
		return err
	}
	return book.Merge(from, into)
}
