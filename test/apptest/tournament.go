package apptest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/rules/bracket"
)

// Tournament starts one on a board, named as its slug, with entrants as they are pasted. Without stages it is a knockout.
func (s *Site) Tournament(on board.Ref, slug, entrants string, settings tournament.Settings) tournament.Ref {
	s.tb.Helper()
	if settings.Stages == nil {
		settings.Stages = []bracket.Stage{{Format: bracket.SingleElimination}}
	}
	return Must(s.Tournaments.Create(s.tb.Context(), s.Operator, on.Community, tournament.NewTournament{
		Slug: slug, Board: on.Board, Plan: tournament.Plan{Name: slug, Settings: settings},
		Entrants: Must(tournament.ParseList(entrants))(s.tb), Status: tournament.Running,
	}))(s.tb).Ref()
}

// Bracket reads a tournament.
func (s *Site) Bracket(ref tournament.Ref) tournament.View {
	s.tb.Helper()
	return Must(s.Tournaments.Get(s.tb.Context(), s.Operator, ref))(s.tb)
}

// Fixture finds the fixture of a Game between entrants, one that is ready if there is one, and gives its report.
func (s *Site) Fixture(ref tournament.Ref, game string) (tournament.Fixture, tournament.Report) {
	s.tb.Helper()
	v, seats := s.Bracket(ref), Game(game).Seats
	var found tournament.Fixture
	var report tournament.Report
	for _, f := range v.Fixtures {
		var r tournament.Report
		for _, e := range v.Sides(f) {
			switch i := slices.IndexFunc(seats, func(seat result.DraftSeat) bool { return seat.Name == e.Name() }); {
			case i >= 0 && seats[i].Score != nil:
				r.Scores = append(r.Scores, *seats[i].Score)
			case i >= 0:
				r.Places = append(r.Places, seats[i].Place)
			}
		}
		if len(r.Scores)+len(r.Places) == len(f.Sides) && found.Status != bracket.Ready {
			found, report = f, r
		}
	}
	if found.ID == 0 {
		s.tb.Fatalf("there is no fixture for %s", game)
	}
	return found, report
}

// Play reports games of a tournament as the operator, and gives the last one's receipt.
func (s *Site) Play(ref tournament.Ref, games ...string) (last result.Receipt) {
	s.tb.Helper()
	for _, game := range games {
		f, report := s.Fixture(ref, game)
		last = Must(s.Tournaments.Report(s.tb.Context(), s.Operator, ref, f.ID, report))(s.tb)
	}
	return last
}

// Placings writes those of a tournament as "1 Ana, 2 Bia", or else its fixtures that are ready as "Ana × Bia".
func (s *Site) Placings(ref tournament.Ref) string {
	s.tb.Helper()
	v := s.Bracket(ref)
	var parts []string
	for _, p := range v.State.Placings {
		parts = append(parts, fmt.Sprint(p.Place, " ", v.Entrant(p.Entrant).Name()))
	}
	for _, f := range v.Fixtures {
		if f.Status == bracket.Ready {
			parts = append(parts, tournament.Versus(v.Sides(f)))
		}
	}
	return strings.Join(parts, ", ")
}
