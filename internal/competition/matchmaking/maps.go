package matchmaking

import (
	"context"
	"slices"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

func (m *loaded) startMaps() error {
	if m.Maps = slices.Clone(m.Settings.Maps); len(m.Maps) > 1 {
		m.Maps = slices.DeleteFunc(m.Maps, func(name string) bool { return name == m.LastMap })
	}
	switch {
	case len(m.Maps) == 0:
		return m.play()
	case len(m.Maps) == 1 || m.Settings.MapChoice == MapByLot:
		return m.playOn(shuffled(m.tx, m.Maps)[0])
	default:
		m.step(Mapping, ChoiceTime)
		return nil
	}
}

func (m *loaded) playOn(name string) error {
	m.Map, m.Maps = name, nil
	if err := m.tx.Exec(`UPDATE match_queues SET last_map = $2 WHERE id = $1`, m.Queue, name); err != nil {
		return err
	}
	return m.play()
}

// VotesFor counts the players who want a map.
func (m Match) VotesFor(name string) int {
	return len(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return s.Map != name }))
}

// MayBan reports whether it is a seat's turn to ban a map: its side's, and the captain's if that has one.
func (m Match) MayBan(s Seat) bool {
	return m.Status == Mapping && s.Side == m.Turn() && (s.Captain || !m.Side(s.Side)[0].Captain)
}

func (m *loaded) ban(name string) error {
	m.Maps, m.Bans = slices.DeleteFunc(m.Maps, func(other string) bool { return other == name }), m.Bans+1
	if m.step(Mapping, ChoiceTime); len(m.Maps) == 1 {
		return m.playOn(m.Maps[0])
	}
	return nil
}

// chooseMapInTime bans by lot, or takes the map with the most votes. The lot decides a tie.
func (m *loaded) chooseMapInTime() error {
	left := shuffled(m.tx, m.Maps)
	if m.Settings.MapChoice == MapByBans {
		return m.ban(left[0])
	}
	return m.playOn(slices.MaxFunc(left, func(a, b string) int { return m.VotesFor(a) - m.VotesFor(b) }))
}

// ChooseMap is the actor's vote for a map, or their ban of it.
func (s *Service) ChooseMap(ctx context.Context, by actor.Actor, ref MatchRef, name string) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if err := m.require(m.Status == Mapping); err != nil {
			return err
		}
		i := slices.IndexFunc(m.Maps, func(left string) bool { return text.Key(left) == text.Key(name) })
		switch {
		case i < 0:
			return apperr.Conflict("map_not_left").With("Name", text.Quote(name)).With("Maps", strings.Join(m.Maps, ", ")).At("map")
		case m.Settings.MapChoice == MapByBans && !m.MayBan(*own):
			return errNotYourTurn
		case m.Settings.MapChoice == MapByBans:
			return m.ban(m.Maps[i])
		}
		if own.Map = m.Maps[i]; m.VotesFor("") == 0 || 2*m.VotesFor(own.Map) > len(m.Seats) {
			return m.chooseMapInTime()
		}
		return nil
	})
}
