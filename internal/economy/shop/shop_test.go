package shop_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/cosmetic"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

type amounts = []money.Amount

// A club has a launched economy, and two members with 100 each.
type club struct {
	*Site
	ana, bia actor.Actor
}

func eachClub(t *testing.T, change func(*currency.Settings), test func(*testing.T, club)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		s.Launch("club", change)
		c := club{s, s.Member("club", "Ana", community.Ordinary), s.Member("club", "Bia", community.Ordinary)}
		s.Give("club", "Ana", 100)
		s.Give("club", "Bia", 100)
		test(t, c)
	})
}

func (c club) buy(t *testing.T, by actor.Actor, p shop.Product) (shop.Purchase, error) {
	t.Helper()
	return c.Shop.Buy(t.Context(), by, "club", community.Who{}, p.ID, p.Price, "")
}

func (c club) bid(t *testing.T, by actor.Actor, a shop.Auction, amount money.Amount) (shop.Auction, error) {
	t.Helper()
	return c.Shop.Bid(t.Context(), by, "club", community.Who{}, a.ID, amount, "")
}

func (c club) auction(t *testing.T, lasting time.Duration) shop.Auction {
	t.Helper()
	prize := c.Product("club", shop.Emoji, "👑", shop.Offer{Price: 1, Listing: shop.AuctionOnly})
	return Must(c.Shop.StartAuction(t.Context(), c.Operator, "club",
		shop.AuctionDraft{Product: prize.ID, Opening: 10, LeastRaise: 5, EndsAt: c.Clock.Now().Add(lasting)}))(t)
}

func (c club) look(t *testing.T, name string) cosmetic.Look {
	t.Helper()
	return Must(c.Communities.Member(t.Context(), c.Operator, "club", community.Who{Name: name}))(t).Look
}

func (c club) lastNotice(t *testing.T, who actor.Actor) notification.Kind {
	t.Helper()
	return Must(c.Inbox.List(t.Context(), who, pagination.Request{}))(t).Items[0].Kind
}

func TestWhatIsBoughtShowsOnTheBoards(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		ref := c.Board("club/ladder", standing.Elo, board.Settings{})
		drawn := c.Record(ref, "Ana > Bia").Board.Version
		fire := Must(c.buy(t, c.ana, c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 10})))(t).Item
		Must(c.buy(t, c.ana, c.Product("club", shop.Emoji, "🚀", shop.Offer{Price: 10})))(t)
		gold := c.Product("club", shop.Color, "#FC0", shop.Offer{Price: 10})
		bought := Must(c.buy(t, c.ana, gold))(t)
		Equal(t, c.Standings(ref)[0].Player.Look, cosmetic.Look{Emoji: "🚀", Color: "#ffcc00"})
		Equal(t, Must(c.Boards.Get(t.Context(), c.ana, ref, community.See))(t).Version > drawn, true)

		Must(c.Shop.Wear(t.Context(), c.ana, "club", community.Who{}, fire.ID, true))(t)
		Refused(t, Err(c.Shop.Wear(t.Context(), c.bia, "club", community.Who{}, fire.ID, false)), "item_unknown")
		Must(c.Shop.UpdateProduct(t.Context(), c.Operator, "club", gold.ID, func(o *shop.Offer) { o.Listing = shop.Retired }))(t)
		Refused(t, Err(c.buy(t, c.bia, gold)), "not_on_sale")
		Equal(t, c.look(t, "Ana"), cosmetic.Look{Emoji: "🔥", Color: "#ffcc00"})

		Must(c.Shop.Revoke(t.Context(), c.Operator, "club", bought.Item.ID, true))(t)
		Refused(t, Err(c.Shop.Revoke(t.Context(), c.Operator, "club", bought.Item.ID, true)), "item_unknown")
		Equal(t, c.look(t, "Ana"), cosmetic.Look{Emoji: "🔥"})
		Equal(t, c.Balances("club", "Ana"), amounts{bought.Wallet.Balance + 10})
	})
}

func TestBadInputTouchesNoBalance(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		ctx, own, asAdmin := t.Context(), community.Who{}, c.Member("club", "Boss", community.Admin)
		fire, a := c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 10}), c.auction(t, time.Hour)
		add := func(kind shop.Kind, value string, offer shop.Offer) error {
			offer.Name = "Thing"
			return Err(c.Shop.AddProduct(ctx, asAdmin, "club", shop.Product{Kind: kind, Value: value, Offer: offer}))
		}
		adjust := func(amount money.Amount) error {
			return Err(c.EconomyAdmin.Adjust(ctx, asAdmin, "club", community.Who{Name: "Ana"}, amount, "Because"))
		}
		for code, errs := range map[string][]error{
			"out_of_range": {
				add(shop.Emoji, "🔥", shop.Offer{}), add(shop.Emoji, "🔥",
					shop.Offer{Price: -1}), add(shop.Emoji, "🔥", shop.Offer{Price: money.Max + 1}),
				add(shop.Emoji, "🔥", shop.Offer{Price: 1, Stock: new(-1)}), adjust(0), adjust(math.MinInt64), adjust(money.Max + 1),
				Err(c.bid(t, c.ana, a, -10)), Err(c.Shop.Buy(ctx, c.ana, "club", own, fire.ID, 0, "")),
			},
			"balance_too_large": {adjust(money.Max)},
			"balance_too_low":   {adjust(-101), Err(c.bid(t, c.ana, a, 101))},
			"emoji_invalid":     {add(shop.Emoji, "fire", shop.Offer{Price: 1})},
			"color_unreadable":  {add(shop.Color, "#000", shop.Offer{Price: 1})},
			"price_changed":     {Err(c.Shop.Buy(ctx, c.ana, "club", own, fire.ID, 9, ""))},
			"bid_too_low":       {Err(c.bid(t, c.ana, a, 9))},
			"wallet_not_yours":  {Err(c.Shop.Buy(ctx, asAdmin, "club", community.Who{Name: "Ana"}, fire.ID, 10, ""))},
			"role_needs_server": {Err(c.buy(t, c.ana, c.Product("club", shop.Role, "42", shop.Offer{Price: 1})))},
			"beta_not_accepted": {Err(c.EconomyAdmin.Configure(ctx, c.Operator,
				c.Community("other"), admin.Change{Enabled: new(true)}))},
			"product_unknown": {Err(c.buy(t, c.ana, c.Product("other", shop.Emoji, "🔥", shop.Offer{Price: 1})))},
		} {
			for _, err := range errs {
				Refused(t, err, code)
			}
		}
		Equal(t, c.Balances("club", "Ana"), amounts{100})
	})
}

func TestTwentyPurchasesAtOnceSellOne(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		servers := []*Site{c.Site, Open(t, c.Location, c.Clock)}
		race := func(code string, buyer func(n int) (actor.Actor, shop.Product)) {
			codes := make([]string, 20)
			var buyers sync.WaitGroup
			for n := range codes {
				by, p := buyer(n)
				buyers.Go(func() {
					codes[n] = apperr.Code(Err(servers[n%2].Shop.Buy(t.Context(), by, "club", community.Who{}, p.ID, p.Price, "")))
				})
			}
			buyers.Wait()
			Equal(t, slices.Sorted(slices.Values(codes)), append([]string{""}, slices.Repeat([]string{code}, 19)...))
		}
		var products []shop.Product
		var members []actor.Actor
		for n := range 20 {
			name := fmt.Sprint("buyer", n)
			products, members = append(products, c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 100})), append(members,
				c.Member("club", name, community.Ordinary))
			c.Give("club", name, 1)
		}
		race("balance_too_low", func(n int) (actor.Actor, shop.Product) { return c.ana, products[n] })
		last := c.Product("club", shop.Emoji, "🚀", shop.Offer{Price: 1, Stock: new(1)})
		race("sold_out", func(n int) (actor.Actor, shop.Product) { return members[n], last })
	})
}

func TestARenewedRentalHasOneDeadline(t *testing.T) {
	const day = 24 * time.Hour
	eachClub(t, nil, func(t *testing.T, c club) {
		fire := c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 10, RentalDays: 7, PerMember: 2})
		Must(c.buy(t, c.ana, fire))(t)
		c.Wait(6 * day)
		Must(c.buy(t, c.ana, fire))(t)
		Refused(t, Err(c.buy(t, c.ana, fire)), "purchase_limit")
		c.Wait(8*day - time.Second)
		Equal(t, c.look(t, "Ana").Emoji, "🔥")
		c.Wait(time.Second)
		Equal(t, c.look(t, "Ana").Emoji, "")
	})
}

func TestOnlyAnAcceptedLateBidExtendsAnAuction(t *testing.T) {
	eachClub(t, func(e *currency.Settings) { e.PrestigeMinimum = 10 }, func(t *testing.T, c club) {
		a := c.auction(t, time.Hour)
		Must(c.bid(t, c.ana, a, 10))(t)
		Equal(t, Must(c.bid(t, c.ana, a, 30))(t).EndsAt, a.EndsAt)
		Equal(t, c.Balances("club", "Ana"), amounts{70})
		Refused(t, Err(c.Shop.Prestige(t.Context(), c.ana, "club", community.Who{}, 0)), "prestige_while_leading")

		c.Wait(59 * time.Minute)
		Must(c.bid(t, c.bia, a, 35))(t)
		Equal(t, c.lastNotice(t, c.ana), notification.Outbid)
		c.Wait(90 * time.Second)
		Refused(t, Err(c.bid(t, c.ana, a, 39)), "bid_too_low")
		c.Clock.Advance(30 * time.Second)
		Refused(t, Err(c.bid(t, c.ana, a, 90)), "auction_over")
		c.Wait(0)
		Equal(t, c.Balances("club", "Ana", "Bia"), amounts{100, 65})
		Equal(t, []string{c.look(t, "Bia").Emoji, string(c.lastNotice(t, c.bia))}, []string{"👑", string(notification.AuctionWon)})

		Refused(t, Err(c.Shop.Prestige(t.Context(), c.ana, "club", community.Who{}, 70)), "balance_changed")
		w := Must(c.Shop.Prestige(t.Context(), c.ana, "club", community.Who{}, 100))(t)
		Equal(t, []int{int(w.Balance), w.Player.Prestige}, []int{0, 1})
	})
}

func TestABidComesBackOnAPauseOrAPrizeThatCannotBeDelivered(t *testing.T) {
	eachClub(t, nil, func(t *testing.T, c club) {
		Must(c.bid(t, c.ana, c.auction(t, time.Hour), 40))(t)
		Must(c.bid(t, c.bia, c.auction(t, 2*time.Hour), 40))(t)
		Check(t, c.Memberships.Leave(t.Context(), c.ana, "club"))
		c.Wait(time.Hour)
		Must(c.EconomyAdmin.Configure(t.Context(), c.Operator, "club", admin.Change{Enabled: new(false)}))(t)
		Equal(t, c.Balances("club", "Ana", "Bia"), amounts{100, 100})
		Refused(t, Err(c.buy(t, c.bia, c.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 1}))), "economy_paused")
	})
}

func TestWhatEndedWhileTheServerWasDownIsHandledOnce(t *testing.T) {
	const day = 24 * time.Hour
	eachClub(t, func(e *currency.Settings) { e.SeasonDays, e.Halving = 30, true }, func(t *testing.T, c club) {
		Must(c.buy(t, c.ana, c.Product("club", shop.Color, "#ffcc00", shop.Offer{Price: 9, RentalDays: 25})))(t)
		Must(c.bid(t, c.ana, c.auction(t, 26*day), 20))(t)
		held := c.auction(t, 60*day)
		Must(c.bid(t, c.bia, held, 41))(t)
		c.Wait(23 * day)
		Equal(t, c.lastNotice(t, c.bia), notification.HalvingComing)

		c.Clock.Advance(20 * day)
		for range 2 {
			Open(t, c.Location, c.Clock).Wait(0)
			Equal(t, c.Balances("club", "Ana", "Bia"), amounts{35, 29})
			Equal(t, c.look(t, "Ana"), cosmetic.Look{Emoji: "👑"})
			Equal(t, Must(c.Economy.Get(t.Context(), c.ana, "club"))(t).Season, 2)
		}
		Must(c.Shop.CancelAuction(t.Context(), c.Operator, "club", held.ID))(t)
		Equal(t, c.Balances("club", "Bia"), amounts{29 + 20})
	})
}

func TestRotatingStockIsTheSameForAllAndTurnsOver(t *testing.T) {
	eachClub(t, func(e *currency.Settings) { e.Rotating, e.Rotation = 2, currency.Weekly }, func(t *testing.T, c club) {
		for _, p := range Must(c.Shop.AddStarterKit(t.Context(), c.Operator, "club"))(t) {
			Must(c.Shop.UpdateProduct(t.Context(), c.Operator, "club", p.ID, func(o *shop.Offer) { o.Listing = shop.Rotating }))(t)
		}
		Equal(t, Must(c.Shop.AddStarterKit(t.Context(), c.Operator, "club"))(t), nil)
		shown := func(by actor.Actor) string {
			front := Must(c.Shop.Storefront(t.Context(), by, "club"))(t)
			Equal(t, len(front.Products), 2)
			Equal(t, front.RotatesAt.Weekday(), time.Monday)
			return front.Products[0].Name + front.Products[1].Name
		}
		monday := shown(c.ana)
		c.Wait(6 * 24 * time.Hour)
		Equal(t, shown(actor.Actor{}), monday)
		c.Wait(24 * time.Hour)
		Equal(t, shown(c.ana) == monday, false)
	})
}
