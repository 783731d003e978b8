package market

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
)

// The limits of trades.
const (
	MaxTrades     = 10 // that one player has started and are open
	MaxTradeBews  = 10 // on a side
	MaxTradeCards = 50 // on a side
)

// A Trade is an offer between two players. Either can change both sides of it,
// and it ends when one of its bews is no longer there to be traded.
type Trade struct {
	ID id.Trade
	// Version rises with every change. A confirmation names it.
	Version int
	Sides   [2]Side
	Expires time.Time
	// Done is set by the confirmation that made the swap, after which the trade is gone.
	Done bool
	// Obstacle is why its reader could not confirm it now, or nil. Only Trades fills it in.
	Obstacle *apperr.Error
}

// A Side is what one player gives.
type Side struct {
	Player   id.Player
	Nickname string
	Bews     []collection.Bew
	Extras
	Confirmed bool
}

// Extras are what a side gives besides bews.
type Extras struct {
	Cards collection.Hand `json:"cards,omitempty"`
	Rewbs money.Amount    `json:"rewbs,omitempty"`
}

// SideOf is the index of a player's side.
func (t Trade) SideOf(player id.Player) int {
	return slices.IndexFunc(t.Sides[:], func(s Side) bool { return s.Player == player })
}

// SeenBy gives a player's own side, and the other.
func (t Trade) SeenBy(player id.Player) (own, other Side) {
	if t.Sides[1].Player == player {
		return t.Sides[1], t.Sides[0]
	}
	return t.Sides[0], t.Sides[1]
}

// AsOffer is the side as it would be offered.
func (s Side) AsOffer() Offer {
	lot := Offer{Cards: s.Cards.Copies(), Rewbs: s.Rewbs}
	for _, b := range s.Bews {
		lot.Bews = append(lot.Bews, b.ID)
	}
	return lot
}

// trades reads a player's open trades, or only the one that is named.
func trades(tx *db.Tx, of id.Player, only id.Trade) (found []Trade, err error) {
	type row struct {
		Trade
		confirmed [2]int
	}
	rows, err := db.All(tx, func(r *row) []any {
		a, b := &r.Sides[0], &r.Sides[1]
		return []any{
			&r.ID, &r.Version, &r.Expires, &r.confirmed[0], &r.confirmed[1],
			&a.Player, &a.Nickname, db.JSON(&a.Extras), &b.Player, &b.Nickname, db.JSON(&b.Extras),
		}
	}, `SELECT t.id, t.revision, t.expires_at, t.first_confirmed, t.second_confirmed,
			a.id, a.nickname, t.first_goods, b.id, b.nickname, t.second_goods
		FROM trades t JOIN players a ON a.id = t.first_id JOIN players b ON b.id = t.second_id
		WHERE (t.first_id = $1 OR t.second_id = $1) AND CAST($2 AS BIGINT) IN (0, t.id) AND t.expires_at > $3
		AND NOT a.suspended AND NOT b.suspended
			AND `+offer.Intact+`
		ORDER BY t.id DESC LIMIT $4`, of, only, tx.Now(), pagination.MaxLimit)
	for _, r := range rows {
		bews, err := collection.Select(tx, `WHERE b.id IN (SELECT bew_id FROM trade_bews WHERE trade_id = $1) ORDER BY b.id`, r.ID)
		if err != nil {
			return nil, err
		}
		for i := range r.Sides {
			side := &r.Sides[i]
			side.Confirmed = r.confirmed[i] == r.Version
			side.Bews = slices.DeleteFunc(slices.Clone(bews), func(b collection.Bew) bool { return b.Owner != side.Player })
		}
		found = append(found, r.Trade)
	}
	return found, err
}

func trade(tx *db.Tx, by actor.Actor, which id.Trade) (Trade, error) {
	if err := wallet.RequirePlayer(tx, by); err != nil {
		return Trade{}, err
	}
	found, err := trades(tx, by.Player, cmp.Or(which, -1))
	if err != nil || len(found) == 0 {
		return Trade{}, cmp.Or(err, error(apperr.NotFound("trade_unknown")))
	}
	return found[0], nil
}

// lockTrade reads one of the actor's trades with both of its players locked.
func lockTrade(tx *db.Tx, by actor.Actor, which id.Trade) (Trade, error) {
	t, err := trade(tx, by, which)
	if err != nil {
		return t, err
	}
	if _, err := collection.Authorize(tx, by, t.Sides[0].Player, t.Sides[1].Player); err != nil {
		return t, err
	}
	return trade(tx, by, which)
}

// Trades lists the actor's open trades, the latest first.
func (s *Service) Trades(ctx context.Context, by actor.Actor) ([]Trade, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Trade, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		open, err := trades(tx, by.Player, 0)
		if err != nil {
			return nil, err
		}
		for i, t := range open {
			obstacle := requireOpen(tx)
			if obstacle == nil {
				obstacle = t.validate(tx)
			}
			if open[i].Obstacle, err = apperr.Split(obstacle); err != nil {
				return nil, err
			}
		}
		return open, nil
	})
}

// Trade reads one of the actor's open trades.
func (s *Service) Trade(ctx context.Context, by actor.Actor, which id.Trade) (Trade, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Trade, error) { return trade(tx, by, which) })
}

// Cancel ends one of the actor's trades, whoever started it.
func (s *Service) Cancel(ctx context.Context, by actor.Actor, which id.Trade) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		t, err := lockTrade(tx, by, which)
		if err != nil {
			return err
		}
		return t.end(tx, by, notification.TradeCancelled)
	})
}

func (t Trade) end(tx *db.Tx, by actor.Actor, how notification.Kind) error {
	if err := offer.DeleteTrade(tx, t.ID); err != nil {
		return err
	}
	return t.notify(tx, by, how)
}

func (t Trade) notify(tx *db.Tx, by actor.Actor, kind notification.Kind) error {
	return notification.Send(tx, notification.Event{Kind: kind, Other: by.Player}, by.Player, t.Sides[0].Player, t.Sides[1].Player)
}

// Confirm agrees to the version of a trade that the actor has seen. The second
// confirmation of a version makes the swap.
func (s *Service) Confirm(ctx context.Context, by actor.Actor, which id.Trade, version int) (Trade, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Trade, error) {
		t, err := lockTrade(tx, by, which)
		if err != nil {
			return t, err
		}
		if err := admit(tx, by); err != nil {
			return t, err
		}
		if version != t.Version {
			return t, apperr.Conflict("trade_changed")
		}
		if err := t.validate(tx); err != nil {
			return t, err
		}
		own := t.SideOf(by.Player)
		again := t.Sides[own].Confirmed
		t.Sides[own].Confirmed = true
		if t.Done = t.Sides[1-own].Confirmed; t.Done {
			// Ended first, so that its bews leave only the other trades.
			if err := t.end(tx, by, notification.TradeDone); err != nil {
				return t, err
			}
			return t, t.swap(tx, by)
		}
		if !again {
			err = t.notify(tx, by, notification.TradeOffered)
		}
		if err != nil {
			return t, err
		}
		return t, offer.ConfirmTrade(tx, t.ID, own, version)
	})
}

// validate refuses a trade that could not be carried out now.
func (t Trade) validate(tx *db.Tx) error {
	empty := true
	for i, side := range t.Sides {
		hand, err := collection.HandOf(tx, side.Player)
		if err != nil {
			return err
		}
		balance, err := wallet.Balance(tx, side.Player)
		if err != nil {
			return err
		}
		if err := requireEstablished(tx, side.Player); err != nil {
			return err
		}
		if err := collection.RequireSpace(tx, side.Player, len(t.Sides[1-i].Bews)-len(side.Bews)); err != nil {
			return err
		}
		if lacking, ok := apperr.From(hand.Require(side.Cards)); ok {
			return apperr.Conflict("trade_lacks_card").With("Name", side.Nickname).Nest("Reason", lacking.Message)
		}
		if side.Rewbs > max(balance, 0) {
			return apperr.Conflict("trade_lacks_rewbs").With("Name", side.Nickname).
				Int("Amount", int(side.Rewbs)).Int("Balance", int(balance))
		}
		empty = empty && len(side.Bews) == 0 && len(side.Cards) == 0 && side.Rewbs == 0
	}
	if empty {
		return apperr.Invalid("trade_empty")
	}
	return nil
}

func (t Trade) swap(tx *db.Tx, by actor.Actor) error {
	for i, side := range t.Sides {
		to := t.Sides[1-i].Player
		p, err := wallet.Open(tx, by, side.Player)
		if err != nil {
			return err
		}
		for _, b := range side.Bews {
			if err := offer.Withdraw(tx, b.ID, b.Name, offer.Traded); err != nil {
				return err
			}
			if err := collection.Give(tx, b.ID, to); err != nil {
				return err
			}
		}
		if err := collection.GiveCards(tx, side.Player, to, side.Cards); err != nil {
			return err
		}
		if err := p.Pay(to, side.Rewbs, ledger.Trade, ""); err != nil {
			return err
		}
	}
	for i, side := range t.Sides {
		if err := collection.FillTeam(tx, side.Player, t.Sides[1-i].AsOffer().Bews...); err != nil {
			return err
		}
	}
	return nil
}
