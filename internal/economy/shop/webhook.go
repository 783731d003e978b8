package shop

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/money"
)

// These are the data of webhooks' events, which other sites rely on.
type (
	productEvent struct {
		ID    id.Product `json:"id"`
		Kind  Kind       `json:"kind"`
		Name  string     `json:"name"`
		Value string     `json:"value"`
	}
	purchaseEvent struct {
		webhook.Person
		Item    id.Item      `json:"item_id"`
		Product productEvent `json:"product"`
		Price   money.Amount `json:"price"`
		EndsAt  time.Time    `json:"ends_at,omitzero"`
	}
	auctionEvent struct {
		ID      id.Auction      `json:"id"`
		Status  string          `json:"status"`
		Product productEvent    `json:"product"`
		Winner  *webhook.Person `json:"winner,omitempty"`
		Bid     money.Amount    `json:"bid,omitempty"`
	}
)

func (p Product) event() productEvent { return productEvent{p.ID, p.Kind, p.Name, p.Value} }

func (co *Checkout) sendPurchaseWebhook(buyer community.Person, i Item, price money.Amount) error {
	return webhook.Send(co.Tx, co.Access.Community, webhook.PurchaseMade, func() (purchaseEvent, error) {
		return purchaseEvent{webhook.PersonOf(buyer), i.ID, i.Product.event(), price, i.EndsAt}, nil
	})
}

func (co *Checkout) sendAuctionWebhook(a Auction) error {
	return webhook.Send(co.Tx, co.Access.Community, webhook.AuctionEnded, func() (auctionEvent, error) {
		data := auctionEvent{ID: a.ID, Status: string(a.Status), Product: a.Prize.event()}
		if a.Status == Sold {
			data.Winner, data.Bid = new(webhook.PersonOf(a.Leader)), a.Bid
		}
		return data, nil
	})
}
