package demo

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/minigame"
)

// planPlay has the first club play the daily run, the journey and cups. It leaves Player a streak to keep, and a cup to enter.
func (s *Site) planPlay(ctx context.Context) (events []event) {
	c := s.clubs[0]
	for days := range 3 {
		events = append(events, event{time.Duration(days) * day, func() error { return s.playDailyRuns(ctx, c, days == 0) }})
	}
	return append(events,
		event{3 * day, func() error { return s.openCup(ctx, c, cup.Draft{Name: "Pocket Cup", Hours: 1}, rewbsPlayers) }},
		event{2*day + time.Hour, func() error { return s.playCups(ctx) }},
		event{2 * day, func() error { return s.travel(ctx, c.people[slices.Index(c.nicknames, Player)].actor) }},
		event{3 * time.Hour, func() error { return s.playMinigames(ctx, c) }},
		event{2 * time.Hour, func() error {
			return s.openCup(ctx, c, cup.Draft{Name: "Doubles Cup", Hours: 26, Rule: cup.Rule{MaxBews: 2}}, 2)
		}})
}

// dailyPlayers is how many members play the daily run.
const dailyPlayers = 3

func (s *Site) playDailyRuns(ctx context.Context, c *club, today bool) error {
	for _, p := range c.people[:dailyPlayers] {
		if today && p.name == Player {
			continue
		}
		v, err := s.Tables.Play(ctx, p.actor, casual.Options{Mode: casualgame.Daily})
		if err != nil {
			return err
		}
		// A purchase of their own at the start, so that the runs differ.
		first := casualgame.Move{Version: v.Hand.Version, Action: casualgame.Buy, From: 1 + s.random.IntN(casualgame.ShopBews)}
		if _, err := s.Tables.Move(ctx, p.actor, v.Code, v.Hand.Seat, first); err != nil {
			return err
		}
		for range casualgame.Daily.Rounds() {
			if err := s.takeTurn(ctx, p.actor, v.Code); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Site) openCup(ctx context.Context, c *club, draft cup.Draft, entrants int) error {
	opened, err := s.Cups.Open(ctx, c.owner(), c.slug, draft)
	for _, p := range c.people[:entrants] {
		if err == nil {
			_, err = s.Cups.Enter(ctx, p.actor, opened.ID, nil)
		}
	}
	return err
}

// playCups runs the job of each cup that is due until it is over.
func (s *Site) playCups(ctx context.Context) error {
	cups, err := s.Cups.List(ctx, s.clubs[0].owner())
	for _, c := range cups {
		const startAndRounds = 4
		for step := 0; step < startAndRounds && err == nil && c.StartsAt.Before(s.now()); step++ {
			err = s.Cups.Play(ctx, int64(c.ID))
		}
	}
	return err
}

// travel takes a player through the journey's first chapter, or as far as a few tries go.
func (s *Site) travel(ctx context.Context, by actor.Actor) error {
	next := journeystage.Number(1)
	for tries := 0; next <= journeystage.PerChapter && tries < 2*journeystage.PerChapter; tries++ {
		d, err := s.Journeys.Fight(ctx, by, next, new(next.Stage().Answer))
		if err != nil {
			return err
		}
		if d.Sides[0].Stars > 0 {
			next++
		}
	}
	return nil
}

func (s *Site) playMinigames(ctx context.Context, c *club) error {
	for _, p := range c.people[:rewbsPlayers] {
		own, err := s.Collections.Own(ctx, p.actor)
		if err != nil {
			return err
		}
		run, err := s.Collections.StartRun(ctx, p.actor, own.Bews[0].ID, minigame.Boop)
		if err != nil {
			return err
		}
		var moves []minigame.Move
		for _, cue := range run.Course.Cues {
			if !cue.Bad && s.random.IntN(4) > 0 {
				moves = append(moves, minigame.Move{At: cue.From + 200, Key: cue.Key})
			}
		}
		s.setClock(s.now().Add(time.Minute))
		if _, err := s.Collections.FinishRun(ctx, p.actor, run.ID, moves); err != nil {
			return err
		}
	}
	return nil
}
