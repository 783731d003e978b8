package game

import (
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// A topic is one page of the guide. Every number in it comes from the rules.
type topic struct {
	slug    string
	name    i18n.Message
	content func() templ.Component
}

func topics() []topic {
	return []topic{
		{"", i18n.M("web.game.guide.basics"), basics},
		{"bews", i18n.M("web.game.tab.bews"), races},
		{"types", i18n.M("web.game.guide.types"), types},
		{"skills", i18n.M("web.game.guide.skills"), skills},
		{"cards", i18n.M("web.game.cards"), cards},
	}
}

func showGuide(v *request.Visit) error {
	if err := v.App.Wallets.RequireOn(v.Context()); err != nil {
		return err
	}
	var tabs []ui.Link
	var open topic
	for _, t := range topics() {
		current := t.slug == v.Request.PathValue("topic")
		tabs = append(tabs, ui.Link{Label: v.Say(t.name), Path: strings.TrimSuffix("/guide/"+t.slug, "/"), Current: current})
		if current {
			open = t
		}
	}
	if open.content == nil {
		return request.ErrNoPage
	}
	return v.Render(guidePage(tabs, open))
}

type chapter struct {
	heading i18n.Message
	sample  bew.Race
	rules   []i18n.Message
}

func chapters() []chapter {
	return []chapter{
		{i18n.M("web.game.guide.getting"), bew.Faiska, []i18n.Message{
			i18n.M("web.game.guide.start").Int("Rewbs", int(bew.StartingRewbs)).Int("Max", bew.MaxOwned),
			i18n.M("web.game.guide.summon").Int("Step", int(bew.SummonStep)), gameui.Odds(),
			gameui.BreedingRule(), i18n.M("web.game.guide.release").Int("Pay", int(bew.ReleasePay)),
		}},
		{i18n.M("web.game.happiness"), bew.Lebrim, []i18n.Message{
			i18n.M("web.game.guide.happiness").Int("Max", bew.MaxHappiness).
				Int("Day", bew.HappinessPerDay).Int("Loss", bew.HappinessPerLoss).
				Int("First", bew.FirstWarningAt).Int("Last", bew.LastWarningAt),
			gameui.CheeringRule(),
		}},
		{i18n.M("web.game.tab.battles"), bew.Morceco, []i18n.Message{
			i18n.M("web.game.guide.team").Int("Bews", battle.MaxBews).Int("Responses", battle.MaxResponses),
			i18n.M("web.game.guide.strike").Int("Strikes", battle.MaxStrikes).Int("Critical", battle.CriticalPercent),
			i18n.M("web.game.guide.retreat").Int("Turns", battle.TurnsToRetreat).Int("Max", battle.MaxTurns),
			i18n.M("web.game.guide.duels").Int("Limit", bew.StakedDuels), duel.StakesRule(),
		}},
		{i18n.M("web.guide.every_day"), bew.Caraco, []i18n.Message{
			i18n.M("web.guide.daily_run").Nest("Rule", i18n.M("daily.introduction").Int("Rounds", casualgame.Daily.Rounds())),
			i18n.M("web.journey.lead"), i18n.M("web.album.lead"), i18n.M("web.guide.bond"), i18n.M("web.guide.cups"),
		}},
		{i18n.M("web.game.shop.rewbs"), bew.Sirico, []i18n.Message{
			i18n.M("web.game.guide.daily").Int("Hours", int(bew.DailyEvery.Hours())).
				Int("Least", int(bew.DailyLeast)).Int("Most", int(bew.DailyMost)),
			i18n.M("web.game.guide.levels").Int("Step", int(bew.LevelPrizeStep)).Int("Most", int(bew.LevelPrizeMost)),
			i18n.M("web.game.guide.pack").Int("Price", int(bew.PackPrice)).Int("Cards", bew.PackCards),
			i18n.M("web.game.guide.trading").Int("Level", bew.TradeLevel).
				Int("Days", bew.TradeDays).Int("Hours", int(bew.OfferLifetime.Hours())),
		}},
	}
}
