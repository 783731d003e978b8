package market

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// Exchange are a trade as one of its players sees it.
type Exchange struct{ Give, Get Offer }

// An Offer is one side of Terms. A card is named once for each copy.
type Offer struct {
	Bews  []bew.ID
	Cards []battle.Card
	Rewbs money.Amount
}

// Offer starts a trade with a player, already confirmed by the actor.
func (s *Service) Offer(ctx context.Context, by actor.Actor, nickname string, terms Exchange) (Trade, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (t Trade, err error) {
		other, err := partner(tx, by, nickname)
		if err != nil {
			return t, err
		}
		if _, err := authorize(tx, by, other.ID); err != nil {
			return t, err
		}
		if open, err := offer.CountOpenTrades(tx, by.Player); err != nil || open >= MaxTrades {
			return t, cmp.Or(err, error(apperr.Conflict("too_many_trades").Int("Limit", MaxTrades)))
		}
		t.Sides = [2]Side{{Player: by.Player}, {Player: other.ID}}
		if t.ID, err = offer.StartTrade(tx, by.Player, other.ID); err != nil {
			return t, err
		}
		return t.revise(tx, by, terms)
	})
}

// Change replaces the terms of one of the actor's trades. The other player's
// confirmation is cleared, and the actor's is of the new terms.
func (s *Service) Change(ctx context.Context, by actor.Actor, which id.Trade, terms Exchange) (Trade, error) {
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

func (t Trade) revise(tx *db.Tx, by actor.Actor, terms Exchange) (Trade, error) {
	own := t.SideOf(by.Player)
	var extras [2]Extras
	for i, lot := range []Offer{terms.Give, terms.Get} {
		side := own ^ i
		if err := lot.check(tx, t.Sides[side].Player, []string{"give.", "get."}[i]); err != nil {
			return t, err
		}
		extras[side] = Extras{collection.CountCards(lot.Cards...), lot.Rewbs}
	}
	if err := offer.ReviseTrade(tx, t.ID, t.Version+1, slices.Concat(terms.Give.Bews, terms.Get.Bews), extras); err != nil {
		return t, err
	}
	if err := offer.ConfirmTrade(tx, t.ID, own, t.Version+1); err != nil {
		return t, err
	}
	revised, err := trade(tx, by, t.ID)
	if err != nil {
		return t, err
	}
	if err := revised.validate(tx); err != nil {
		return revised, err
	}
	return revised, revised.notify(tx, by, notification.TradeOffered)
}

// check refuses what its owner cannot offer.
func (l Offer) check(tx *db.Tx, owner id.Player, field string) error {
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
	}
	return nil
}
