package collection

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A Collection is all that a player has in the game. It is public, so that
// others know what to ask for in a trade.
type Collection struct {
	Player   id.Player
	Nickname string
	XP       leveling.XP
	wallet.Summary
	Bews  []Bew
	Cards Hand
	// Team is what fights. Unless it is Chosen, its bews are the strongest.
	Team      battle.Team
	Chosen    bool
	Cosmetics []bew.Cosmetic
	// SummonPrice is zero for the free first one.
	SummonPrice money.Amount
	FreePacks   int
}

// PackPrice is what the next pack costs.
func (c Collection) PackPrice() money.Amount {
	if c.FreePacks > 0 {
		return 0
	}
	return bew.PackPrice
}

// Own reads the actor's collection.
func (s *Service) Own(ctx context.Context, by actor.Actor) (Collection, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Collection, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Collection{}, err
		}
		p, err := player.ByID(tx, by.Player)
		if err != nil {
			return Collection{}, err
		}
		return read(tx, p)
	})
}

// Get reads the collection of whoever has or had a nickname.
func (s *Service) Get(ctx context.Context, nickname string) (Collection, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Collection, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return Collection{}, err
		}
		p, err := player.ByNickname(tx, nickname)
		if err != nil {
			return Collection{}, err
		}
		return read(tx, p)
	})
}

func read(tx *db.Tx, p player.Player) (Collection, error) {
	c := Collection{Player: p.ID, Nickname: p.Nickname}
	var errs [8]error
	c.XP, errs[0] = xp.Total(tx, p.ID)
	c.Summary, errs[1] = wallet.Summarize(tx, p.ID)
	c.Bews, errs[2] = Of(tx, p.ID)
	c.Cards, errs[3] = HandOf(tx, p.ID)
	c.Team, errs[4] = TeamOf(tx, p.ID)
	c.Cosmetics, errs[5] = ownedCosmetics(tx, p.ID)
	c.SummonPrice, errs[6] = summonPrice(tx, p.ID)
	c.FreePacks, errs[7] = freePacks(tx, p.ID)
	c.Chosen = chosen(c.Bews)
	return c, cmp.Or(errs[:]...)
}

// Merge gives all that one player has to another, even past the limit. The
// second's team stays, and a free summon or pack that either has had is spent.
func Merge(tx *db.Tx, from, into id.Player) error {
	var summoned, keepsTeams bool
	var packs int
	found, err := tx.Row(`DELETE FROM collectors WHERE player_id = $1 RETURNING summoned, prize_packs, keeps_teams`, from).
		Find(&summoned, &packs, &keepsTeams)
	if err != nil {
		return err
	}
	hand, err := readHand(tx, `DELETE FROM hands WHERE player_id = $1 RETURNING card, copies`, from)
	if err != nil {
		return err
	}
	if err := addCards(tx, into, hand); err != nil {
		return err
	}
	if err := mergeBoughtPacks(tx, from, into); err != nil || !found {
		return err
	}
	if err := touch(tx, into); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE collectors SET summoned = summoned OR $2, keeps_teams = keeps_teams OR $4,
		prize_packs = CASE WHEN prize_packs < $3 THEN $3 ELSE prize_packs END
		WHERE player_id = $1`, into, summoned, packs, keepsTeams); err != nil {
		return err
	}
	if err := mergeAlbums(tx, from, into); err != nil {
		return err
	}
	if err := mergeScores(tx, from, into); err != nil {
		return err
	}
	if err := tx.Exec(`INSERT INTO wardrobes (player_id, cosmetic) SELECT $2, cosmetic FROM wardrobes WHERE player_id = $1
		ON CONFLICT DO NOTHING`, from, into); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE bews SET owner_id = $2, place = 0, item = '' WHERE owner_id = $1`, from, into); err != nil {
		return err
	}
	if err := Erase(tx, from); err != nil {
		return err
	}
	return checkHappiness(tx, into)
}

// Erase frees a player's bews. Their cards stay, nameless, so that the count of
// cards still holds.
func Erase(tx *db.Tx, owner id.Player) error {
	for _, statement := range []string{
		`DELETE FROM bews WHERE owner_id = $1`,
		`DELETE FROM album_bews WHERE player_id = $1`,
		`DELETE FROM saved_teams WHERE player_id = $1`,
		`DELETE FROM minigame_scores WHERE player_id = $1`,
		`DELETE FROM runs WHERE player_id = $1`,
		`DELETE FROM wardrobes WHERE player_id = $1`,
		`DELETE FROM collectors WHERE player_id = $1`,
	} {
		if err := tx.Exec(statement, owner); err != nil {
			return err
		}
	}
	return nil
}
