package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

func (s *server) economyRoutes(a area) {
	const path = communityPath + "/economy"
	read(a, route{"GET " + path, "getEconomy", "Read an economy's settings", actor.Read, http.StatusOK}, s.getEconomy)
	write(a, route{"PATCH " + path, "changeEconomy", "Launch, pause or configure an economy", actor.Economy, http.StatusOK},
		s.changeEconomy)
	read(a, route{
		"GET " + path + "/forecast", "forecastEconomy",
		"Replay the last weeks under other payout numbers", actor.Economy, http.StatusOK,
	}, s.forecast)
	read(a, route{
		"GET " + path + "/health", "getEconomyHealth",
		"Read supply, earning and spending by week, and who earns most from whom", actor.Economy, http.StatusOK,
	}, s.health)
}

// Terms mirrors payout.Terms, field for field.
type Terms struct {
	Base      money.Amount `json:"base" required:"false" doc:"Paid for every seat."`
	Pool      money.Amount `json:"pool" required:"false" doc:"Shared out by outcome and upset, or by position."`
	DailyCap  money.Amount `json:"daily_cap" required:"false" doc:"The most that a member earns in a calendar day."`
	StreakCap int          `json:"streak_cap" required:"false" doc:"The largest streak bonus, in basis points."`
}

// EconomySettings is what can be changed of an economy.
type EconomySettings struct {
	Enabled  bool        `json:"enabled" required:"false" doc:"False until the launch, and during a pause."`
	Currency string      `json:"currency" required:"false" doc:"The currency's name, in the plural."`
	Pace     payout.Pace `json:"pace" required:"false" enum:"casual,competitive,grind,custom" doc:"Sets the four payout numbers, except any that are sent in the same request."`
	Terms
	RequiredRoles   []string        `json:"required_roles" required:"false" doc:"If there are any, a member earns only with one of them."`
	ExcludedRoles   []string        `json:"excluded_roles" required:"false" doc:"Roles that earn nothing."`
	ExcludedMembers []id.Player     `json:"excluded_members" required:"false" doc:"The player_id of each member who earns nothing; shown only to admins."`
	ExcludedBoards  []id.Board      `json:"excluded_boards" required:"false" doc:"The id of each board that pays nothing."`
	ShopButton      bool            `json:"shop_button" required:"false" doc:"Whether a Shop button is shown beneath each board."`
	LogChannel      string          `json:"log_channel" required:"false" doc:"The id of the Discord channel for adjustments; shown only to admins."`
	SeasonDays      int             `json:"season_days" required:"false" doc:"The length of a currency season; 0 for none. A change restarts the season."`
	Halving         bool            `json:"halving" required:"false" doc:"Whether a season's end halves every positive balance."`
	PrestigeMinimum money.Amount    `json:"prestige_minimum" required:"false" doc:"The minimum balance that can be given up for prestige; 0 for no prestige."`
	Rotating        int             `json:"rotating" required:"false" doc:"How many of the rotating products are on sale at once."`
	Rotation        currency.Period `json:"rotation" required:"false" enum:"day,week" doc:"How often they change."`
	ExtendMinutes   int             `json:"extend_minutes" required:"false" doc:"The minimum time that an auction stays open after an accepted bid."`
}

func economySettingsOf(e currency.Economy) EconomySettings {
	return EconomySettings{
		e.Enabled, e.Currency, e.Rates.Pace(), Terms(e.Rates), list(e.RequiredRoles),
		list(e.ExcludedRoles), list(e.ExcludedMembers), list(e.ExcludedBoards),
		e.ShopButton, e.LogChannel, e.SeasonDays, e.Halving, e.PrestigeMinimum, e.Rotating, e.Rotation, e.ExtendMinutes,
	}
}

func (s EconomySettings) settings() currency.Settings {
	return currency.Settings{
		Currency: s.Currency, Rates: payout.Rates(s.Terms), RequiredRoles: s.RequiredRoles, ExcludedRoles: s.ExcludedRoles,
		ExcludedMembers: s.ExcludedMembers, ExcludedBoards: s.ExcludedBoards, ShopButton: s.ShopButton, LogChannel: s.LogChannel,
		SeasonDays: s.SeasonDays, Halving: s.Halving, PrestigeMinimum: s.PrestigeMinimum,
		Rotating: s.Rotating, Rotation: s.Rotation,
		ExtendMinutes: s.ExtendMinutes,
	}
}

type economyAnswer struct {
	EconomySettings
	LaunchedAt   *time.Time `json:"launched_at" doc:"Null until the launch."`
	Season       int        `json:"season" doc:"The currency season, from 1."`
	SeasonEndsAt *time.Time `json:"season_ends_at" doc:"Null while no season runs."`
}

func economyOrError(e currency.Economy, err error) (economyAnswer, error) {
	return economyAnswer{economySettingsOf(e), timeOrNull(e.LaunchedAt), e.Season, timeOrNull(e.SeasonEnd)}, err
}

func (s *server) getEconomy(ctx context.Context, by actor.Actor, in InCommunity) (economyAnswer, error) {
	return economyOrError(s.app.Economy.Get(ctx, by, in.Community))
}

type economyChange struct {
	EconomySettings
	// Enabled hides that of the settings, to tell false from left out.
	Enabled    *bool `json:"enabled,omitempty" doc:"Launches, pauses or resumes. A pause keeps balances and returns open bids."`
	AcceptBeta bool  `json:"accept_beta,omitempty" doc:"Needed for the launch: payouts, the shop and the rules may change or misbehave, and balances may have to be reset."`
}

func (s *server) changeEconomy(ctx context.Context, by actor.Actor,
	in InCommunity, body patch[economyChange]) (economyAnswer, error) {
	var sent economyChange
	body.apply(&sent)
	change := admin.Change{Enabled: sent.Enabled, AcceptBeta: sent.AcceptBeta,
		Settings: func(settings *currency.Settings) (err error) {
			settings.Rates, err = settings.Rates.WithPace(sent.Pace)
			changed := economyChange{EconomySettings: economySettingsOf(currency.Economy{Settings: *settings})}
			body.apply(&changed)
			*settings = changed.settings()
			return err
		}}
	return economyOrError(s.app.EconomyAdmin.Configure(ctx, by, in.Community, change))
}

type forecastQuery struct {
	InCommunity
	Weeks     int          `query:"weeks" default:"52" doc:"How far back to replay, up to 52."`
	Pace      payout.Pace  `query:"pace" doc:"The numbers to start from; by default the current ones."`
	Base      money.Amount `query:"base" default:"-1" doc:"Replaces that number, unless it is -1."`
	Pool      money.Amount `query:"pool" default:"-1" doc:"Replaces that number, unless it is -1."`
	DailyCap  money.Amount `query:"daily_cap" default:"-1" doc:"Replaces that number, unless it is -1."`
	StreakCap int          `query:"streak_cap" default:"-1" doc:"Replaces that number, unless it is -1."`
}

func givenOr[T ~int | ~int64](given, present T) T {
	if given == -1 {
		return present
	}
	return given
}

type forecastAnswer struct {
	Terms
	Seats    int            `json:"seats" doc:"How many were replayed; 0 where there were too few, and the figures are those of a typical week."`
	Typical  money.Amount   `json:"typical" doc:"The median of what a member earned in a week that they played in."`
	Top      money.Amount   `json:"top" doc:"The mean of such weeks for the member who earned most."`
	Best     money.Amount   `json:"best_week" doc:"The most that any member earned in one week of real results."`
	Capped   float64        `json:"capped" doc:"The share of members' days on which the cap reduced a payout, from 0 to 1."`
	Products []daysToAfford `json:"products" doc:"The cheapest first."`
}

type daysToAfford struct {
	ID          id.Product `json:"id" doc:"The product."`
	Name        string     `json:"name" doc:"Its name."`
	TypicalDays int        `json:"typical_days" doc:"How long a typical member takes to afford it; 0 for never."`
	TopDays     int        `json:"top_days" doc:"How long the top member takes to afford it; 0 for never."`
}

func (s *server) forecast(ctx context.Context, by actor.Actor, in forecastQuery) (forecastAnswer, error) {
	shownProducts, err := s.app.Shop.Products(ctx, by, in.Community)
	if err != nil {
		return forecastAnswer{}, err
	}
	e, err := s.app.Economy.Get(ctx, by, in.Community)
	t, unknown := e.Rates.WithPace(in.Pace)
	if err := cmp.Or(err, unknown); err != nil {
		return forecastAnswer{}, err
	}
	t = payout.Rates{
		Base: givenOr(in.Base, t.Base), Pool: givenOr(in.Pool, t.Pool),
		DailyCap: givenOr(in.DailyCap, t.DailyCap), StreakCap: givenOr(in.StreakCap, t.StreakCap),
	}
	found, err := s.app.Forecasts.Run(ctx, by, in.Community, in.Weeks, nil, t)
	if err != nil {
		return forecastAnswer{}, err
	}
	f := found[0]
	return forecastAnswer{Terms(t), f.Seats, f.Typical, f.Top, f.Best,
		f.Capped, each(shownProducts, func(w shop.ShownProduct) daysToAfford {
			return daysToAfford{w.ID, w.Name, admin.DaysToAfford(w.Price, f.Typical), admin.DaysToAfford(w.Price, f.Top)}
		})}, nil
}

type healthAnswer struct {
	Weeks []healthWeek `json:"weeks" doc:"Up to 26, the oldest first."`
	Pairs []healthPair `json:"pairs" doc:"Those who earned most from each other in that time."`
}

type healthWeek struct {
	End    time.Time    `json:"ends_at" doc:"The end of the seven days."`
	Earned money.Amount `json:"earned" doc:"Payouts, minus reversals."`
	Spent  money.Amount `json:"spent" doc:"Purchases, won bids and prestige, minus refunds."`
	Supply money.Amount `json:"supply" doc:"All balances and held bids at its end."`
}

type healthPair struct {
	Players []Person     `json:"players" doc:"The two players."`
	Results int          `json:"results" doc:"The number of results in which one was the other's most frequent opponent."`
	Earned  money.Amount `json:"earned" doc:"What both earned in those results."`
}

func (s *server) health(ctx context.Context, by actor.Actor, in InCommunity) (healthAnswer, error) {
	h, err := s.app.EconomyAdmin.Health(ctx, by, in.Community)
	return healthAnswer{
		each(h.Weeks, func(w admin.Week) healthWeek { return healthWeek(w) }),
		each(h.Pairs, func(p admin.Pair) healthPair {
			return healthPair{[]Person{personOf(p.First), personOf(p.Second)}, p.Results, p.Earned}
		}),
	}, err
}
