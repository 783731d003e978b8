package casualgame

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// Levels and monopolies.
const (
	MaxLevel        = 5
	MonopolySize    = 3
	MonopolyPercent = 10 // of attack, for each monopoly that a bew is in
)

// LevelBonus is what each level after the first adds.
func LevelBonus() bew.Stats { return bew.Stats{Attack: 2, Speed: 1, Resistance: 10} }

// A Unit is a borrowed bew in a team.
type Unit struct {
	ID    bew.ID `json:"id"`
	Level int    `json:"level"`
	// Genes are the best bonuses of all the copies that were merged into it.
	Genes bew.Stats   `json:"genes"`
	Item  battle.Card `json:"item,omitempty"`
}

// Recruit is a bew as the shop sells it.
func Recruit(id bew.ID) Unit { return Unit{ID: id, Level: 1, Genes: id.Bonus} }

// Price is the gold that selling it gives.
func (u Unit) Price() int { return u.Level }

// CheckMerge refuses a bew that u cannot take in.
func (u Unit) CheckMerge(other Unit) error {
	switch {
	case u.ID.Race != other.ID.Race:
		return apperr.Conflict("table_other_race")
	case u.Level+other.Level > MaxLevel:
		return apperr.Conflict("table_top_level").Int("Limit", MaxLevel)
	default:
		return nil
	}
}

// merged keeps u's looks, types and skills, and so its part in any monopoly.
func (u Unit) merged(other Unit) Unit {
	a, b := u.Genes, other.Genes
	u.Genes = bew.Stats{
		Attack: max(a.Attack, b.Attack), Speed: max(a.Speed, b.Speed),
		Accuracy: max(a.Accuracy, b.Accuracy), Resistance: max(a.Resistance, b.Resistance),
	}
	u.Level += other.Level
	u.Item = cmp.Or(u.Item, other.Item)
	return u
}

func (u Unit) fighter(monopolies int) battle.Fighter {
	born := u.ID.Bonus
	extra := u.Genes.Plus(bew.Stats{
		Attack: -born.Attack, Speed: -born.Speed, Accuracy: -born.Accuracy, Resistance: -born.Resistance,
	})
	for range u.Level - 1 {
		extra = extra.Plus(LevelBonus())
	}
	return battle.Fighter{ID: u.ID, Item: u.Item, Extra: extra, AttackPercent: monopolies * MonopolyPercent}
}

// A Team is a seat's bews, the front one first.
type Team []Unit

// Fighters are the team as it would go to battle.
func (t Team) Fighters() []battle.Fighter {
	monopolies, fighters := t.Monopolies(), make([]battle.Fighter, len(t))
	for i, u := range t {
		held := 0
		for _, trait := range monopolies {
			if trait.Of(u.ID) {
				held++
			}
		}
		fighters[i] = u.fighter(held)
	}
	return fighters
}

// Monopolies lists the traits that enough of the team share.
func (t Team) Monopolies() []Trait { return t.Shared(MonopolySize) }

// Shared lists the traits of at least so many of the team.
func (t Team) Shared(least int) (shared []Trait) {
	// What so many share, one of the first few has.
	for _, u := range t[:max(0, len(t)-least+1)] {
		for _, trait := range TraitsOf(u.ID) {
			if t.Count(trait) >= least && !slices.Contains(shared, trait) {
				shared = append(shared, trait)
			}
		}
	}
	return shared
}

// Count is how many of the team have a trait.
func (t Team) Count(trait Trait) (count int) {
	for i := range t {
		if trait.Of(t[i].ID) {
			count++
		}
	}
	return count
}

// Twin is the place, from one, of the first bew that another could merge into, or zero.
func (t Team) Twin(id bew.ID) int {
	return 1 + slices.IndexFunc(t, func(u Unit) bool { return u.ID.Race == id.Race && u.Level < MaxLevel })
}

// A TraitKind is a way in which bews can be alike.
type TraitKind string

// The kinds.
const (
	ByType  TraitKind = "type"
	ByRace  TraitKind = "race"
	ByColor TraitKind = "color"
)

// A Trait is one type, race or colour, as its Kind says.
type Trait struct {
	Kind  TraitKind
	Type  bew.Type
	Race  bew.Race
	Color bew.Color
}

// TraitsOf lists a bew's. A doubled type is there twice.
func TraitsOf(id bew.ID) [4]Trait {
	return [...]Trait{
		{Kind: ByType, Type: id.Types[0]}, {Kind: ByType, Type: id.Types[1]},
		{Kind: ByRace, Race: id.Race}, {Kind: ByColor, Color: id.Color},
	}
}

// Of reports whether a bew has the trait.
func (t Trait) Of(id bew.ID) bool {
	switch t.Kind {
	case ByType:
		return id.Is(t.Type)
	case ByRace:
		return id.Race == t.Race
	default:
		return id.Color == t.Color
	}
}

type gene interface {
	fmt.Stringer
	Name() i18n.Message
}

func (t Trait) gene() gene {
	switch t.Kind {
	case ByType:
		return t.Type
	case ByRace:
		return t.Race
	default:
		return t.Color
	}
}

// Name is that of the type, race or colour.
func (t Trait) Name() i18n.Message { return t.gene().Name() }

// String is the kind, and the code in an id: "type:RE".
func (t Trait) String() string { return string(t.Kind) + ":" + t.gene().String() }
