package collection

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// createBew brings an id to life, unless it is alive. Of two that race, the key lets one through.
func createBew(tx *db.Tx, owner id.Player, which bew.ID) (born *Bew, err error) {
	free, err := tx.Changed(`
		INSERT INTO bews (id, owner_id, name, born_at, flees_at, warned, place, item, outfit)
		VALUES ($1, $2, $3, $4, $5, 0, 0, '', '{}') ON CONFLICT DO NOTHING`,
		which.String(), owner, which.Name(), tx.Now(), tx.Now().Add(bew.MaxHappiness*happinessPointDuration))
	if err != nil || !free {
		return nil, err
	}
	if err := addToAlbum(tx, owner, which); err != nil {
		return nil, err
	}
	if err := FillTeam(tx, owner, which); err != nil {
		return nil, err
	}
	b, err := Find(tx, which)
	if err != nil {
		return &b, err
	}
	return &b, jobs.Queue(tx, HappinessJob, int64(owner), tx.Now())
}

// A Summoning is what a summon cost and brought.
type Summoning struct {
	Price money.Amount
	// Bew is nil if it failed.
	Bew *Bew
}

// summonPrice is zero for a player's first.
func summonPrice(tx *db.Tx, owner id.Player) (money.Amount, error) {
	var summoned bool
	if _, err := tx.Row(`SELECT summoned FROM collectors WHERE player_id = $1`, owner).Find(&summoned); err != nil || !summoned {
		return 0, err
	}
	owned, err := Count(tx, owner)
	return bew.SummonPrice(owned), err
}

// Summon rolls a bew for the actor. With the price that they were shown, it is
// refused if that has changed, so that a second click buys nothing.
func (s *Service) Summon(ctx context.Context, by actor.Actor, shown *money.Amount) (Summoning, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (done Summoning, err error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return done, err
		}
		done.Price, err = summonPrice(tx, p.Player)
		if err != nil {
			return done, err
		}
		if err := RequireSpace(tx, p.Player, 1); err != nil {
			return done, err
		}
		if err := CheckPrice(shown, done.Price); err != nil {
			return done, err
		}
		dice := bew.NewDice(tx.Roll())
		if done.Price == 0 {
			for done.Bew == nil && err == nil {
				done.Bew, err = createBew(tx, p.Player, bew.Roll(dice))
			}
			if err != nil {
				return done, err
			}
			return done, tx.Exec(`UPDATE collectors SET summoned = TRUE WHERE player_id = $1`, p.Player)
		}
		if err := p.Spend(done.Price, ledger.Summon, ""); err != nil {
			return done, err
		}
		if rolled, ok := bew.Summon(dice); ok {
			done.Bew, err = createBew(tx, p.Player, rolled)
		}
		return done, err
	})
}

// CheckPrice refuses a price other than the one that was shown, if one was.
func CheckPrice(shown *money.Amount, price money.Amount) error {
	if shown != nil && *shown != price {
		return apperr.Conflict("rewbs_price_changed").Int("Price", int(price))
	}
	return nil
}

// A Match is two bews that can breed, and what they could have.
type Match struct {
	Parents [2]Bew
	Litter  bew.Litter
}

// PreviewSamples is how many possible children a Match shows.
const PreviewSamples = 8

func parents(tx *db.Tx, owner id.Player, first, second bew.ID) (pair [2]Bew, err error) {
	for i, which := range []bew.ID{first, second} {
		if pair[i], err = Owned(tx, owner, which); err != nil {
			return pair, err
		}
	}
	return pair, bew.CheckPair(first, second)
}

// Preview shows what two of the actor's bews could have.
func (s *Service) Preview(ctx context.Context, by actor.Actor, first, second bew.ID) (Match, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (m Match, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return m, err
		}
		if m.Parents, err = parents(tx, by.Player, first, second); err == nil {
			m.Litter = bew.Preview(first, second, PreviewSamples)
		}
		return m, err
	})
}

// Breed gives the actor a child in place of its parents. If every child that they
// could have is alive, themselves included, nothing is lost.
func (s *Service) Breed(ctx context.Context, by actor.Actor, first, second bew.ID) (Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Bew, error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return Bew{}, err
		}
		pair, err := parents(tx, p.Player, first, second)
		if err != nil {
			return Bew{}, err
		}
		if err := p.Spend(bew.BreedPrice, ledger.Breeding, ""); err != nil {
			return Bew{}, err
		}
		for _, rolled := range bew.Children(bew.NewDice(tx.Roll()), first, second) {
			child, err := createBew(tx, p.Player, rolled)
			if err != nil {
				return Bew{}, err
			}
			if child != nil {
				return replace(tx, pair, *child)
			}
		}
		return Bew{}, apperr.Conflict("breed_no_child")
	})
}

func replace(tx *db.Tx, parents [2]Bew, child Bew) (Bew, error) {
	for _, parent := range parents {
		if err := remove(tx, parent, offer.Bred); err != nil {
			return child, err
		}
	}
	ids := []bew.ID{parents[0].ID, parents[1].ID}
	if err := tx.Exec(`UPDATE bews SET parents = $2 WHERE id = $1`, child.ID.String(), db.JSON(&ids)); err != nil {
		return child, err
	}
	if err := FillTeam(tx, child.Owner, child.ID); err != nil {
		return child, err
	}
	return Find(tx, child.ID)
}

// Release lets one of the actor's bews go for good, pays for it, and gives it as it was.
func (s *Service) Release(ctx context.Context, by actor.Actor, which bew.ID) (Bew, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Bew, error) {
		p, b, err := AuthorizeWithBew(tx, by, which)
		if err != nil {
			return b, err
		}
		if err := remove(tx, b, offer.Released); err != nil {
			return b, err
		}
		return b, p.Earn(bew.ReleasePay, ledger.Release, "")
	})
}
