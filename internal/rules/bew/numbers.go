package bew

import (
	"time"

	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// This file holds every price, chance and limit of the game outside a battle.
// The guide is made from it.

// Prices and payments, in rewbs.
const (
	StartingRewbs money.Amount = 1000
	SummonStep    money.Amount = 200 // times the bews owned, plus one
	BreedPrice    money.Amount = 550
	ReleasePay    money.Amount = 20
	PackPrice     money.Amount = 150
)

// Limits.
const (
	MaxOwned      = 30
	MaxNameLength = 20
	PackCards     = 2
)

// SummonPrice is what the next summon costs, unless it is the free first one.
func SummonPrice(owned int) money.Amount { return SummonStep * money.Amount(owned+1) }

// The odds of a summon. Every gene that is not named here is uniform.
const (
	summonFailsOneIn = 20
	psytalOneIn      = 200
	eitherPercent    = 4
	sterilePercent   = 4
)

// skillPercents are the chances of a first skill, then of a second for a bew
// that has a first, then of a third.
var skillPercents = [len(Skills{})]int{80, 50, 30}

// The daily gift falls evenly from DailyMost, for an empty wallet, to DailyLeast.
const (
	DailyEvery                 = 20 * time.Hour
	DailyMost     money.Amount = 250
	DailyLeast    money.Amount = 50
	DailyRichFrom money.Amount = 4000
)

// Daily is the gift for a player with that balance.
func Daily(balance money.Amount) money.Amount {
	return DailyMost - (DailyMost-DailyLeast)*min(max(balance, 0), DailyRichFrom)/DailyRichFrom
}

// A level's prize is LevelPrizeStep times the level, up to LevelPrizeMost.
const (
	LevelPrizeStep money.Amount = 50
	LevelPrizeMost money.Amount = 500
	MilestonePacks              = 1 // at each of xp.Milestones
)

// LevelPrize is paid for reaching a level. Everyone starts at 1, which pays nothing.
func LevelPrize(level int) money.Amount {
	if level <= 1 {
		return 0
	}
	return min(LevelPrizeStep*money.Amount(level), LevelPrizeMost)
}

// Happiness. A bew flees for good at zero.
const (
	MaxHappiness      = 100 // and where it starts
	HappinessPerDay   = 5   // lost
	HappinessPerLoss  = 3   // lost with a staked duel
	FirstWarningAt    = 20
	LastWarningAt     = 10
	MinigameHappiness = 20 // for a perfect score
	MinigameEvery     = time.Hour
)

// Stakes of a duel, each for a bew that the winner has left standing.
const (
	WinRewbs    money.Amount = 25
	WinXP       leveling.XP  = 15
	LossXP      leveling.XP  = 10
	StakedDuels              = 10 // in a UTC day; later ones are practice
)

// Trading, sending rewbs and the market.
const (
	TradeLevel    = 3
	TradeDays     = 3 // different days of play
	OfferLifetime = 48 * time.Hour
)

var foods = []Food{
	{"lettuce", Greens, 10, 10}, {"salad", Greens, 35, 40},
	{"banana", Fruit, 10, 10}, {"watermelon", Fruit, 35, 40},
	{"sardine", Fish, 10, 10}, {"sushi", Fish, 35, 40},
	{"sparkle", Stardust, 10, 10}, {"mooncake", Stardust, 35, 40},
}

var cosmetics = []struct {
	code  Cosmetic
	slot  Slot
	price money.Amount
}{
	{"party", Hat, 150}, {"bow", Hat, 150}, {"cap", Hat, 200}, {"straw", Hat, 250},
	{"tophat", Hat, 400}, {"wizard", Hat, 500}, {"halo", Hat, 750}, {"crown", Hat, 1200},
	{"wood", Frame, 150}, {"vines", Frame, 300}, {"neon", Frame, 500}, {"gold", Frame, 1000},
	{"meadow", Background, 200}, {"beach", Background, 300}, {"sunset", Background, 400}, {"space", Background, 600},
}
