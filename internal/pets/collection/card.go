package collection

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A Hand is how many copies of each card.
type Hand map[battle.Card]int

// Cards lists those of which there is a copy, in the order of the deck.
func (h Hand) Cards() []battle.Card {
	return slices.DeleteFunc(battle.Cards(), func(c battle.Card) bool { return h[c] == 0 })
}

// Copies lists each card once for each copy.
func (h Hand) Copies() (cards []battle.Card) {
	for _, card := range h.Cards() {
		cards = append(cards, slices.Repeat([]battle.Card{card}, h[card])...)
	}
	return cards
}

// CountCards makes a hand of cards, which may repeat.
func CountCards(cards ...battle.Card) Hand {
	hand := Hand{}
	for _, card := range cards {
		hand[card]++
	}
	return hand
}

// HandOf reads a player's cards, those in use included.
func HandOf(tx *db.Tx, owner id.Player) (Hand, error) {
	return readHand(tx, `SELECT card, copies FROM hands WHERE player_id = $1 AND copies > 0`, owner)
}

func readHand(tx *db.Tx, query string, args ...any) (Hand, error) {
	type row struct {
		card   battle.Card
		copies int
	}
	hand := Hand{}
	return hand, db.Each(tx, func(r *row) []any { return []any{&r.card, &r.copies} }, func(r row) {
		hand[r.card] = r.copies
	}, query, args...)
}

// Require refuses cards of which the hand has too few.
func (h Hand) Require(wanted Hand) error {
	for _, card := range wanted.Cards() {
		if h[card] < wanted[card] {
			return apperr.Conflict("card_not_owned").Nest("Card", card.Name()).Int("Wanted", wanted[card]).Int("Owned", h[card])
		}
	}
	return nil
}

func addCards(tx *db.Tx, to id.Player, cards Hand) (err error) {
	for _, card := range cards.Cards() {
		err = tx.Exec(`
			INSERT INTO hands (player_id, card, copies) VALUES ($1, $2, $3)
			ON CONFLICT (player_id, card) DO UPDATE SET copies = hands.copies + $3`, to, card, cards[card])
		if err != nil {
			return err
		}
	}
	return nil
}

// GiveCards hands cards to another player, out of the team if need be. Both are locked.
func GiveCards(tx *db.Tx, from, to id.Player, cards Hand) error {
	hand, err := HandOf(tx, from)
	if err := cmp.Or(err, hand.Require(cards)); err != nil {
		return err
	}
	for _, card := range cards.Cards() {
		if err := tx.Exec(`UPDATE hands SET copies = copies - $3 WHERE player_id = $1 AND card = $2`, from, card, cards[card]); err != nil {
			return err
		}
	}
	if err := addCards(tx, to, cards); err != nil {
		return err
	}
	return trimTeam(tx, from)
}

// freePacks counts the packs that a player's milestones have earned, or that were paid for, and
// that are still shut. It goes by the highest level ever, so each is earned once.
func freePacks(tx *db.Tx, owner id.Player) (int, error) {
	var peak, opened, bought int
	err := tx.Row(`SELECT COALESCE((SELECT peak_level FROM xp_totals WHERE player_id = $1), 1),
		COALESCE((SELECT prize_packs FROM collectors WHERE player_id = $1), 0),
		COALESCE((SELECT packs FROM bought_packs WHERE player_id = $1), 0)`, owner).Scan(&peak, &opened, &bought)
	return max(0, bew.MilestonePacks*len(leveling.Milestones(1, peak))-opened) + max(0, bought), err
}

// A Pack is what one cost and held.
type Pack struct {
	Price money.Amount
	Cards []battle.Card
}

// OpenPack opens a pack for the actor: one that a milestone earned, or else one
// that they buy. The price that they were shown is as for Summon.
func (s *Service) OpenPack(ctx context.Context, by actor.Actor, shown *money.Amount) (Pack, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (pack Pack, err error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return pack, err
		}
		free, err := freePacks(tx, p.Player)
		if err != nil {
			return pack, err
		}
		if free > 0 {
			if err := useFreePack(tx, p.Player); err != nil {
				return pack, err
			}
		} else {
			pack.Price = bew.PackPrice
		}
		if err := CheckPrice(shown, pack.Price); err != nil {
			return pack, err
		}
		if err := p.Spend(pack.Price, ledger.Pack, ""); err != nil {
			return pack, err
		}
		pack.Cards = battle.OpenPack(bew.NewDice(tx.Roll()))
		if err := db.Insert(tx, `draws (player_id, card, at)`, pack.Cards, func(c *battle.Card) []any {
			return []any{p.Player, *c, tx.Now()}
		}, ""); err != nil {
			return pack, err
		}
		return pack, addCards(tx, p.Player, CountCards(pack.Cards...))
	})
}
