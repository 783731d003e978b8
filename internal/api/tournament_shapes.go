package api

import (
	"cmp"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/score"
)

// TournamentHeading is what a list says of a tournament.
type TournamentHeading struct {
	TournamentName
	Board      string            `json:"board" doc:"The slug of its board."`
	Status     tournament.Status `json:"status" enum:"draft,open,check_in,running,finished,cancelled" doc:"Where it is in its life."`
	FinishedAt time.Time         `json:"finished_at,omitzero" doc:"When it finished."`
}

func headingOfTournament(t tournament.Tournament) TournamentHeading {
	return TournamentHeading{TournamentName{t.Slug, t.Name}, t.Board.Slug, t.Status, t.FinishedAt}
}

type tournamentAnswer struct {
	TournamentHeading
	Description string              `json:"description" doc:"Its rules."`
	Seeding     tournament.Seeding  `json:"seeding" doc:"Where its seeds come from."`
	Capacity    int                 `json:"capacity" doc:"How many can play."`
	TeamSize    int                 `json:"team_size" doc:"How many of a team play at a time, or 0."`
	Hold        bool                `json:"hold" doc:"Whether each next round or stage waits for an organiser."`
	Prizes      []tournament.Prize  `json:"prizes" doc:"What is set for each place."`
	Entrants    []tournamentEntrant `json:"entrants" doc:"In order of seed, and then those who are absent or on the waiting list."`
	Stages      []tournamentStage   `json:"stages" doc:"In order."`
	Fixtures    []tournamentFixture `json:"fixtures" doc:"Empty until it starts. A round that is drawn appears once it has been."`
	Placings    []tournamentPlacing `json:"placings" doc:"Empty until it finishes."`
	Previewed
}

type tournamentEntrant struct {
	ID        id.Entrant `json:"id" doc:"Identifies it."`
	Name      string     `json:"name" doc:"That of the team, or of the player."`
	Seed      int        `json:"seed,omitempty" doc:"Left out for one who is absent or on the waiting list."`
	Group     string     `json:"group,omitempty" doc:"The group in which an organiser has placed it."`
	Players   []Person   `json:"players" doc:"Its roster."`
	CheckedIn bool       `json:"checked_in" doc:"Whether it has checked in."`
	Withdrawn bool       `json:"withdrawn" doc:"Whether it has withdrawn."`
}

type tournamentStage struct {
	bracket.Stage
	Complete   bool         `json:"complete" doc:"Whether all its fixtures are decided."`
	Kept       bool         `json:"kept,omitempty" doc:"Whether a ruling keeps its entrants, after a correction to the stage before."`
	Unpairable bool         `json:"unpairable,omitempty" doc:"Whether it ended early, since no further round could be paired."`
	Tables     []groupTable `json:"tables" doc:"One for each group. A knockout has none."`
}

type groupTable struct {
	Group string     `json:"group" doc:"A, B and so on."`
	Rows  []groupRow `json:"rows" doc:"The best first."`
}

type groupRow struct {
	Position        int         `json:"position" doc:"From 1, and never shared."`
	Name            string      `json:"name" doc:"The entrant's."`
	Entrant         id.Entrant  `json:"entrant_id" doc:"The entrant's id."`
	Points          score.Score `json:"points" doc:"Table points."`
	Played          int         `json:"played" doc:"Fixtures, byes left out."`
	Won             int         `json:"won" doc:"Of those."`
	Drawn           int         `json:"drawn" doc:"Of those."`
	Lost            int         `json:"lost" doc:"Of those."`
	Scored          score.Score `json:"scored" doc:"Their scores, or in series their games."`
	Conceded        score.Score `json:"conceded" doc:"Their opponents'."`
	Buchholz        score.Score `json:"buchholz,omitempty" doc:"Swiss: their opponents' points, without the worst."`
	SonnebornBerger score.Score `json:"sonneborn_berger,omitempty" doc:"Swiss: the points of those beaten, and half of those drawn with."`
	Ruled           bool        `json:"ruled,omitempty" doc:"Whether an organiser has ruled on their tie."`
}

type tournamentFixture struct {
	ID       id.Fixture     `json:"id" doc:"Identifies it."`
	Stage    int            `json:"stage" doc:"From 1."`
	Round    int            `json:"round" doc:"From 1. The losers' bracket counts its own."`
	Group    string         `json:"group,omitempty" doc:"In a round robin."`
	Part     bracket.Part   `json:"part,omitempty" enum:"winners,losers,third_place,final" doc:"In a knockout."`
	Entrants []*string      `json:"entrants" doc:"Names. Null is one that is unknown so far, or the other side of a bye."`
	Status   bracket.Status `json:"status" enum:"waiting,ready,played,bye" doc:"It is ready until an approved result decides it."`
	BestOf   int            `json:"best_of" doc:"How many games it has at most."`
	Result   *id.Result     `json:"result_id" doc:"Its latest result, which may be pending. Null if it has none."`
	Results  []id.Result    `json:"result_ids" doc:"One for each game."`
	Scores   []score.Score  `json:"scores,omitempty" doc:"In the order of its entrants; in a series, the games won."`
	Winner   string         `json:"winner,omitempty" doc:"The name of the entrant who won it."`
	Walkover bool           `json:"walkover,omitempty" doc:"Whether a withdrawal decided it, with no result."`
	Kept     bool           `json:"kept,omitempty" doc:"Whether a ruling keeps its winner, after a correction."`
	FixtureSchedule
}

// TransformSchema says that an entrant may be null, which huma does not see inside a list.
func (tournamentFixture) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Properties["entrants"].Items.Nullable = true
	return s
}

type tournamentPlacing struct {
	Place   int          `json:"place" doc:"Those who go out together share the better one."`
	Name    string       `json:"name" doc:"The entrant's."`
	Entrant id.Entrant   `json:"entrant_id" doc:"The entrant's id."`
	Paid    money.Amount `json:"paid,omitempty" doc:"What its players have been paid together."`
}

func tournamentOrError(v tournament.View, err error) (tournamentAnswer, error) {
	answer := tournamentAnswer{
		TournamentHeading: headingOfTournament(v.Tournament), Description: v.Description, Seeding: v.Seeding, Capacity: v.Places(),
		TeamSize: v.TeamSize, Hold: v.Hold, Prizes: list(v.Prizes), Entrants: each(slices.Concat(v.Entrants, v.Others), entrantOf),
		Stages:   each(v.Stages, func(s bracket.Stage) tournamentStage { return tournamentStage{Stage: s, Tables: []groupTable{}} }),
		Fixtures: []tournamentFixture{}, Placings: []tournamentPlacing{},
	}
	for i := range v.Entrants {
		answer.Entrants[i].Seed = i + 1
	}
	if !v.Started() {
		return answer, err
	}
	answer.Stages = each(v.State.Stages, func(s bracket.StageState) tournamentStage { return stageOf(v, s) })
	answer.Fixtures = each(v.Fixtures, func(f tournament.Fixture) tournamentFixture { return fixtureOf(v, f) })
	answer.Placings = each(v.State.Placings, func(p bracket.Placing) tournamentPlacing {
		e := v.Entrant(p.Entrant)
		return tournamentPlacing{p.Place, e.Name(), e.ID, v.PaidTo(e)}
	})
	return answer, err
}

func entrantOf(e tournament.Entrant) tournamentEntrant {
	return tournamentEntrant{
		ID: e.ID, Name: e.Name(), Group: bracket.GroupName(e.Group), Players: each(e.Players, personOf),
		CheckedIn: e.CheckedIn, Withdrawn: e.Withdrawn(),
	}
}

func stageOf(v tournament.View, s bracket.StageState) tournamentStage {
	if s.Format.Knockout() {
		s.Tables = nil
	}
	typed := v.Stages[s.Number-1]
	typed.Rounds, typed.Advance = s.Rounds, cmp.Or(typed.Advance, s.Advance)
	return tournamentStage{typed, s.Complete, s.Kept, s.Unpairable, each(s.Tables, func(t bracket.Table) groupTable {
		return groupTable{bracket.GroupName(t.Group), each(t.Rows, func(r bracket.Row) groupRow {
			e := v.Entrant(r.Entrant)
			return groupRow{r.Position, e.Name(), e.ID, r.Points, r.Played, r.Won, r.Drawn, r.Lost, r.Scored, r.Conceded,
				r.Buchholz, r.SonnebornBerger, r.Ruled}
		})}
	})}
}

func fixtureOf(v tournament.View, f tournament.Fixture) tournamentFixture {
	answer := tournamentFixture{
		ID: f.ID, Stage: f.Stage, Round: f.Round, Group: bracket.GroupName(f.Group), Part: f.Part, Status: f.Status, BestOf: f.BestOf,
		Entrants: each(v.Sides(f), func(e tournament.Entrant) *string { return orNull(e.Name()) }),
		Result:   orNull(f.LatestResult()), Results: each(f.Games, func(g fixture.Game) id.Result { return g.Result }),
		Winner: v.Entrant(f.Winner).Name(), Walkover: f.Walkover, Kept: f.Kept, FixtureSchedule: FixtureSchedule(f.Schedule),
	}
	for _, finish := range f.Outcome.Finishes {
		if finish.Score != nil {
			answer.Scores = append(answer.Scores, *finish.Score)
		}
	}
	return answer
}
