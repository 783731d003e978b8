// Package preview shows what an operation would move: positions, values, tiers, XP, balances and roles.
//
// It tries the real operation and rolls it back, so a preview is refused exactly when the operation would be.
// That write leaves out all that can be long. The replays and the tasks are worked out afterwards, on a snapshot.
package preview

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// MaxPlayers is how many players' XP and balances a preview lists.
const MaxPlayers = 100

// Service makes previews.
type Service struct {
	db     *db.DB
	boards *board.Service
}

// New makes the service.
func New(d *db.DB, boards *board.Service) *Service { return &Service{d, boards} }

// A Preview is what an operation would move.
type Preview struct {
	Community community.Access
	Boards    []board.Moves
	// Players has the greatest changes first, and PlayersTotal counts them all.
	Players      []PlayerChange
	PlayersTotal int
	// BalancesEstimated is for an edit whose payout was worked out without its long replay.
	BalancesEstimated bool
}

// Empty reports whether nothing would move.
func (p Preview) Empty() bool { return len(p.Boards) == 0 && len(p.Players) == 0 }

// An Operation calls one operation, with the context that it is given. It may be called more than once.
type Operation func(context.Context) error

// Of previews an operation, and stores nothing.
func (s *Service) Of(ctx context.Context, operation Operation) (p Preview, err error) {
	t, err := try(db.WithoutOnce(ctx), operation)
	if err != nil {
		return p, err
	}
	p.BalancesEstimated = t.estimated && len(t.effects.Balances) > 0
	if p.Community = t.boards.Community(); p.Community.ID == 0 {
		return p, nil
	}
	if p.Boards, err = s.boards.Moves(ctx, &t.boards); err != nil {
		return p, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) (Preview, error) {
		if err := p.addPlayers(tx, t.effects); err != nil {
			return p, err
		}
		return p, p.name(tx, t.people)
	})
}

// A trial is what an operation did before it was rolled back.
type trial struct {
	boards  board.DryRun
	effects *effect.Log
	// people names those who may not be members outside the trial.
	people    map[id.Player]community.Person
	estimated bool
}

func try(ctx context.Context, operation Operation) (*trial, error) {
	t := &trial{}
	if err := t.run(ctx, operation); err != nil || len(t.boards.Added()) == 0 {
		return t, err
	}
	return t, t.repay(ctx, operation)
}

func (t *trial) run(ctx context.Context, operation Operation) error {
	return operation(db.ObservedDryRun(ctx, func(tx *db.Tx, work func() error) (err error) {
		t.effects = effect.Start(tx)
		if err := t.boards.Observe(tx, work); err != nil {
			return err
		}
		t.people, err = community.People(tx, t.boards.Community().ID, slices.Concat(t.boards.Added(), t.boards.MergedInto()))
		return err
	}))
}

// repay tries an edit again with its replay, if that is short, since a payout goes by the ratings and positions after it.
func (t *trial) repay(ctx context.Context, operation Operation) error {
	err := operation(db.ObservedDryRun(ctx, func(tx *db.Tx, work func() error) error {
		exact := effect.Start(tx)
		if err := work(); err != nil {
			return err
		}
		people, err := community.People(tx, t.boards.Community().ID, exact.Players()) // a new guest may get another id this time
		t.effects = exact
		maps.Copy(t.people, people)
		return err
	}))
	if _, t.estimated = errors.AsType[*db.Handover](err); t.estimated {
		return t.run(ctx, operation) // so that the caller is left with an answer
	}
	return err
}

func (p *Preview) name(tx *db.Tx, known map[id.Player]community.Person) error {
	var all []*community.Person
	for _, moves := range p.Boards {
		for i := range moves.Rows {
			all = append(all, &moves.Rows[i].Player)
		}
	}
	for i := range p.Players {
		all = append(all, &p.Players[i].Player)
	}
	all = slices.DeleteFunc(all, func(person *community.Person) bool {
		named, found := known[person.ID]
		if found {
			*person = named
		}
		return found
	})
	return community.Name(tx, p.Community.ID, all, func(person **community.Person) *community.Person { return *person })
}
