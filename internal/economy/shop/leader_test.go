package shop_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	. "github.com/placar/placar/test/apptest"
)

func (c club) auctionOf(t *testing.T, p shop.Product, lasting time.Duration) shop.Auction {
	t.Helper()
	draft := shop.AuctionDraft{Product: p.ID, Opening: 10, LeastRaise: 5, EndsAt: c.Clock.Now().Add(lasting)}
	return Must(c.Shop.StartAuction(t.Context(), c.Operator, "club", draft))(t)
}

func TestALeaderCannotGetThePrizeAnotherWay(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		gold := c.Product("club", shop.Color, "#ffcc00", shop.Offer{Price: 30})
		first, second := c.auctionOf(t, gold, time.Hour), c.auctionOf(t, gold, 2*time.Hour)
		Must(c.bid(t, c.ana, first, 10))(t)
		Must(c.bid(t, c.ana, first, 15))(t)
		Refused(t, Err(c.buy(t, c.ana, gold)), "leading_for_product")
		Refused(t, Err(c.bid(t, c.ana, second, 10)), "leading_for_product")
		front := Must(c.Shop.Storefront(t.Context(), c.ana, "club"))(t)
		Equal(t, []string{apperr.Code(front.Products[0].Obstacle), apperr.Code(front.BidObstacles[second.ID])},
			[]string{"leading_for_product", "leading_for_product"})

		Must(c.bid(t, c.bia, first, 20))(t)
		Must(c.buy(t, c.ana, gold))(t)
	})
}

func TestALeaversBidGivesWay(t *testing.T) {
	for name, leave := range map[string]func(*testing.T, club, actor.Actor) error{
		"leaving": func(t *testing.T, c club, who actor.Actor) error {
			return c.Memberships.Leave(t.Context(), who, "club")
		},
		"a ban": func(t *testing.T, c club, who actor.Actor) error {
			return Err(c.Memberships.Ban(t.Context(), c.Operator, "club", who.Player, membership.BanOptions{}))
		},
		"a deletion": func(t *testing.T, c club, who actor.Actor) error {
			return c.Deletions.Account(t.Context(), who, Password)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachClub(t, nil, func(t *testing.T, c club) {
				caio, _ := c.SignUp("Caio", "")
				c.Member("club", "Caio", community.Ordinary)
				c.Give("club", "Caio", 100)
				a := c.auction(t, time.Hour)
				Must(c.bid(t, caio, a, 90))(t)
				c.Wait(time.Hour - time.Second)
				Check(t, leave(t, c, caio))
				c.Wait(0)

				c.Wait(time.Minute) // past the first end
				Must(c.bid(t, c.bia, a, a.Opening))(t)
				c.Wait(time.Hour)
				ended := Must(c.Shop.Auction(t.Context(), c.bia, "club", a.ID))(t)
				Equal(t, []string{string(ended.Status), ended.Leader.Name}, []string{"sold", "Bia"})
			})
		})
	}
}

func TestABidBeatenAfterAHalvingSaysWhatCameBack(t *testing.T) {
	eachClub(t, func(s *currency.Settings) { s.SeasonDays, s.Halving = 1, true }, func(t *testing.T, c club) {
		a := c.auction(t, 48*time.Hour)
		Must(c.bid(t, c.ana, a, 40))(t)
		c.Wait(25 * time.Hour)
		Must(c.bid(t, c.bia, a, 45))(t)
		said := i18n.English.Say(Must(c.Inbox.List(t.Context(), c.ana, pagination.Request{}))(t).Items[0].Message())
		if !strings.Contains(said, "Of your bid of 40, 20 is back") {
			t.Error(said)
		}
	})
}
