package game

import (
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/gameui"
)

// sampleBattleSeed gives a short battle that is won by a whisker.
const sampleBattleSeed = 17

func sampleTeams(l i18n.Language) [2]battle.Team {
	home := battle.TeamOf(gameui.SampleBew(bew.Miuxo), gameui.SampleBew(bew.Psytal))
	away := battle.TeamOf(gameui.SampleBew(bew.Morceco), gameui.SampleBew(bew.Mandaca))
	home.Name, away.Name = l.Say(i18n.M("web.game.exhibition.home")), l.Say(i18n.M("web.game.exhibition.away"))
	home.Bews[0].Outfit.Hat, home.Bews[1].Outfit.Hat, away.Bews[0].Outfit.Hat,
		away.Bews[1].Outfit.Hat = "party", "crown", "tophat", "straw"
	home.Responses, away.Responses = []battle.Card{"cradle", "mirror"}, []battle.Card{"slingshot"}
	return [2]battle.Team{home, away}
}
