package result

import (
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// Unpaid is why a settlement gives nobody XP. It is empty for one that does.
type Unpaid string

// The reasons.
const (
	Imported  Unpaid = "imported"
	InGallery Unpaid = "gallery"
	XPIsOff   Unpaid = "xp_off"
	Forfeit   Unpaid = "forfeit"
	OfDevice  Unpaid = "device"
	// Staked is explained at Draft.Staked.
	Staked Unpaid = "staked"
)

// Message describes the reason.
func (u Unpaid) Message() i18n.Message { return i18n.M("result.unpaid." + string(u)) }

// whyUnpaid is decided at the first approval, and holds for every edit but one into a forfeit.
func whyUnpaid(b board.View, r *Result) Unpaid {
	switch {
	case match.IsForfeit(r.Seats):
		return Forfeit
	case len(r.Settlements) > 0:
		return r.Settlements[0].Unpaid
	case b.Type.Gallery():
		return InGallery
	case b.Access.Actor.IsDevice():
		return OfDevice
	case r.staked:
		return Staked
	case !b.Access.GrantsXP:
		return XPIsOff
	default:
		return ""
	}
}

// awardXP gives XP, advances missions and pays waiting invites.
func awardXP(tx *db.Tx, all []*settling) error {
	paying := slices.DeleteFunc(slices.Clone(all), func(r *settling) bool { return r.Settlement().Unpaid != "" })
	if len(paying) == 0 {
		return nil
	}
	var players []id.Player
	for _, r := range paying {
		players = append(players, r.players()...)
	}
	totals, err := xp.LoadTotals(tx, paying[0].ApprovedAt, players)
	if err != nil {
		return err
	}
	batches := make([]*xp.AwardBatch, len(paying))
	for i, r := range paying {
		batches[i] = totals.NewBatch(xp.Cause{Result: r.ID, Revision: r.Revision}, r.players())
		batches[i].Pay(r.players(), r.xpPerformances(r.board.Type))
	}
	if err := referral.Settle(tx, false, batches...); err != nil {
		return err
	}
	if err := totals.Store(); err != nil {
		return err
	}
	for i, r := range paying {
		awards := batches[i].Awards()
		r.Awards = append(r.Awards, awards...)
		if len(r.Settlements) > 1 {
			continue // an edit only regains what its reversal took
		}
		if err := announceLevels(tx, r.board, awards); err != nil {
			return err
		}
	}
	return nil
}

// reverseXP takes back the XP that stands, and the missions and invites that it upheld.
func reverseXP(tx *db.Tx, r *Result) error {
	paid := r.currentAwards()
	if len(paid) == 0 {
		return nil
	}
	players := make([]id.Player, len(paid))
	for i := range paid {
		players[i] = paid[i].Player
	}
	batch, err := xp.NewBatch(tx, xp.Cause{Result: r.ID, Revision: paid[0].Revision, Reversal: true}, r.ApprovedAt, players)
	if err != nil {
		return err
	}
	batch.Reverse(paid)
	if err := referral.Settle(tx, true, batch); err != nil {
		return err
	}
	awards, err := batch.Store()
	r.Awards = append(r.Awards, awards...)
	return err
}

// xpPerformances is what each seat did, as XP and missions see it.
func (r Result) xpPerformances(t standing.Type) []leveling.Performance {
	sizes := make([]int, match.Sides(r.Seats))
	for _, seat := range r.Seats {
		sizes[seat.Side]++
	}
	performances := make([]leveling.Performance, len(r.Seats))
	for i, seat := range r.Seats {
		outcome := r.Outcome(seat)
		performances[i] = leveling.Performance{Match: t.Versus(), Sides: len(sizes),
			TeamSize: sizes[seat.Side], Mode: string(r.Mode), Finish: leveling.Finish{
				Place: seat.Place, Won: outcome == match.Won, Draw: outcome == match.Drawn,
				Eliminated: seat.Eliminated, Monopolies: seat.Monopolies,
			}}
		performances[i].ClickedThrough, performances[i].DailyRun = seat.clickedThrough, seat.dailyRun
	}
	return performances
}

// currentAwards gives the awards that have not been reversed: those of the last cause, if
// that was a settlement.
func (r Result) currentAwards() []xp.Award {
	if len(r.Awards) == 0 || r.Awards[len(r.Awards)-1].Reversal {
		return nil
	}
	last := r.Awards[len(r.Awards)-1].Cause
	return r.Awards[slices.IndexFunc(r.Awards, func(a xp.Award) bool { return a.Cause == last }):]
}

// Award is what stands of the result's XP for a player, who may be an inviter
// with no seat. It is nil if there is none, as after a cancellation.
func (r Receipt) Award(player id.Player) *xp.Award {
	paid := r.currentAwards()
	if i := slices.IndexFunc(paid, func(a xp.Award) bool { return r.People[a.Player].ID == player }); i >= 0 {
		return &paid[i]
	}
	return nil
}

// sameSeats reports whether two lists differ at most in their order.
func sameSeats(a, b []Seat) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(x Seat) bool {
		return !slices.ContainsFunc(b, func(y Seat) bool {
			return x.Player.ID == y.Player.ID && x.Team == y.Team && x.Place == y.Place &&
				x.Monopolies == y.Monopolies && x.Eliminated == y.Eliminated && x.Forfeited == y.Forfeited &&
				(x.Score == y.Score || x.Score != nil && y.Score != nil && *x.Score == *y.Score)
		})
	})
}
