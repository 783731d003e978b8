// Package collection keeps what players own in Rewbs: their bews, cards and
// cosmetics, and the team that they make of them. Every change holds the lock of
// the owner.
package collection

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// Service holds the operations on collections.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// A Bew is a living one.
type Bew struct {
	ID        bew.ID
	Owner     id.Player
	OwnerName string
	Name      string
	BornAt    time.Time
	// Happiness is as of the reading, and reaches zero at FleesAt.
	Happiness int
	FleesAt   time.Time
	// PlaysAt is when it will want another minigame, or zero if it does now.
	PlaysAt time.Time
	// Place is in the team that its owner chose, from 1.
	Place  int
	Item   battle.Card
	Outfit bew.Outfit
	// Price is zero unless it is on the market.
	Price money.Amount
	// CareDays are those on which its present owner fed it or played with it.
	CareDays int
	// Title is the one that its owner chose, which it wears only while it has earned it.
	Title bew.Title
	// Parents is empty unless it was bred.
	Parents []bew.ID

	warned   int
	playedAt time.Time
}

// Fighter is the bew as it comes to a battle, or sits for a picture.
func (b Bew) Fighter() battle.Fighter {
	return battle.Fighter{ID: b.ID, Name: b.Name, Outfit: b.Outfit, Item: b.Item}
}

// Bond is how close it is to its owner.
func (b Bew) Bond() bew.Bond { return bew.BondAfter(b.CareDays) }

func (b *Bew) fields() []any {
	return []any{
		db.Text(&b.ID), &b.Owner, db.Null(&b.OwnerName), &b.Name, &b.BornAt, &b.FleesAt, &b.warned, &b.playedAt,
		&b.Place, &b.Item, db.JSON(&b.Outfit), db.Null(&b.Price), &b.CareDays, &b.Title, db.JSON(&b.Parents),
	}
}

// Select reads the bews that a clause picks from bews b, their owners p and their listings l.
func Select(tx *db.Tx, clause string, args ...any) ([]Bew, error) {
	bews, err := db.All(tx, (*Bew).fields, `
		SELECT b.id, b.owner_id, p.nickname, b.name, b.born_at, b.flees_at, b.warned, b.played_at, b.place, b.item, b.outfit, l.price,
			b.care_days, b.title, b.parents
		FROM bews b JOIN players p ON p.id = b.owner_id LEFT JOIN listings l ON l.bew_id = b.id `+clause, args...)
	for i := range bews {
		b := &bews[i]
		b.Happiness = happiness(b.FleesAt, tx.Now())
		if next := b.playedAt.Add(bew.MinigameEvery); next.After(tx.Now()) {
			b.PlaysAt = next
		}
	}
	return bews, err
}

// Of reads a player's bews: the team in its order, then the rest, the oldest first.
func Of(tx *db.Tx, owner id.Player) ([]Bew, error) {
	return Select(tx, `WHERE b.owner_id = $1 ORDER BY b.place = 0, b.place, b.born_at, b.id`, owner)
}

// ErrNotAlive says that no living bew has an id.
var ErrNotAlive = apperr.NotFound("bew_not_alive")

// Find reads a living bew.
func Find(tx *db.Tx, which bew.ID) (Bew, error) {
	found, err := Select(tx, `WHERE b.id = $1`, which.String())
	if err != nil || len(found) == 0 {
		return Bew{}, cmp.Or(err, error(ErrNotAlive.With("ID", which.String())))
	}
	return found[0], nil
}

// ErrNotOwned says whose a bew is.
var ErrNotOwned = apperr.Forbidden("bew_not_owned")

// Owned is Find, refusing a bew that is someone else's.
func Owned(tx *db.Tx, owner id.Player, which bew.ID) (Bew, error) {
	b, err := Find(tx, which)
	if err == nil && b.Owner != owner {
		return Bew{}, ErrNotOwned.With("Name", b.Name).With("Owner", b.OwnerName)
	}
	return b, err
}

// RequireUnlisted refuses a bew that is on the market.
func (b Bew) RequireUnlisted() error {
	if b.Price != 0 {
		return apperr.Conflict("bew_listed").With("Name", b.Name)
	}
	return nil
}

// Bew reads a living bew. It is public.
func (s *Service) Bew(ctx context.Context, which bew.ID) (Bew, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Bew, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return Bew{}, err
		}
		return Find(tx, which)
	})
}

// Authorize is wallet.Authorize for an operation on the actor's collection.
func Authorize(tx *db.Tx, by actor.Actor, others ...id.Player) (wallet.Wallet, error) {
	p, err := wallet.Authorize(tx, by, others...)
	if err != nil {
		return p, err
	}
	return p, touch(tx, p.Player)
}

func touch(tx *db.Tx, owner id.Player) error {
	return tx.Exec(`INSERT INTO collectors (player_id, active_at) VALUES ($1, $2) `+db.Replacing("player_id", "active_at"),
		owner, tx.Now())
}

// change is an operation on one of the actor's bews, which answers with the bew as it then is.
func (s *Service) change(ctx context.Context, by actor.Actor, which bew.ID,
	work func(*db.Tx, wallet.Wallet, Bew) error) (Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Bew, error) {
		p, b, err := AuthorizeWithBew(tx, by, which)
		if err != nil {
			return Bew{}, err
		}
		if err := work(tx, p, b); err != nil {
			return Bew{}, err
		}
		return Find(tx, which)
	})
}

// AuthorizeWithBew is Authorize for an operation on one of the actor's bews.
func AuthorizeWithBew(tx *db.Tx, by actor.Actor, which bew.ID) (wallet.Wallet, Bew, error) {
	p, err := Authorize(tx, by)
	if err != nil {
		return p, Bew{}, err
	}
	b, err := Owned(tx, p.Player, which)
	return p, b, err
}

// Rename names one of the actor's bews.
func (s *Service) Rename(ctx context.Context, by actor.Actor, which bew.ID, name string) (Bew, error) {
	return s.change(ctx, by, which, func(tx *db.Tx, _ wallet.Wallet, _ Bew) error {
		name, err := bew.CleanName(name)
		if err != nil {
			return err
		}
		return tx.Exec(`UPDATE bews SET name = $2 WHERE id = $1`, which.String(), name)
	})
}

// SetTitle chooses the title of a bew whose owner is locked.
func SetTitle(tx *db.Tx, which bew.ID, title bew.Title) error {
	return tx.Exec(`UPDATE bews SET title = $2 WHERE id = $1`, which.String(), title)
}

// RemoveFromTeam takes a bew out of its team, and gives its item back.
func RemoveFromTeam(tx *db.Tx, which bew.ID) error {
	return tx.Exec(`UPDATE bews SET place = 0, item = '' WHERE id = $1`, which.String())
}

// Give hands a bew to another player. Its item, outfit and bond stay behind. Both are locked.
func Give(tx *db.Tx, which bew.ID, to id.Player) error {
	if err := touch(tx, to); err != nil {
		return err
	}
	if err := recordDeparture(tx, which, offer.Traded); err != nil {
		return err
	}
	if err := tx.Exec(`
		UPDATE bews SET owner_id = $2, place = 0, item = '', outfit = '{}', warned = 0, care_days = 0, cared_on = 0 WHERE id = $1`,
		which.String(), to); err != nil {
		return err
	}
	if err := addToAlbum(tx, to, which); err != nil {
		return err
	}
	return jobs.Queue(tx, HappinessJob, int64(to), tx.Now())
}

// Count is how many bews a player has.
func Count(tx *db.Tx, owner id.Player) (owned int, err error) {
	err = tx.Row(`SELECT COUNT(*) FROM bews WHERE owner_id = $1`, owner).Scan(&owned)
	return owned, err
}

// RequireSpace refuses to take a player past the most that they can keep.
func RequireSpace(tx *db.Tx, owner id.Player, gained int) error {
	owned, err := Count(tx, owner)
	if err != nil || gained <= 0 || owned+gained <= bew.MaxOwned {
		return err
	}
	p, err := player.ByID(tx, owner)
	return cmp.Or(err, error(apperr.Conflict("collection_full").With("Name", p.Nickname).Int("Limit", bew.MaxOwned)))
}
