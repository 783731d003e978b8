package casualgame

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/period"
)

// A Twist changes the rules of a daily run, for every seat. It is stored by its code. The empty one changes nothing.
type Twist string

// twistRules declares a twist. Each part may be left out.
type twistRules struct {
	code Twist
	// gold is added to each round's, and ranks to those of the shop.
	gold, ranks int
	// offer changes a bew before the shop shows it.
	offer func(*bew.Dice, *bew.ID)
	// fighter changes the bew in a place, from zero, as a battle starts.
	fighter func(place int, f *battle.Fighter)
	// field is the map of every battle.
	field battle.Card
}

func withSkill(skill bew.Skill) func(*bew.Dice, *bew.ID) {
	return func(_ *bew.Dice, id *bew.ID) { id.Skills = bew.SkillsOf(skill, id.Skills[0], id.Skills[1]) }
}

// twists are in the order in which they come, with no two alike on end.
var twists = []twistRules{
	{code: "rich", gold: 5},
	{code: "venom", offer: withSkill(bew.Venom)},
	{code: "mire", field: "mire"},
	{code: "three_races", offer: func(d *bew.Dice, id *bew.ID) { id.Race = bew.Pick(d, []bew.Race{bew.Miuxo, bew.Polvim, bew.Cogumo}) }},
	{code: "captain", fighter: func(place int, f *battle.Fighter) {
		if place == 0 {
			f.AttackPercent += 50
		}
	}},
	{code: "poor", gold: -3},
	{code: "elements", offer: func(d *bew.Dice, id *bew.ID) {
		only := bew.Pick(d, []bew.Type{bew.Ember, bew.Tsunami, bew.Roses})
		id.Types = [2]bew.Type{only, only}
	}},
	{code: "track", field: "track"},
	{code: "giants", ranks: 3},
	{code: "fragile", fighter: func(_ int, f *battle.Fighter) { f.Extra.Resistance -= 40 }},
	{code: "two_colors", offer: func(d *bew.Dice, id *bew.ID) { id.Color = bew.Pick(d, []bew.Color{bew.Red, bew.Blue}) }},
	{code: "nursery", field: "nursery"},
	{code: "copies", offer: withSkill(bew.Reproduce)},
	{code: "anchor", fighter: func(place int, f *battle.Fighter) {
		if place == TeamSize-1 {
			f.Extra.Resistance += 80
		}
	}},
	{code: "hospital", field: "hospital"},
}

// Twists lists them all.
func Twists() (all []Twist) {
	for _, t := range twists {
		all = append(all, t.code)
	}
	return all
}

// TwistOf is that of a day.
func TwistOf(day period.UTCDay) Twist { return twists[uint(day)%uint(len(twists))].code }

// Name is what players call the twist.
func (t Twist) Name() i18n.Message { return i18n.M("twist.name." + string(t)) }

// Description says what the twist changes.
func (t Twist) Description() i18n.Message {
	r := t.rules()
	if r.field != "" {
		return i18n.M("twist.map").Nest("Map", r.field.Name()).Nest("Effect", r.field.Description())
	}
	return i18n.M("twist.does."+string(t)).Int("Gold", RoundGold+r.gold).Int("Ranks", r.ranks)
}

// Map is that of the twist's battles, if it has one.
func (t Twist) Map() battle.Card { return t.rules().field }

func (t Twist) rules() twistRules {
	if i := slices.IndexFunc(twists, func(r twistRules) bool { return r.code == t }); i >= 0 {
		return twists[i]
	}
	return twistRules{}
}

func (t Twist) offer(d *bew.Dice, rank int) bew.ID {
	r := t.rules()
	id := bew.RollRank(d, rank+r.ranks, rank+r.ranks)
	if r.offer != nil {
		r.offer(d, &id)
	}
	return id
}

// teams gives the map to one side only, since each side's would act.
func (t Twist) teams(first, second Team) [2]battle.Team {
	r := t.rules()
	teams := [2]battle.Team{{Bews: first.Fighters(), Map: r.field}, {Bews: second.Fighters()}}
	if r.fighter == nil {
		return teams
	}
	for _, team := range teams {
		for place := range team.Bews {
			r.fighter(place, &team.Bews[place])
		}
	}
	return teams
}
