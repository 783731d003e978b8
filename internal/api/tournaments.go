package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/bracket"
)

const tournamentPath = communityPath + "/tournaments/{tournament}"

func (s *server) tournamentRoutes(a area) {
	tournaments, results := s.app.Tournaments, actor.Results
	write(a, route{"POST " + communityPath + "/tournaments", "createTournament", "Make a tournament", results, http.StatusCreated},
		s.createTournament)
	read(a, route{"GET " + communityPath + "/tournaments", "listTournaments", "List a community's tournaments", actor.Read, http.StatusOK},
		s.listTournaments)
	read(a, route{"GET " + tournamentPath, "getTournament", "Read a tournament: its tables, fixtures and placings", actor.Read, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfTournament) (tournamentAnswer, error) {
			return tournamentOrError(tournaments.Get(ctx, by, in.ref()))
		})
	write(a, route{"PATCH " + tournamentPath, "changeTournament", "Change a tournament's settings", results, http.StatusOK},
		s.changeTournament)
	write(a, route{"POST " + tournamentPath + "/copy", "copyTournament", "Make one like it, a week later", results, http.StatusCreated},
		s.copyTournament)
	write(a, route{"POST " + tournamentPath + "/open", "openTournament", "Open sign-up", results, http.StatusOK},
		s.settingStatus(tournament.Open))
	write(a, route{
		"POST " + tournamentPath + "/open-check-in", "openCheckIn", "Open check-in; the start then drops the absent", results, http.StatusOK,
	}, s.settingStatus(tournament.CheckIn))
	write(a, route{"POST " + tournamentPath + "/start", "startTournament", "Start it; a dry run previews the draw", results, http.StatusOK},
		s.settingStatus(tournament.Running))
	write(a, route{"POST " + tournamentPath + "/cancel", "cancelTournament", "Cancel it, and take back its prizes", results, http.StatusOK},
		s.settingStatus(tournament.Cancelled))
	write(a, route{"POST " + tournamentPath + "/draw", "drawRound", "Draw the round or stage that is held", results, http.StatusOK},
		onTournament(tournaments.Draw))
	write(a, route{"POST " + tournamentPath + "/ties", "ruleOnTie", "Order entrants whom nothing else separates", results, http.StatusOK},
		s.ruleOnTie)
	attachment(a, route{"GET " + tournamentPath + "/export", "exportFixtures", "Download its fixtures", actor.Read, http.StatusOK},
		each(tabular.Formats(), tabular.Format.MediaType),
		func(r httpserver.DownloadRequest, in fixturesExport) httpserver.Download {
			return in.as(r).Fixtures(in.ref())
		})
	s.entrantRoutes(a)
	s.fixtureRoutes(a)
}

// OfTournament is the parameters that name a tournament.
type OfTournament struct {
	InCommunity
	Tournament string `path:"tournament" doc:"The tournament's slug."`
}

func (in OfTournament) ref() tournament.Ref {
	return tournament.Ref{Community: in.Community, Tournament: in.Tournament}
}

type tournamentToChange struct {
	OfTournament
	DryRun
}

type fixturesExport struct {
	OfTournament
	Formatted
}

// onTournament makes the handler of an operation that needs only the tournament.
func onTournament(
	operation func(context.Context, actor.Actor, tournament.Ref) (tournament.View, error),
) func(context.Context, actor.Actor, OfTournament, nothing) (tournamentAnswer, error) {
	return func(ctx context.Context, by actor.Actor, in OfTournament, _ nothing) (tournamentAnswer, error) {
		return tournamentOrError(operation(ctx, by, in.ref()))
	}
}

func (s *server) settingStatus(to tournament.Status,
) func(context.Context, actor.Actor, tournamentToChange, nothing) (tournamentAnswer, error) {
	return func(ctx context.Context, by actor.Actor, in tournamentToChange, _ nothing) (tournamentAnswer, error) {
		return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (tournamentAnswer, error) {
			return tournamentOrError(s.app.Tournaments.SetStatus(ctx, by, in.ref(), to))
		})
	}
}

// TournamentName is what a tournament is called.
type TournamentName struct {
	Slug string `json:"slug" doc:"Its part of an address: 1 to 50 of a-z, 0-9 and -."`
	Name string `json:"name" doc:"Its name."`
}

type newTournament struct {
	TournamentName
	Board string `json:"board" doc:"The slug of the board on which its results count."`
	tournament.Settings
	Entrants []newEntrant      `json:"entrants,omitempty" doc:"In order of seed."`
	Status   tournament.Status `json:"status,omitempty" enum:"draft,open,running" doc:"A draft by default."`
}

func (s *server) createTournament(ctx context.Context, by actor.Actor, in InCommunity, body newTournament) (tournamentAnswer, error) {
	return tournamentOrError(s.app.Tournaments.Create(ctx, by, in.Community, tournament.NewTournament{
		Slug: body.Slug, Board: body.Board, Plan: tournament.Plan{Name: body.Name, Settings: body.Settings},
		Entrants: each(body.Entrants, newEntrant.entry), Status: body.Status,
	}))
}

func (s *server) copyTournament(ctx context.Context, by actor.Actor, in OfTournament, body TournamentName) (tournamentAnswer, error) {
	original, err := s.app.Tournaments.Get(ctx, by, in.ref())
	if err != nil {
		return tournamentAnswer{}, err
	}
	again := original.Again()
	again.Slug, again.Name = body.Slug, body.Name
	return tournamentOrError(s.app.Tournaments.Create(ctx, by, in.Community, again))
}

// tournamentChange mirrors tournament.Plan, with nothing required.
type tournamentChange struct {
	Name        string             `json:"name,omitempty" doc:"Its name."`
	Description string             `json:"description,omitempty" doc:"Its rules, or anything else that entrants should read."`
	Stages      []bracket.Stage    `json:"stages,omitempty" doc:"Until it starts."`
	Prizes      []tournament.Prize `json:"prizes,omitempty" doc:"At any time. Those that have been paid follow."`
	Seeding     tournament.Seeding `json:"seeding,omitempty" enum:"listed,standings,lot" doc:"Until it starts."`
	Capacity    int                `json:"capacity,omitempty" doc:"Until it starts."`
	TeamSize    int                `json:"team_size,omitempty" doc:"Until it starts."`
	Hold        bool               `json:"hold,omitempty" doc:"Whether each next round or stage waits until an organiser draws it."`
}

func (s *server) changeTournament(ctx context.Context, by actor.Actor, in tournamentToChange, body patch[tournamentChange],
) (tournamentAnswer, error) {
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (tournamentAnswer, error) {
		return tournamentOrError(s.app.Tournaments.Update(ctx, by, in.ref(), terms.Unseen, func(p *tournament.Plan) error {
			c := tournamentChange{p.Name, p.Description, p.Stages, p.Prizes, p.Seeding, p.Capacity, p.TeamSize, p.Hold}
			body.apply(&c)
			p.Name, p.Description, p.Stages, p.Prizes = c.Name, c.Description, c.Stages, c.Prizes
			p.Seeding, p.Capacity, p.TeamSize, p.Hold = c.Seeding, c.Capacity, c.TeamSize, c.Hold
			return nil
		}))
	})
}

type tournamentQuery struct {
	InCommunity
	Paging
}

type tournamentList struct {
	Tournaments []listedTournament `json:"tournaments" doc:"Those that are not over, and then the rest, each the latest first."`
	Continuation
}

type listedTournament struct {
	TournamentHeading
	Entrants int    `json:"entrants" doc:"How many are listed."`
	Winner   string `json:"winner,omitempty" doc:"The name of the entrant who won it."`
}

func (s *server) listTournaments(ctx context.Context, by actor.Actor, in tournamentQuery) (tournamentList, error) {
	found, err := s.app.Tournaments.List(ctx, by, in.Community, in.request())
	return tournamentList{each(found.Items, func(t tournament.Summary) listedTournament {
		return listedTournament{headingOfTournament(t.Tournament), t.Entrants, t.Winner}
	}), Continuation{found.More}}, err
}

// LaterChoice is part of the body of a correction.
type LaterChoice struct {
	Later fixture.Later `json:"later,omitempty" enum:"reopen,keep" doc:"What becomes of played fixtures that would get other sides."`
}

type tieRuling struct {
	Stage int          `json:"stage" doc:"From 1."`
	Order []id.Entrant `json:"order" doc:"The ids of entrants who are level, the best first."`
	LaterChoice
}

func (s *server) ruleOnTie(ctx context.Context, by actor.Actor, in tournamentToChange, body tieRuling) (tournamentAnswer, error) {
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (tournamentAnswer, error) {
		return tournamentOrError(s.app.Tournaments.RuleOnTie(ctx, by, in.ref(), body.Stage, body.Order, body.Later))
	})
}
