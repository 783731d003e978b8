package collection

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

func ownedCosmetics(tx *db.Tx, owner id.Player) ([]bew.Cosmetic, error) {
	owned, err := db.Column[bew.Cosmetic](tx, `SELECT cosmetic FROM wardrobes WHERE player_id = $1`, owner)
	return slices.DeleteFunc(bew.Cosmetics(), func(c bew.Cosmetic) bool { return !slices.Contains(owned, c) }), err
}

// CosmeticTerms are what the buyer of a cosmetic confirms.
func CosmeticTerms(c bew.Cosmetic) terms.Digest {
	return terms.Of(struct {
		Cosmetic bew.Cosmetic
		Price    money.Amount
	}{c, c.Price()})
}

// BuyCosmetic buys one, by its code, that any number of the actor's bews can then wear.
func (s *Service) BuyCosmetic(
	ctx context.Context, by actor.Actor, code string, seen terms.Digest,
) (bew.Cosmetic, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (bew.Cosmetic, error) {
		p, err := Authorize(tx, by)
		c, unknown := bew.FindCosmetic(code)
		if err := cmp.Or(err, unknown); err != nil {
			return c, err
		}
		if err := seen.Check(CosmeticTerms(c)); err != nil {
			return c, err
		}
		first, err := tx.Changed(`INSERT INTO wardrobes (player_id, cosmetic) VALUES ($1, $2) ON CONFLICT DO NOTHING`, p.Player, c)
		if err != nil || !first {
			return c, cmp.Or(err, error(apperr.Conflict("cosmetic_owned").Nest("Cosmetic", c.Name())))
		}
		return c, p.Spend(c.Price(), ledger.Cosmetic, code)
	})
}

// Dress puts a whole outfit on one of the actor's bews.
func (s *Service) Dress(ctx context.Context, by actor.Actor, which bew.ID, outfit bew.Outfit) (Bew, error) {
	return s.change(ctx, by, which, func(tx *db.Tx, p wallet.Wallet, _ Bew) error {
		owned, err := ownedCosmetics(tx, p.Player)
		if err := cmp.Or(err, outfit.Check()); err != nil {
			return err
		}
		for _, worn := range []bew.Cosmetic{outfit.Hat, outfit.Frame, outfit.Background} {
			if worn != "" && !slices.Contains(owned, worn) {
				return apperr.Conflict("cosmetic_not_owned").Nest("Cosmetic", worn.Name()).At(string(worn.Slot()))
			}
		}
		return tx.Exec(`UPDATE bews SET outfit = $2 WHERE id = $1`, which.String(), db.JSON(&outfit))
	})
}
