package api

import (
	"context"
	"fmt"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
)

// Coded is something of the game that has a code.
type Coded struct {
	Code        string `json:"code" doc:"The same in every language."`
	Name        string `json:"name" doc:"In the language of Accept-Language."`
	Description string `json:"description,omitempty" doc:"What it does, in that language."`
}

type gameCard struct {
	Coded
	Kind battle.CardKind `json:"kind" enum:"response,map,item" doc:"Where in a team it goes."`
}

func gameCardsOf(ctx context.Context, cards []battle.Card) []gameCard {
	return each(cards, func(c battle.Card) gameCard {
		return gameCard{Coded{string(c), say(ctx, c.Name()), say(ctx, c.Description())}, c.Kind()}
	})
}

type cosmeticOnSale struct {
	Coded
	Price money.Amount `json:"price" doc:"In rewbs."`
	For   string       `json:"for" doc:"A food's diet, or a cosmetic's slot."`
}

func cosmeticOf(ctx context.Context, c bew.Cosmetic) cosmeticOnSale {
	return cosmeticOnSale{Coded{Code: string(c), Name: say(ctx, c.Name())}, c.Price(), string(c.Slot())}
}

type catalogue struct {
	Odds          bew.SummonOdds   `json:"summon_odds" doc:"Of every summon but the first, which cannot fail."`
	SummonStep    money.Amount     `json:"summon_step" doc:"A summon costs this, times the bews owned plus one."`
	BreedPrice    money.Amount     `json:"breed_price" doc:"In rewbs."`
	PackPrice     money.Amount     `json:"pack_price" doc:"In rewbs."`
	Races         []Coded          `json:"races" doc:"By their codes in an id, as are the next three."`
	Personalities []Coded          `json:"personalities" doc:"They say when a bew retreats."`
	Types         []Coded          `json:"types" doc:"A bew has two."`
	Skills        []Coded          `json:"skills" doc:"A bew has up to three."`
	Cards         []gameCard       `json:"cards" doc:"Each is equally likely in a pack."`
	Foods         []cosmeticOnSale `json:"foods" doc:"A bew eats those of its diet."`
	Cosmetics     []cosmeticOnSale `json:"cosmetics" doc:"They change no stat."`
	Minigames     []Coded          `json:"minigames" doc:"They raise happiness."`
}

type gene interface {
	fmt.Stringer
	Name() i18n.Message
}

func genesOf[T gene](ctx context.Context, all []T, describe func(T) i18n.Message) []Coded {
	return each(all, func(g T) Coded {
		c := Coded{Code: g.String(), Name: say(ctx, g.Name())}
		if describe != nil {
			c.Description = say(ctx, describe(g))
		}
		return c
	})
}

func (s *server) getCatalogue(ctx context.Context, _ actor.Actor, _ nothing) (catalogue, error) {
	return catalogue{
		Odds: bew.OddsOfSummon(), SummonStep: bew.SummonStep, BreedPrice: bew.BreedPrice, PackPrice: bew.PackPrice,
		Races:         genesOf(ctx, bew.Races(), bew.Race.Description),
		Personalities: genesOf(ctx, bew.Personalities(), battle.DescribePersonality),
		Types:         genesOf(ctx, bew.Types(), nil),
		Skills:        genesOf(ctx, bew.AllSkills(), battle.DescribeSkill),
		Cards:         gameCardsOf(ctx, battle.Cards()),
		Foods: each(bew.Foods(), func(f bew.Food) cosmeticOnSale {
			return cosmeticOnSale{Coded{f.Code, say(ctx, f.Name()), say(ctx, f.Description())}, f.Price, string(f.Diet)}
		}),
		Cosmetics: each(bew.Cosmetics(), func(c bew.Cosmetic) cosmeticOnSale { return cosmeticOf(ctx, c) }),
		Minigames: each(minigame.Games(), func(g minigame.Game) Coded {
			return Coded{string(g), say(ctx, g.Name()), say(ctx, g.Description())}
		}),
	}, s.app.Wallets.RequireOn(ctx)
}
