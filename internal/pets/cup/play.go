package cup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// Job starts a cup, or fights some of its fixtures.
const Job jobs.Kind = "cup.play"

// RoundEvery is the wait before each round, in which the last can be watched.
const RoundEvery = 5 * time.Minute

const (
	// foughtAtOnce keeps the write short.
	foughtAtOnce = 4
	// leastWeekly is how many entrants regulars fill the site's cup up to.
	leastWeekly = 4
	regularRank = 6
	// maxRefights follow a draw. After them the first side goes through.
	maxRefights = 10
)

// A round is a cup in the hands of its job.
type round struct {
	Cup
	tx     *db.Tx
	locked tournament.Locked
}

// Play handles Job. While the game is off, a cup waits.
func (s *Service) Play(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) (err error) {
		r := &round{tx: tx}
		if r.Cup, err = stored(tx, id.Tournament(key)); errors.Is(err, errUnknown) {
			return nil // its community has been deleted
		} else if err != nil {
			return err
		}
		if err := wallet.RequireOn(tx); errors.Is(err, wallet.ErrOff) {
			return jobs.Queue(tx, Job, key, tx.Now().Add(time.Hour))
		} else if err != nil {
			return err
		}
		if r.locked, err = s.tournaments.LockAutomatic(tx, r.ID); err != nil {
			return db.Missing(err, nil)
		}
		return r.advance()
	})
}

func (r *round) refresh() (err error) {
	r.View, err = r.locked.View()
	return err
}

func (r *round) advance() error {
	if err := r.refresh(); err != nil || !r.Status.Upcoming() && r.Status != tournament.Running {
		return err
	}
	switch {
	case r.Board.RequireOpen() != nil:
		return r.locked.Cancel()
	case r.Status.Upcoming():
		return r.start()
	}
	ready := r.Ready()
	if len(ready) == 0 {
		return r.comeBack(RoundEvery) // an organiser holds the next round
	}
	first := slices.MinFunc(ready, func(a, b tournament.Fixture) int { return a.Round - b.Round }).Round
	ready = slices.DeleteFunc(ready, func(f tournament.Fixture) bool { return f.Round != first })
	for _, f := range ready[:min(len(ready), foughtAtOnce)] {
		if err := r.fight(f); err != nil {
			return err
		}
	}
	if len(ready) > foughtAtOnce {
		return r.comeBack(0)
	}
	return r.comeBack(RoundEvery)
}

func (r *round) comeBack(after time.Duration) error {
	return jobs.Queue(r.tx, Job, int64(r.ID), r.tx.Now().Add(after))
}

// start calls off a cup that too few have entered.
func (r *round) start() error {
	if r.OfSite() && r.Count() > 0 {
		if err := r.addRegulars(); err != nil {
			return err
		}
	}
	if r.Obstacle != nil {
		return r.locked.Cancel()
	}
	if err := r.locked.Start(); err != nil {
		return err
	}
	return r.comeBack(0)
}

func (r *round) addRegulars() error {
	regulars, err := setup.Regulars(r.tx)
	if err != nil {
		return err
	}
	for _, regular := range regulars[:max(0, leastWeekly-r.Count())] {
		if err := r.locked.Enter(player.Player{ID: regular.Player, Nickname: regular.Nickname}); err != nil {
			return err
		}
	}
	return r.refresh()
}

// duelist has no bews for someone who cannot play. A regular keeps one team for the whole cup.
func (r *round) duelist(who id.Player) (d duel.Duelist, err error) {
	p, err := player.ByID(r.tx, who)
	switch d = (duel.Duelist{Player: who, Regular: p.Regular}); {
	case err != nil || p.Suspended:
	case p.Regular:
		rank := min(regularRank, r.Rule.MaxRank)
		d.Team.Bews = battle.RollTeam(bew.NewDice(uint64(r.ID)<<32+uint64(who)), r.Rule.MaxBews, rank-1, rank).Bews
	default:
		_, d.Team, err = r.teamOf(r.tx, who)
	}
	return d, err
}

// fight decides a fixture by a battle. A side with no team withdraws instead.
func (r *round) fight(f tournament.Fixture) (err error) {
	var sides [2]duel.Duelist
	for i, e := range r.Sides(f)[:len(sides)] {
		if sides[i], err = r.duelist(e.Players[0].ID); err != nil {
			return err
		}
		if len(sides[i].Team.Bews) == 0 {
			return r.locked.Remove(sides[i].Player)
		}
	}
	d, err := duel.Play(r.tx, duel.Cup, sides)
	for refights := 0; err == nil && d.Outcome.Winner == battle.Draw && refights < maxRefights; refights++ {
		d, err = duel.Play(r.tx, duel.Cup, sides)
	}
	if err != nil {
		return err
	}
	winner := max(d.Outcome.Winner, 0)
	receipt, err := r.locked.Decide(f.ID, winner+1)
	if err != nil {
		return err
	}
	d.Result = receipt.ID
	if _, err := duel.Store(r.tx, d); err != nil {
		return err
	}
	if err := r.tell(d, winner); err != nil {
		return err
	}
	channel, err := r.locked.Channel()
	if err != nil {
		return err
	}
	return guild.AddPost(r.tx, guild.Post{Community: r.Board.Community, Kind: guild.BattlePost, Subject: int64(d.ID), Channel: channel},
		r.tx.Now())
}

// tell gives each side a notice that leads to the battle.
func (r *round) tell(d duel.Duel, winner int) error {
	outbox := notification.NewOutbox(r.tx)
	for i, side := range d.Sides {
		event := notification.Event{Kind: notification.CupLost, Community: r.Board.Community, Detail: fmt.Sprint(d.ID)}
		if i == winner {
			event.Kind = notification.CupWon
		}
		outbox.Add(event.Nest("Cup", r.Title()), 0, side.Player)
	}
	return outbox.Send()
}
