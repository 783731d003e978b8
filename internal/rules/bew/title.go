package bew

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// Deeds are what a bew has done, as far as titles go.
type Deeds struct {
	Battles, Wins, Knockouts int
	// MostKnockouts is of one battle.
	MostKnockouts        int
	JourneyWins, CupWins int
	Owners               int
	Bond                 Bond
}

// A Title is known by its code. The empty one is none.
type Title string

type titleRule struct {
	code  Title
	goal  int
	count func(Deeds) int
}

var titles = []titleRule{
	{"rookie", 1, func(d Deeds) int { return d.Wins }},
	{"brawler", 10, func(d Deeds) int { return d.Knockouts }},
	{"explorer", 5, func(d Deeds) int { return d.JourneyWins }},
	{"one_bew_army", 3, func(d Deeds) int { return d.MostKnockouts }},
	{"cup_hero", 3, func(d Deeds) int { return d.CupWins }},
	{"veteran", 50, func(d Deeds) int { return d.Battles }},
	{"legend", 100, func(d Deeds) int { return d.Wins }},
	{"wanderer", 3, func(d Deeds) int { return d.Owners }},
	{"beloved", int(MaxBond), func(d Deeds) int { return int(d.Bond) }},
}

// Titles lists them all.
func Titles() (all []Title) {
	for _, t := range titles {
		all = append(all, t.code)
	}
	return all
}

// Titles lists those that the deeds have earned.
func (d Deeds) Titles() (earned []Title) {
	for _, t := range titles {
		if t.count(d) >= t.goal {
			earned = append(earned, t.code)
		}
	}
	return earned
}

// Name is the title as a bew wears it.
func (t Title) Name() i18n.Message { return i18n.M("bew.title." + string(t)) }

// Description says how one of Titles is earned.
func (t Title) Description() i18n.Message {
	rule := titles[slices.IndexFunc(titles, func(r titleRule) bool { return r.code == t })]
	return i18n.M("bew.title_for."+string(t)).Int("Goal", rule.goal)
}
