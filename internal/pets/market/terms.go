package market

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// Terms are a trade as one of its players sees it.
type Terms struct{ Give, Get Offer }

// An Offer is one side of Terms. A card is named once for each copy.
type Offer struct {
	Bews  []bew.ID
	Cards []battle.Card
	Rewbs money.Amount
}

// Offer starts a trade with a player, already confirmed by the actor.
func (s *Service) Offer(ctx context.Context, by actor.Actor, nickname string, terms Terms) (Trade, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (t Trade, err error) {
		other, err := partner(tx, by, nickname)
		if err != nil {
			return t, err
		}
		if _, err := enter(tx, by, other.ID); err != nil {
			return t, err
		}
		var open int
		if err := tx.Exec(`DELETE FROM trades AS t WHERE first_id = $1 AND (expires_at <= $2 OR NOT `+collection.Intact+`)`,
			by.Player, tx.Now()); err != nil {
			return t, cmp.Or(err, error(apperr.Conflict("too_many_trades").Int("Limit", MaxTrades)))
		}
		if err := tx.Row(`SELECT COUNT(*) FROM trades WHERE first_id = $1`, by.Player).Scan(&open); err != nil ||
			open >= MaxTrades {
			return t, cmp.Or(err, error(apperr.Conflict("too_many_trades").Int("Limit", MaxTrades)))
		}
		t.Sides = [2]Side{{Player: by.Player}, {Player: other.ID}}
		err = tx.Row(`
			INSERT INTO trades (first_id, second_id, revision, bews, first_goods, second_goods, first_confirmed, second_confirmed, expires_at)
			VALUES ($1, $2, 0, 0, '{}', '{}', 0, 0, 0) RETURNING id`, by.Player, other.ID).Scan(&t.ID)
		if err != nil {
			return t, err
		}
		return t.revise(tx, by, terms)
	})
}

// Change replaces the terms of one of the actor's trades. The other player's
// confirmation is cleared, and the actor's is of the new terms.
func (s *Service) Change(ctx context.Context, by actor.Actor, which id.Trade, terms Terms) (Trade, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Trade, error) {
		t, err := lockTrade(tx, by, which)
		if err != nil {
			return t, err
		}
		if err := admit(tx, by); err != nil {
			return t, err
		}
		return t.revise(tx, by, terms)
	})
}

func (t Trade) revise(tx *db.Tx, by actor.Actor, terms Terms) (Trade, error) {
	own := t.SideOf(by.Player)
	var goods [2]Goods
	var confirmed [2]int
	confirmed[own] = t.Version + 1
	err := tx.Exec(`DELETE FROM trade_bews WHERE trade_id = $1`, t.ID)
	for i, lot := range []Offer{terms.Give, terms.Get} {
		side := own ^ i
		if err != nil {
			return t, err
		}
		if err := lot.offer(tx, t.ID, t.Sides[side].Player, []string{"give.", "get."}[i]); err != nil {
			return t, err
		}
		goods[side] = Goods{collection.Tally(lot.Cards...), lot.Rewbs}
	}
	err = tx.Exec(`
		UPDATE trades SET revision = $2, bews = $3, first_goods = $4, second_goods = $5, first_confirmed = $6, second_confirmed = $7, expires_at = $8
		WHERE id = $1`, t.ID, t.Version+1, len(terms.Give.Bews)+len(terms.Get.Bews), db.JSON(&goods[0]), db.JSON(&goods[1]),
		confirmed[0], confirmed[1], tx.Now().Add(bew.OfferLifetime))
	revised, unread := trade(tx, by, t.ID)
	if err := cmp.Or(err, unread); err != nil {
		return t, err
	}
	if err := revised.validate(tx); err != nil {
		return revised, err
	}
	return revised, revised.tell(tx, by, notification.TradeOffered)
}

// offer checks a lot, and puts its bews in a trade.
func (l Offer) offer(tx *db.Tx, trade id.Trade, owner id.Player, field string) error {
	err := cmp.Or(
		apperr.CheckRange(field+"bews", len(l.Bews), 0, MaxTradeBews),
		apperr.CheckRange(field+"cards", len(l.Cards), 0, MaxTradeCards),
		apperr.CheckRange(field+"rewbs", int(l.Rewbs), 0, int(money.Max)))
	if err != nil {
		return err
	}
	for _, card := range l.Cards {
		if _, err := battle.FindCard(string(card)); err != nil {
			return apperr.At(field+"cards", err)
		}
	}
	for i, which := range l.Bews {
		b, err := collection.Owned(tx, owner, which)
		if err == nil && slices.Contains(l.Bews[:i], which) {
			err = collection.ErrTwice.With("Name", b.Name)
		}
		if err := cmp.Or(err, b.RequireUnlisted()); err != nil {
			return apperr.At(field+"bews", err)
		}
		if err := tx.Exec(`INSERT INTO trade_bews (trade_id, bew_id) VALUES ($1, $2)`, trade, which.String()); err != nil {
			return err
		}
	}
	return nil
}
