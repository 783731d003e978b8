// Package journeystage holds the journey: thirty set opponents in five chapters, each of which teaches one part of a battle.
package journeystage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// The shape of the journey.
const (
	Count      = 30
	PerChapter = 6
	MaxStars   = 3
)

// A Number is a stage's, from 1.
type Number int

// Numbers lists them all.
func Numbers() (all []Number) {
	for n := Number(1); n <= Count; n++ {
		all = append(all, n)
	}
	return all
}

// Check refuses a number that no stage has.
func (n Number) Check() error { return apperr.CheckRange("stage", int(n), 1, Count) }

// Chapter is the stage's, from 1.
func (n Number) Chapter() int { return (int(n)-1)/PerChapter + 1 }

// ChapterName says what the stage's chapter is about.
func (n Number) ChapterName() i18n.Message {
	return i18n.M("journey.chapter." + strconv.Itoa(n.Chapter()))
}

// Lesson says what the stage's chapter teaches.
func (n Number) Lesson() i18n.Message { return i18n.M("journey.lesson." + strconv.Itoa(n.Chapter())) }

// Opponent is the name of the stage's opponent.
func (n Number) Opponent() i18n.Message { return i18n.M("journey.name." + strconv.Itoa(int(n))) }

// Line is what that opponent says, which hints at how to win.
func (n Number) Line() i18n.Message { return i18n.M("journey.line." + strconv.Itoa(int(n))) }

// Prize is what the first win pays. It grows with the chapter, whose last stage pays triple.
func (n Number) Prize() money.Amount {
	prize := money.Amount(20 + 10*n.Chapter())
	if n%PerChapter == 0 {
		prize *= 3
	}
	return prize
}

// A Stage is one opponent, and what is lent against them.
type Stage struct {
	Number
	// Foe has as many bews as a player may bring.
	Foe       battle.Team
	Lent      []bew.ID
	LentCards []battle.Card
	// Turns is the most that a win may take for the last star. With zero, that star is for losing no bew.
	Turns int
	// Answer is a team of what is lent that mostly wins.
	Answer battle.Team
}

// A declaration is a Stage as it is written down. Its lists are separated by spaces.
type declaration struct {
	foes, lent, cards string
	turns             int
	// answer is places in lent, from 1. The answer also has the first of cards.
	answer string
}

func parse(list string) (ids []bew.ID) {
	for spelling := range strings.FieldsSeq(list) {
		ids = append(ids, bew.MustParse(spelling))
	}
	return ids
}

// Stage gives the stage of a number that has been checked.
func (n Number) Stage() Stage {
	d := declarations[n-1]
	s := Stage{Number: n, Foe: battle.TeamOf(parse(d.foes)...), Lent: parse(d.lent), Turns: d.turns}
	for _, place := range d.answer {
		s.Answer.Bews = append(s.Answer.Bews, battle.Fighter{ID: s.Lent[place-'1']})
	}
	for code := range strings.FieldsSeq(d.cards) {
		s.LentCards = append(s.LentCards, battle.Card(code))
	}
	if len(s.LentCards) > 0 && s.LentCards[0].Kind() == battle.Map {
		s.Answer.Map = s.LentCards[0]
	} else if len(s.LentCards) > 0 {
		s.Answer.Responses = []battle.Card{s.LentCards[0]}
	}
	return s
}

// Size is how many bews a player may bring.
func (s Stage) Size() int { return len(s.Foe.Bews) }

// Default is the team of a player who changes nothing: the first bews that are lent, and no cards.
func (s Stage) Default() battle.Team { return battle.TeamOf(s.Lent[:s.Size()]...) }

// healthPercent is how much of its health a team must keep for the second star.
const healthPercent = 10

// keptHealth reports whether the first side ended with healthPercent of the health that its bews came with.
func keptHealth(b battle.Battle) bool {
	end := b.Opening()
	for _, scene := range b.Scenes() {
		end = *scene
	}
	var left, full int
	for _, f := range end.Sides[0].Bews[:len(b.Teams[0].Bews)] {
		if f.Full == 0 { // it never entered
			f.Full, f.Health = f.Stats().Resistance, f.Stats().Resistance
		}
		left, full = left+f.Health, full+f.Full
	}
	return left*100 >= full*healthPercent
}

// Goals says what each star asks for, besides those before it.
func (s Stage) Goals() [MaxStars]i18n.Message {
	last := i18n.M("journey.goal.turns").Int("Turns", s.Turns)
	if s.Turns == 0 {
		last = i18n.M("journey.goal.no_loss")
	}
	return [...]i18n.Message{i18n.M("journey.goal.win"), i18n.M("journey.goal.health").Int("Percent", healthPercent), last}
}

// Stars is what a battle earns its first side.
func (s Stage) Stars(b battle.Battle) int {
	lostOne := slices.ContainsFunc(b.Events, func(e battle.Event) bool { return e.Kind == battle.Faint && e.Side == 0 })
	switch {
	case b.Outcome.Winner != 0:
		return 0
	case !keptHealth(b):
		return 1
	case s.Turns == 0 && lostOne, s.Turns != 0 && b.Outcome.Turns > s.Turns:
		return 2
	default:
		return MaxStars
	}
}
