package gameui

import (
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// Odds describes those of a summon.
func Odds() i18n.Message {
	odds := bew.OddsOfSummon()
	return i18n.M("web.game.guide.odds").With("Failure", odds.Failure.String()).With("Psytal", odds.Psytal.String()).
		With("Either", odds.Either.String()).With("Sterile", odds.Sterile.String()).
		With("First", odds.Skills[0].String()).With("Second", odds.Skills[1].String()).With("Third", odds.Skills[2].String())
}

// BreedingRule describes what breeding takes.
func BreedingRule() i18n.Message {
	return i18n.M("web.game.guide.breed").Int("Price", int(bew.BreedPrice))
}

// CheeringRule describes what raises happiness.
func CheeringRule() i18n.Message {
	return i18n.M("web.game.guide.cheer").Int("Most", bew.MinigameHappiness).Nest("Wait", wallet.Wait(bew.MinigameEvery))
}
