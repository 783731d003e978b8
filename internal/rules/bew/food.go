package bew

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// A Food makes a bew of its diet happier.
type Food struct {
	Code      string       `json:"code"`
	Diet      Diet         `json:"diet"`
	Price     money.Amount `json:"price"`
	Happiness int          `json:"happiness"`
}

// Name is what players call the food.
func (f Food) Name() i18n.Message { return i18n.M("bew.food." + f.Code) }

// Description says who eats the food, and what it does.
func (f Food) Description() i18n.Message {
	return i18n.M("bew.food_does").Nest("Diet", f.Diet.Name()).Int("Happiness", f.Happiness)
}

func (f Food) String() string { return f.Code }

// Foods lists them all, by diet.
func Foods() []Food { return slices.Clone(foods) }

// Foods lists those of the diet, the cheapest first.
func (d Diet) Foods() []Food {
	return slices.DeleteFunc(Foods(), func(f Food) bool { return f.Diet != d })
}

// FindFood refuses a code that no food has.
func FindFood(code string) (Food, error) { return decode("food", code, foods) }

// CheckEater refuses a race that does not eat the food.
func (f Food) CheckEater(race Race) error {
	if race.Diet() == f.Diet {
		return nil
	}
	return apperr.Invalid("bew_wrong_diet").Nest("Race", race.Name()).Nest("Diet", race.Diet().Name()).At("food")
}
