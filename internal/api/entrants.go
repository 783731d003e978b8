package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
)

func (s *server) entrantRoutes(a area) {
	const entrants = tournamentPath + "/entrants"
	tournaments, results := s.app.Tournaments, actor.Results
	write(a, route{"POST " + entrants, "addEntrants", "Add entrants to the end of the list", results, http.StatusOK}, s.addEntrants)
	write(a, route{
		"PATCH " + entrants + "/{id}", "changeEntrant", "Seed, check in, remove, withdraw or reinstate an entrant", results, http.StatusOK,
	}, s.changeEntrant)
	write(a, route{"POST " + tournamentPath + "/join", "joinTournament", "Sign up, acting for a player", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfTournament, body tournamentSignUp) (tournamentAnswer, error) {
			return tournamentOrError(tournaments.SignUp(ctx, by, in.ref(), body.Team))
		})
	write(a, route{"POST " + tournamentPath + "/check-in", "checkIn", "Check in, acting for a player", results, http.StatusOK},
		onTournament(tournaments.CheckIn))
	write(a, route{"POST " + tournamentPath + "/leave", "leaveTournament", "Leave or withdraw, acting for a player", results, http.StatusOK},
		onTournament(tournaments.Leave))
}

type tournamentSignUp struct {
	Team string `json:"team,omitempty" doc:"In a tournament of teams: the team to join, or to make."`
}

type newEntrant struct {
	Who
	Team  string `json:"team,omitempty" doc:"Players with the same team are one entrant, which has that name."`
	Group string `json:"group,omitempty" doc:"A, B and so on. By default the groups are filled by seed."`
}

func (e newEntrant) entry() tournament.Entry {
	return tournament.Entry{Who: e.who(), Team: e.Team, Group: e.Group}
}

type newEntrants struct {
	Entrants []newEntrant `json:"entrants" doc:"In order of seed."`
}

func (s *server) addEntrants(ctx context.Context, by actor.Actor, in OfTournament, body newEntrants) (tournamentAnswer, error) {
	return tournamentOrError(s.app.Tournaments.AddEntrants(ctx, by, in.ref(), each(body.Entrants, newEntrant.entry)))
}

type ofEntrant struct {
	OfTournament
	DryRun
	ID id.Entrant `path:"id" doc:"The entrant's id."`
}

type entrantChange struct {
	Seed      *int      `json:"seed,omitempty" doc:"Before the start: moves it in the list, which then gives the seeds."`
	Group     *string   `json:"group,omitempty" doc:"Before the start: its group, or an empty string for none."`
	CheckedIn *bool     `json:"checked_in,omitempty" doc:"Before the start: whether it is here."`
	Withdrawn *bool     `json:"withdrawn,omitempty" doc:"Alone: takes it off the list, or after the start withdraws or reinstates it."`
	Without   id.Player `json:"remove_player_id,omitempty" doc:"Alone: takes a player off a team's roster."`
	LaterChoice
}

func (s *server) changeEntrant(ctx context.Context, by actor.Actor, in ofEntrant, body entrantChange) (tournamentAnswer, error) {
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (tournamentAnswer, error) {
		return tournamentOrError(s.app.Tournaments.ChangeEntrant(ctx, by, in.ref(), in.ID, tournament.EntrantChange{
			Position: body.Seed, Group: body.Group, CheckedIn: body.CheckedIn, Withdrawn: body.Withdrawn, Without: body.Without, Later: body.Later,
		}))
	})
}
