package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
)

func (s *server) cupRoutes(a area) {
	const cups = playerPath + "/cups"
	write(a, route{"POST /communities/{community}/cups", "openCup", "Open a cup of Rewbs", actor.Boards, http.StatusCreated}, s.openCup)
	readAsPlayer(a, route{
		"GET " + cups, "listCups", "List the cups of the site and of a player's communities", actor.Rewbs, http.StatusOK,
	}, s.listCups)
	readAsPlayer(a, route{"GET " + cups + "/{id}", "getCup", "Read a cup, with its battles", actor.Rewbs, http.StatusOK}, s.getCup)
	play(a, route{"PUT " + cups + "/{id}/entry", "enterCup", "Enter a cup, or change the team", actor.Rewbs, http.StatusOK}, s.enterCup)
	play(a, route{"DELETE " + cups + "/{id}/entry", "leaveCup", "Leave a cup", actor.Rewbs, http.StatusOK}, s.leaveCup)
}

type cupAnswer struct {
	ID         id.Tournament     `json:"id" doc:"0 always stands for the site's next weekly cup, which has no other id until someone enters."`
	Name       string            `json:"name" doc:"What it is called."`
	Tournament string            `json:"tournament,omitempty" doc:"The path of its tournament, which has the bracket."`
	Status     tournament.Status `json:"status" doc:"That of its tournament."`
	StartsAt   time.Time         `json:"starts_at" doc:"When its first round is fought."`
	MaxRank    int               `json:"max_rank" doc:"Of each bew."`
	MaxBews    int               `json:"max_bews" doc:"In a team."`
	Entrants   int               `json:"entrants" doc:"How many have entered."`
	Entered    bool              `json:"entered" doc:"Whether the player is in it."`
	Team       *lineup           `json:"team,omitempty" doc:"What the player would field. Left out of lists."`
	Battles    []battleAnswer    `json:"battles,omitempty" doc:"The latest first. Left out of lists."`
}

func cupOf(ctx context.Context, c cup.Cup) cupAnswer {
	answer := cupAnswer{
		ID: c.ID, Name: say(ctx, c.Title()), Status: c.Status, StartsAt: c.StartsAt, MaxRank: c.Rule.MaxRank, MaxBews: c.Rule.MaxBews,
		Entrants: c.Count(), Entered: c.Entered, Battles: battlesOf(ctx, c.Battles),
	}
	if c.ID != cup.Weekly {
		answer.Tournament = Prefix + "/communities/" + c.Ref().Community + "/tournaments/" + c.Slug
	}
	if len(c.Team.Bews) > 0 {
		answer.Team = new(lineupOf(c.Team))
	}
	return answer
}

type newCup struct {
	Name    string `json:"name" doc:"Up to 100 characters."`
	Hours   int    `json:"hours,omitempty" doc:"Until it starts: 24 by default, and up to 336."`
	MaxRank int    `json:"max_rank,omitempty" doc:"Of each bew; any by default."`
	MaxBews int    `json:"max_bews,omitempty" doc:"In a team; 4 by default."`
}

func (s *server) openCup(ctx context.Context, by actor.Actor, in InCommunity, body newCup) (cupAnswer, error) {
	rule := cup.Rule{MaxRank: body.MaxRank, MaxBews: body.MaxBews}
	c, err := s.app.Cups.Open(ctx, by, in.Community, cup.Draft{Name: body.Name, Hours: body.Hours, Rule: rule})
	return cupOf(ctx, c), err
}

type cupList struct {
	Cups []cupAnswer `json:"cups" doc:"The site's next cup first."`
}

func (s *server) listCups(ctx context.Context, by actor.Actor, _ Playing) (cupList, error) {
	cups, err := s.app.Cups.List(ctx, by)
	return cupList{each(cups, func(c cup.Cup) cupAnswer { return cupOf(ctx, c) })}, err
}

func (s *server) getCup(ctx context.Context, by actor.Actor, in PlayingWith) (cupAnswer, error) {
	c, err := s.app.Cups.Get(ctx, by, id.Tournament(in.ID))
	return cupOf(ctx, c), err
}

func (s *server) enterCup(ctx context.Context, by actor.Actor, in PlayingWith, body broughtTeam) (cupAnswer, error) {
	c, err := s.app.Cups.Enter(ctx, by, id.Tournament(in.ID), body.Team.team())
	return cupOf(ctx, c), err
}

func (s *server) leaveCup(ctx context.Context, by actor.Actor, in PlayingWith, _ nothing) (cupAnswer, error) {
	c, err := s.app.Cups.Leave(ctx, by, id.Tournament(in.ID))
	return cupOf(ctx, c), err
}
