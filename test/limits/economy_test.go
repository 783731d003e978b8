package limits

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
	. "github.com/placar/placar/test/apptest"
)

func TestTheEconomy(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Member("club", "Ana", community.Ordinary)
		s.Launch("club", nil)
		set := func(change func(*currency.Settings)) error {
			return Err(s.EconomyAdmin.Configure(db.DryRun(ctx), s.Operator, "club",
				admin.Change{Settings: func(e *currency.Settings) error {
					change(e)
					return nil
				}}))
		}
		prize := s.Product("club", shop.Emoji, "🔥", shop.Offer{Price: 1}).ID
		offer := func(change func(*shop.Offer)) error {
			return Err(s.Shop.UpdateProduct(ctx, s.Operator, "club", prize, change))
		}
		auction := func(opening, days int) (shop.Auction, error) {
			return s.Shop.StartAuction(ctx, s.Operator, "club", shop.AuctionDraft{
				Product: prize, Opening: money.Amount(opening), LeastRaise: 1, EndsAt: s.Clock.Now().AddDate(0, 0, days),
			})
		}
		adjust := func(amount int, reason string) error {
			return Err(s.EconomyAdmin.Adjust(ctx, s.Operator, "club", community.Who{Name: "Ana"}, money.Amount(amount), reason))
		}
		checkLimits(t, []limit{
			{"the currency's name", 30, tooLong, func(n int) error {
				return set(func(e *currency.Settings) { e.Currency = letters(n) })
			}},
			{"the base", 1e9, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.Rates.Base = money.Amount(n) })
			}},
			{"the pool", 1e9, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.Rates.Pool = money.Amount(n) })
			}},
			{"the daily cap", 1e9, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.Rates.DailyCap = money.Amount(n) })
			}},
			{"the streak cap, in hundredths of a percent", 10_000, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.Rates.StreakCap = n })
			}},
			{"a season", 3650, outside, func(n int) error { return set(func(e *currency.Settings) { e.SeasonDays = n }) }},
			{"rotating products", 50, outside, func(n int) error { return set(func(e *currency.Settings) { e.Rotating = n }) }},
			{"a late bid's minutes", 60, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.ExtendMinutes = n })
			}},
			{"exclusions", 1000, outside, func(n int) error {
				return set(func(e *currency.Settings) { e.ExcludedRoles = several(n, numeral) })
			}},
			{"a forecast", 52, outside, func(n int) error { return Err(s.Forecasts.Run(ctx, s.Operator, "club", n, nil)) }},
			{"a product's name", 50, tooLong, func(n int) error { return offer(func(o *shop.Offer) { o.Name = letters(n) }) }},
			{"a price", 1e12, outside, func(n int) error { return offer(func(o *shop.Offer) { o.Price = money.Amount(n) }) }},
			{"stock", 1_000_000, outside, func(n int) error { return offer(func(o *shop.Offer) { o.Stock = &n }) }},
			{"a rental", 3650, outside, func(n int) error { return offer(func(o *shop.Offer) { o.RentalDays = n }) }},
			{"an auction's days", 90, "auction_end_invalid", func(n int) error { return Err(auction(1, n)) }},
			{"an adjustment", 1e12, outside, func(n int) error { return adjust(n, "Prize") }},
			{"an adjustment", -1e12, outside, func(n int) error { return adjust(n, "Fine") }},
			{"its reason", 200, tooLong, func(n int) error { return adjust(1, letters(n)) }},
			{"an adjusted balance", 1e12, "balance_too_large", func(n int) error { return adjust(n-1, "Prize") }},
			{"a bid", 1e12, outside, func(n int) error {
				return Err(s.Shop.Bid(ctx, ana, "club", community.Who{}, Must(auction(1, 1))(t).ID, money.Amount(n), ""))
			}},
		})
	})
}

func TestHowMuchAShopHolds(t *testing.T) {
	s, ctx := counting(t), t.Context()
	s.Launch("club", nil)
	var last shop.Product
	fill(t, []limit{
		{"products", 500, "too_many_products", func(n int) error {
			p, err := s.Shop.AddProduct(ctx, s.Operator, "club", shop.Product{
				Kind: shop.Color, Value: fmt.Sprintf("#fff%03x", 0xd00+n), Offer: shop.Offer{Name: numeral(n), Price: 1},
			})
			if err == nil {
				last = p
			}
			return err
		}},
		{"auctions", 25, "too_many_auctions", func(int) error {
			return Err(s.Shop.StartAuction(ctx, s.Operator, "club",
				shop.AuctionDraft{Product: last.ID, Opening: 1, LeastRaise: 1, EndsAt: s.Clock.Now().AddDate(0, 0, 1)}))
		}},
	})
}

func TestPayments(t *testing.T) {
	s, ctx := counting(t), t.Context()
	fake := s.Stripe()
	once, _ := s.Sell()
	add := func(change func(*billing.Bundle)) error {
		b := once
		change(&b)
		return Err(s.Billing.AddBundle(db.DryRun(ctx), s.Operator, b))
	}
	checkLimits(t, []limit{
		{"a bundle's name", 50, tooLong, func(n int) error { return add(func(b *billing.Bundle) { b.Name = letters(n) }) }},
		{"its rewbs", 10_000_000, outside, func(n int) error { return add(func(b *billing.Bundle) { b.Rewbs = money.Amount(n) }) }},
		{"its packs", 100, outside, func(n int) error { return add(func(b *billing.Bundle) { b.Packs = n }) }},
		{"its price", 99_999_999, "price_out_of_range", func(n int) error {
			return add(func(b *billing.Bundle) { b.Price = price.Amount(n) })
		}},
	})
	var bundles []billing.Bundle
	ana := s.Player("Ana")
	fill(t, []limit{
		{"bundles after the first two", 20 - 2, "too_many_bundles", func(int) error {
			b, err := s.Billing.AddBundle(ctx, s.Operator, once)
			bundles = append(bundles, b)
			return err
		}},
		{"unpaid orders", 5, "too_many_unpaid", func(n int) error {
			o, err := s.Billing.Checkout(ctx, ana, bundles[n].ID, i18n.English)
			if err != nil {
				return err
			}
			fake.Session(o.URL).Delay() // a checkout that is merely open would be closed to make room
			return s.Billing.Reconcile(ctx, o.ID)
		}},
	})
}

func TestRewbs(t *testing.T) {
	s, ctx := counting(t), t.Context()
	traders := s.Traders(several(12, func(n int) string { return fmt.Sprint("Trader", n) })...)
	ana := traders[11]
	bews := several(11, func(int) bew.ID { return s.Summon(ana) })
	cards := slices.Repeat(s.Pack(ana)[:1], 51)
	s.Deal(ana, cards...)
	s.Grant(ana, money.Max)
	offer := func(lot market.Offer) error {
		return Err(s.Market.Offer(db.DryRun(ctx), ana, "Trader1", market.Exchange{Give: lot}))
	}
	checkLimits(t, []limit{
		{"a bew's name", 20, tooLong, func(n int) error { return Err(s.Collections.Rename(ctx, ana, bews[0], letters(n))) }},
		{"a team", 4, "team_size", func(n int) error {
			return Err(s.Collections.SetTeam(ctx, ana, battle.TeamOf(bews[:n]...)))
		}},
		{"a trade's bews", 10, outside, func(n int) error { return offer(market.Offer{Bews: bews[:n]}) }},
		{"its cards", 50, outside, func(n int) error { return offer(market.Offer{Cards: cards[:n]}) }},
		{"its rewbs", 1e12, outside, func(n int) error { return offer(market.Offer{Rewbs: money.Amount(n)}) }},
		{"a price", 1e12, outside, func(n int) error { return Err(s.Market.List(db.DryRun(ctx), ana, bews[10], money.Amount(n))) }},
		{"a gift", 1e12, outside, func(n int) error { return Err(s.Market.Send(db.DryRun(ctx), ana, "Trader1", money.Amount(n))) }},
		{"a balance", 1e15, "balance_too_large", func(n int) error {
			return db.Do(db.DryRun(ctx), s.DB, func(tx *db.Tx) error {
				p, err := wallet.Authorize(tx, ana)
				had, unread := wallet.Balance(tx, ana.Player)
				if err := cmp.Or(err, unread); err != nil {
					return err
				}
				return p.Earn(money.Amount(n)-had, ledger.Adjustment, "")
			})
		}},
		{"a minigame's moves", 400, outside, func(n int) error {
			return Err(minigame.Snack.Course(1).Score(several(n, func(n int) minigame.Move {
				return minigame.Move{At: n * 40}
			}), time.Minute))
		}},
		{"a table's seats", 8, outside, func(n int) error { return Err(s.Tables.Open(ctx, ana, casual.Options{Seats: n})) }},
		{"its fewest", -4, outside, func(n int) error { return Err(s.Tables.Open(ctx, ana, casual.Options{Seats: 8 + n})) }},
	})
	s.Summon(traders[0])
	fill(t, []limit{
		{"challenges", 10, "too_many_challenges", func(n int) error {
			return Err(s.Duels.Challenge(ctx, ana, fmt.Sprint("Trader", n), false))
		}},
		{"trades", 10, "too_many_trades", func(n int) error {
			return Err(s.Market.Offer(ctx, ana, fmt.Sprint("Trader", n), market.Exchange{Give: market.Offer{Rewbs: 1}}))
		}},
		{"duels", 200, "too_many_duels", func(int) error { return Err(s.Duels.Practice(ctx, ana, "Trader1")) }},
	})
	s.RequireSound()
}
