package matchmaking

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/pickup"
)

// parties gives the match's, by their numbers.
func (m Match) parties() (parties []pickup.Party) {
	for _, s := range m.Seats {
		if s.Party == len(parties) {
			parties = append(parties, pickup.Party{})
		}
		parties[s.Party].Skills = append(parties[s.Party].Skills, s.Skill)
	}
	return parties
}

func (m *loaded) assign(party, side int) {
	for i := range m.Seats {
		if m.Seats[i].Party == party {
			m.Seats[i].Side = side
		}
	}
}

func (m *loaded) startTeams() error {
	if m.Settings.Teams == Captains && m.Settings.SideSize > 1 {
		if m.step(Picking, ChoiceTime); m.Settings.Captains == Volunteers {
			return nil
		}
		return m.appointCaptains()
	}
	// In a random order, so that chance decides what skill does not, such as who has the first side.
	all, shape := m.parties(), m.Settings.Shape()
	order, parties := chance(m.tx).Perm(len(all)), make([]pickup.Party, len(all))
	for i, party := range order {
		parties[i] = all[party]
	}
	split := shape.Balance
	if m.Settings.Teams == Random {
		split = shape.Deal
	}
	for i, side := range split(parties) {
		m.assign(order[i], side+1)
	}
	return m.startMaps()
}

func (m Match) draft() pickup.Draft {
	d := pickup.Draft{Shape: m.Settings.Shape(), Order: m.Settings.PickOrder}
	for _, s := range m.Seats {
		if s.Party == len(d.Sizes) {
			d.Sizes, d.Taken = append(d.Sizes, 0), append(d.Taken, s.Side)
		}
		d.Sizes[s.Party]++
	}
	return d
}

// sideWithoutCaptain is zero once every side has one.
func (m Match) sideWithoutCaptain() int {
	return 1 + slices.IndexFunc(m.Sides(), func(side []Seat) bool { return len(side) == 0 })
}

// WantsCaptains reports whether it waits for volunteers.
func (m Match) WantsCaptains() bool { return m.Status == Picking && m.sideWithoutCaptain() != 0 }

// Turn is the side that picks a player or bans a map now, or zero.
func (m Match) Turn() int {
	switch {
	case m.Status == Picking && !m.WantsCaptains():
		return m.draft().Turn()
	case m.Status == Mapping && m.Settings.MapChoice == MapByBans:
		return 1 + m.Bans%m.Settings.Sides
	default:
		return 0
	}
}

// Pickable gives the seats that a side could take, the highest rated first.
func (m Match) Pickable(side int) []Seat {
	d := m.draft()
	seats := slices.DeleteFunc(m.Side(0), func(s Seat) bool { return !d.May(side, s.Party) })
	slices.SortStableFunc(seats, func(a, b Seat) int { return cmp.Compare(b.Skill.Rating, a.Skill.Rating) })
	return seats
}

func (m *loaded) appoint(s *Seat, side int) {
	s.Captain = true
	m.assign(s.Party, side)
}

// appointCaptains gives one to each side that has none. The last side gets the best, since it picks last.
func (m *loaded) appointCaptains() error {
	for side := m.Settings.Sides; side >= 1; side-- {
		if len(m.Side(side)) > 0 {
			continue
		}
		candidates := m.Pickable(side)
		if m.Settings.Captains == CaptainsByLot {
			candidates = shuffled(m.tx, candidates)
		}
		m.appoint(m.SeatOf(candidates[0].Player.ID), side)
	}
	return m.nextPick()
}

// nextPick makes the picks that leave no choice, and then waits for a captain or goes on to the map.
func (m *loaded) nextPick() error {
	for side := m.Turn(); side != 0; side = m.Turn() {
		if !m.draft().Forced() {
			m.step(Picking, ChoiceTime)
			return nil
		}
		m.assign(m.Pickable(side)[0].Party, side)
	}
	return m.startMaps()
}

func (m *loaded) pickInTime() error {
	if m.WantsCaptains() {
		return m.appointCaptains()
	}
	m.assign(m.Pickable(m.Turn())[0].Party, m.Turn())
	return m.nextPick()
}

// Volunteer makes the actor the captain of the next side that has none.
func (s *Service) Volunteer(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if err := m.require(m.WantsCaptains()); err != nil || own.Captain {
			return err
		}
		if !m.draft().May(m.sideWithoutCaptain(), own.Party) {
			return apperr.Conflict("party_has_captain")
		}
		if m.appoint(own, m.sideWithoutCaptain()); m.WantsCaptains() {
			return nil
		}
		return m.nextPick()
	})
}

var errNotYourTurn = apperr.Conflict("not_your_turn")

// Pick has a captain take a player, and that player's party.
func (s *Service) Pick(ctx context.Context, by actor.Actor, ref MatchRef, who community.Who) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if err := m.require(m.Status == Picking); err != nil {
			return err
		}
		if !own.Captain || own.Side != m.Turn() {
			return errNotYourTurn
		}
		picked, err := m.Board.Access.Find(m.tx, who)
		if err != nil {
			return err
		}
		seat := m.SeatOf(picked.ID)
		if seat == nil || !m.draft().May(own.Side, seat.Party) {
			return apperr.Conflict("pick_impossible").With("Name", picked.Name)
		}
		m.assign(seat.Party, own.Side)
		return m.nextPick()
	})
}
