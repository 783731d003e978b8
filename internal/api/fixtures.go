package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/score"
)

func (s *server) fixtureRoutes(a area) {
	const fixture = tournamentPath + "/fixtures/{id}"
	tournaments, results := s.app.Tournaments, actor.Results
	write(a, route{"POST " + fixture + "/result", "reportFixture", "Report a fixture's next game", results, http.StatusCreated},
		s.onGame(tournaments.Report))
	write(a, route{"PUT " + fixture + "/result", "correctFixture", "Correct a fixture's game; the bracket follows", results, http.StatusOK},
		s.onGame(tournaments.Correct))
	write(a, route{"DELETE " + fixture + "/result", "undoFixture", "Cancel a fixture's game; the bracket follows", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in fixtureToChange, body GameChoice) (receipt, error) {
			return s.onGame(tournaments.Undo)(ctx, by, in, fixtureReport{GameChoice: body})
		})
	write(a, route{"PUT " + fixture + "/schedule", "scheduleFixture", "Set when and where a fixture is played", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfFixture, body FixtureSchedule) (tournamentAnswer, error) {
			return tournamentOrError(tournaments.Schedule(ctx, by, in.ref(), in.ID, body.schedule()))
		})
	write(a, route{"POST " + fixture + "/arrive", "arriveAtFixture", "Say that a player's side is ready to play", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfFixture, _ nothing) (tournamentAnswer, error) {
			return tournamentOrError(tournaments.Arrive(ctx, by, in.ref(), in.ID))
		})
	write(a, route{"POST " + fixture + "/count", "countForFixture", "Count a result that was reported by itself", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfFixture, body countedResult) (tournamentAnswer, error) {
			return tournamentOrError(tournaments.Count(ctx, by, in.ref(), in.ID, body.Result))
		})
}

// OfFixture is the parameters that name a fixture.
type OfFixture struct {
	OfTournament
	ID id.Fixture `path:"id" doc:"The fixture's id."`
}

type fixtureToChange struct {
	OfFixture
	DryRun
}

// FixtureSchedule mirrors fixture.Schedule.
type FixtureSchedule struct {
	StartsAt time.Time `json:"starts_at,omitzero" doc:"When it is played."`
	Deadline time.Time `json:"deadline,omitzero" doc:"When a side that alone has arrived wins by forfeit."`
	Venue    string    `json:"venue,omitempty" doc:"Its table or court."`
}

func (s FixtureSchedule) schedule() fixture.Schedule { return fixture.Schedule(s) }

type countedResult struct {
	Result id.Result `json:"result_id" doc:"A result between the fixture's sides."`
}

// GameChoice names a game of a series.
type GameChoice struct {
	Game int `json:"game,omitempty" doc:"Which game of a series, from 1: by default the next in a report, and the latest in a correction."`
	LaterChoice
}

type fixtureReport struct {
	Scores    []writtenScore    `json:"scores,omitempty" doc:"In the order of the fixture's entrants."`
	Winner    string            `json:"winner,omitempty" doc:"An entrant's name: who won, or who goes through after a knockout's draw."`
	Draw      bool              `json:"draw,omitempty" doc:"For a draw without scores."`
	Places    []int             `json:"places,omitempty" doc:"For a heat, in the order of its entrants."`
	Forfeited []bool            `json:"forfeited,omitempty" doc:"Which of the two did not come."`
	Sets      string            `json:"sets,omitempty" doc:"In place of scores, from the first entrant's view."`
	ShootOut  string            `json:"shootout,omitempty" doc:"After a draw, from the first entrant's view, such as 4-2."`
	Lineups   [][]Who           `json:"lineups,omitempty" doc:"Who played for each entrant. An empty list stands for its roster."`
	PlayedAt  time.Time         `json:"played_at,omitzero" doc:"Now by default, and unchanged in a correction."`
	Neutral   bool              `json:"neutral,omitempty" doc:"Whether the first entrant had no advantage."`
	Note      string            `json:"note,omitempty" doc:"A note about the result."`
	Tags      map[string]string `json:"tags,omitempty" doc:"As a result's."`
	GameChoice
}

type gameOperation = func(context.Context, actor.Actor, tournament.Ref, id.Fixture, tournament.Report) (result.Receipt, error)

func (s *server) onGame(operation gameOperation) func(context.Context, actor.Actor, fixtureToChange, fixtureReport) (receipt, error) {
	return func(ctx context.Context, by actor.Actor, in fixtureToChange, r fixtureReport) (receipt, error) {
		report := tournament.Report{
			Scores: each(r.Scores, func(s writtenScore) score.Score { return s.Score }), Places: r.Places, Winner: r.Winner, Draw: r.Draw,
			Forfeited: r.Forfeited, Sets: r.Sets, ShootOut: r.ShootOut, PlayedAt: r.PlayedAt, Neutral: r.Neutral, Note: r.Note, Tags: r.Tags,
			Lineups: each(r.Lineups, func(side []Who) []community.Who { return each(side, Who.who) }), Game: r.Game, Later: r.Later,
		}
		return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (receipt, error) {
			return receiptOrError(operation(ctx, by, in.ref(), in.ID, report))
		})
	}
}
