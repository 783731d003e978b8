package battle

import "github.com/placar/placar/internal/rules/bew"

// maxStat keeps boosts that compound for a hundred turns inside an event's numbers.
const maxStat = 99_999

// A unit is a bew in a fight.
type unit struct {
	fight   *fight
	side    *side
	slot    int
	id      *bew.ID
	types   [2]bew.Type
	skills  bew.Skills
	base    bew.Stats // Resistance is its full health
	health  int
	effects []*effect
	// listeners has, for each hook, a bit for each of effects that has it.
	listeners [hookCount]uint16

	immune              bool   // to markers
	bigHealUsed         bool   // it has had its one great heal
	fallenAlliesCounted int    // fallen allies that have raised its health
	healedBy            string // the code of an effect

	fieldState
	turnState   turnState
	retreatRule retreatRule

	// A personality, three skills, an item, a map, the responses and a marker.
	effectRoom [7 + MaxResponses]*effect
}

// A fieldState is what a bew loses on leaving the field.
type fieldState struct {
	fielded   bool
	turns     int
	knockouts int
	boosts    bew.Stats
	penalties bew.Stats
	marker    *effect
	boostUsed bool // a boost that comes once in a stint has come
	charge    int  // multiplies its next strike
	strikes   int  // left in this turn
}

// turnState is what lapses at the end of a turn.
type turnState struct {
	change   bew.Stats
	priority int // the higher strikes first, whatever its speed
}

// retreatRule decide at the end of a turn whether a bew retreats.
type retreatRule struct {
	leaving           bool
	cannotBeForcedOut bool     // nothing drives it out
	leaveOdds         bew.Odds // replaces its own odds of leaving for no reason
}

// A penalty lowers stats, by positive amounts.
type penalty struct {
	bew.Stats
	turnState bool
}

func (u *unit) learn(e *effect) {
	for _, hook := range e.hooks {
		u.listeners[hook] |= 1 << len(u.effects)
	}
	u.effects = append(u.effects, e)
}

// equip hands a bew its item, then its team's cards.
func (u *unit) equip() {
	if item := u.side.team.Bews[u.slot].Item; item != "" && !u.fight.itemsDisabled {
		u.learn(printed[item].effect)
	}
	u.joinTeam()
}

func (u *unit) joinTeam() {
	for _, card := range u.side.cards {
		u.learn(card)
	}
}

func (u *unit) opponent() *unit          { return u.fight.sides[1-u.side.index].active }
func (u *unit) standing() bool           { return u.health > 0 }
func (u *unit) is(t bew.Type) bool       { return u.types[0] == t || u.types[1] == t }
func (u *unit) rolls(odds bew.Odds) bool { return u.fight.dice.Chance(odds) }

// below reports whether its health is at or under a share of the full.
func (u *unit) below(share bew.Odds) bool { return u.health*share.Of <= u.base.Resistance*share.In }

func bounded(stat int) int { return min(max(stat, 1), maxStat) }

func (u *unit) attack() int {
	return bounded(u.base.Attack + u.boosts.Attack - u.penalties.Attack + u.turnState.change.Attack)
}

func (u *unit) speed() int {
	return bounded(u.base.Speed + u.boosts.Speed - u.penalties.Speed + u.turnState.change.Speed)
}

func (u *unit) accuracy() int {
	return bounded(u.base.Accuracy + u.boosts.Accuracy - u.penalties.Accuracy + u.turnState.change.Accuracy)
}

// record records an event about the bew, caused by whichever effect is acting.
func (u *unit) record(kind Kind, amount int) {
	event := Event{Kind: kind, Side: uint8(u.side.index), Slot: uint8(u.slot), Amount: int32(amount), Health: int32(u.health)}
	if acting := u.fight.acting; acting != nil {
		event.Source = acting.source
	}
	u.fight.events = append(u.fight.events, event)
}

// lose takes health, by a strike or otherwise, and sees to what follows.
func (u *unit) lose(kind Kind, damage int) {
	u.health = max(u.health-damage, 0)
	u.record(kind, damage)
	if u.standing() {
		u.at(wounded)
		return
	}
	u.record(Faint, 0)
	u.side.dismiss(u)
	u.at(fainted)
	foe := u.opponent()
	foe.knockouts++
	foe.at(scored)
}

// unmark forgets the marker, which is always the last effect learnt.
func (u *unit) unmark() {
	if u.marker == nil {
		return
	}
	u.effects = u.effects[:len(u.effects)-1]
	for _, hook := range u.marker.hooks {
		u.listeners[hook] &^= 1 << len(u.effects)
	}
}
