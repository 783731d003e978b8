package battle

import (
	"math/bits"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// An effect is a personality, skill, marker or card: its numbers, and hooks
// that the loop calls with the bew that has it. A team's cards are had by
// whichever of its bews is concerned.
type effect struct {
	code string // stored in teams and events, so it never changes
	n    numbers
	at   at
	on   on
	// penalty may change, or answer, a penalty that its bew is about to take.
	penalty func(me *unit, n *numbers, p penalty) penalty

	source Source
	hooks  []int // the numbers of those that it has
}

// numbers tune an effect. Its description is filled from them, by name.
type numbers struct {
	Chance bew.Odds
	Below  bew.Odds // a share of health, at or under which it acts
	Share  bew.Odds // of a stat, of health or of damage
	Points int
	Times  int
	Rank   int
}

// A moment is when a hook of at is called.
type moment uint8

const (
	beforeItems moment = iota // for every bew, before items are handed out
	built                     // for every bew, before the first turn
	entered                   // it came onto the field
	foeEntered                // a foe did
	turnStarts                // it is on the field
	attacking                 // it is about to make its strikes
	wounded                   // it lost health and still stands
	healed                    // it regained health, by unit.healedBy
	scored                    // its foe was knocked out
	fainted                   // it was knocked out
	turnEnds                  // it is on the field
	mayRetreat                // it may now ask to leave, or ask its foe to
	held                      // its foe is about to retreat, unless stopped
	foeRetreats               // its foe is leaving
	retreats                  // it is leaving
	moments
)

type at [moments]func(me *unit, n *numbers)

// A phase is when in a strike a hook of on is called.
type phase uint8

const (
	aiming phase = iota // it is about to strike, and may change the blow
	landed              // its strike hit
	struck              // it was hit and still stands
	phases
)

type on [phases]func(me *unit, n *numbers, b *attackState)

// Every hook has a number: the moments, then the phases, then the penalty.
const (
	firstPhaseHook = int(moments)
	penaltyHook    = firstPhaseHook + int(phases)
	hookCount      = penaltyHook + 1
)

// ready notes which hooks the effect has.
func (e *effect) ready() *effect {
	for m, hook := range e.at {
		if hook != nil {
			e.hooks = append(e.hooks, m)
		}
	}
	for p, hook := range e.on {
		if hook != nil {
			e.hooks = append(e.hooks, firstPhaseHook+p)
		}
	}
	if e.penalty != nil {
		e.hooks = append(e.hooks, penaltyHook)
	}
	return e
}

func (e *effect) description() i18n.Message {
	return i18n.M("battle.does."+e.code).
		With("Chance", e.n.Chance.String()).With("Below", e.n.Below.String()).With("Share", e.n.Share.String()).
		Int("Points", e.n.Points).Int("Times", e.n.Times).Int("Rank", e.n.Rank)
}

// each calls those of the bew's effects that have a hook, noting which one is
// acting so that events can name it.
func (u *unit) each(hook int, call func(*effect)) {
	f := u.fight
	if f.depth == MaxDepth {
		return
	}
	outer := f.acting
	f.depth++
	for waiting := u.listeners[hook]; waiting != 0; waiting &= waiting - 1 {
		e := u.effects[bits.TrailingZeros16(waiting)]
		if !u.side.spent(e) && (u.standing() || hook == int(fainted)) {
			f.acting = e
			call(e)
		}
	}
	f.depth--
	f.acting = outer
}

// at is small enough to be inlined, so that a moment nobody waits for is free.
func (u *unit) at(m moment) {
	if u.listeners[m] != 0 {
		u.callAt(m)
	}
}

func (u *unit) callAt(m moment) { u.each(int(m), func(e *effect) { e.at[m](u, &e.n) }) }

func (u *unit) on(p phase, b *attackState) {
	if hook := firstPhaseHook + int(p); u.listeners[hook] != 0 {
		u.each(hook, func(e *effect) { e.on[p](u, &e.n, b) })
	}
}

// Shares that declarations use.
var (
	half    = bew.Odds{In: 1, Of: 2}
	third   = bew.Odds{In: 1, Of: 3}
	quarter = bew.Odds{In: 1, Of: 4}
)

// part is a share of an amount, to the nearest whole, and never nothing.
func part(amount int, share bew.Odds) int { return max((amount*share.In+share.Of/2)/share.Of, 1) }

func portion(amount, percent int) int { return (amount*percent + 50) / 100 }
