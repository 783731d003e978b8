package demo

import (
	"context"
	"math"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/rules/bracket"
)

// planTournaments leaves one that has finished and paid its prizes, one that is running, and one that takes sign-ups.
func (s *Site) planTournaments(ctx context.Context, c *club) []event {
	plan := func(slug, name string, stages ...bracket.Stage) tournament.NewTournament {
		n := tournament.NewTournament{Slug: slug, Board: c.games[0].slug, Status: tournament.Running}
		n.Name, n.Stages, n.Seeding = name, stages, tournament.ByStandings
		n.Prizes = []tournament.Prize{{Place: 1, Amount: 150}, {Place: 2, Amount: 80}, {Place: 3, Amount: 40}}
		return n
	}
	finished := plan("candlelight-cup", "Candlelight Cup",
		bracket.Stage{Format: bracket.RoundRobin, Groups: 2, Advance: 2}, bracket.Stage{Format: bracket.SingleElimination, ThirdPlace: true})
	running := plan("club-championship", "Club Championship", bracket.Stage{Format: bracket.DoubleElimination})
	open := plan("sunday-swiss", "Sunday Swiss", bracket.Stage{Format: bracket.Swiss})
	open.Status = tournament.Open
	return []event{
		{10 * day, func() error { return s.holdTournament(ctx, c, finished, c.people[:8], math.MaxInt) }},
		{30 * time.Hour, func() error { return s.holdTournament(ctx, c, open, c.people[4:9], 0) }},
		{4 * time.Hour, func() error { return s.holdTournament(ctx, c, running, c.people[:13], 9) }},
	}
}

// holdTournament makes one, and plays up to some of its games.
func (s *Site) holdTournament(ctx context.Context, c *club, n tournament.NewTournament, entrants []person, games int) error {
	skills := map[string]float64{}
	for _, p := range entrants {
		n.Entrants, skills[p.name] = append(n.Entrants, tournament.Entry{Who: community.Who{Name: p.name}}), p.skill
	}
	t, err := s.Tournaments.Create(ctx, c.owner(), c.slug, n)
	for ; err == nil && games > 0 && t.Status == tournament.Running; games-- {
		s.advanceClock()
		next, report := t.Ready()[0], tournament.Report{WinningSide: 1}
		if sides := t.Sides(next); skills[sides[0].Name()]+s.random.NormFloat64() < skills[sides[1].Name()] {
			report.WinningSide = 2
		}
		if _, err := s.Tournaments.Report(ctx, c.moderator(), t.Ref(), next.ID, report); err != nil {
			return err
		}
		t, err = s.Tournaments.Get(ctx, c.owner(), t.Ref())
	}
	return err
}
