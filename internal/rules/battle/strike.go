package battle

import "github.com/placar/placar/internal/rules/bew"

// An attackState is one strike. Hooks may change it while aiming, and read it after.
type attackState struct {
	cannotMiss bool // it cannot miss
	critical   int  // percent
	edge       int  // of the types; none on a critical hit
	marking    int  // multiplies the chance of leaving a marker
	damage     int
}

func (f *fight) combat() {
	first, second := f.sides[0].active, f.sides[1].active
	lead := first.turnState.priority - second.turnState.priority
	if lead == 0 {
		lead = first.speed() - second.speed()
	}
	if lead < 0 || lead == 0 && f.dice.Coin() {
		first, second = second, first
	}
	first.makeStrikes(second)
	second.makeStrikes(first)
}

// makeStrikes makes all of a bew's strikes of the turn.
func (u *unit) makeStrikes(foe *unit) {
	if !u.standing() || !foe.standing() {
		return
	}
	u.strikes = 1
	for mine, theirs := u.speed(), foe.speed(); u.strikes < MaxStrikes && mine >= theirs*(u.strikes+1); {
		u.strikes++
	}
	u.at(attacking)
	for ; u.strikes > 0 && u.standing() && foe.standing(); u.strikes-- {
		u.strike(foe)
	}
}

func (u *unit) strike(foe *unit) {
	b, dice := &u.fight.attackState, &u.fight.dice
	*b = attackState{critical: CriticalPercent, edge: bew.Edge(u.types, foe.types), marking: 1}
	u.on(aiming, b)
	power := max(u.charge, 1)
	u.charge = 0
	if !b.cannotMiss && dice.Roll(100) >= u.accuracy() {
		foe.record(Miss, 0)
		return
	}
	kind := Hit
	switch {
	case dice.Roll(100) < b.critical:
		kind, b.edge, power = Critical, 0, 2*power
	case b.edge > 0:
		kind = StrongHit
	case b.edge < 0:
		kind = WeakHit
	}
	b.damage = max(power*u.attack()*(100+EdgePercent*b.edge)/100, 1)
	foe.lose(kind, b.damage)
	u.on(landed, b)
	foe.on(struck, b)
}

// retreat sends a bew that wants to leave to the back of its line, if it may.
func (u *unit) retreat() {
	free := func() bool { return u.retreatRule.leaving && u.standing() }
	if !free() || u.retreatRule.cannotBeForcedOut || !u.fielded || u.turns < TurnsToRetreat || len(u.side.line) < 2 {
		return
	}
	foe := u.opponent()
	if foe.fielded {
		foe.at(held)
	}
	if !free() {
		return
	}
	if foe.fielded {
		foe.at(foeRetreats)
	}
	if u.at(retreats); !u.standing() {
		return
	}
	u.record(Retreat, 0)
	u.unmark()
	u.fieldState = fieldState{}
	u.side.dismiss(u)
	u.side.line = append(u.side.line, u)
}
