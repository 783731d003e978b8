package battle

import "github.com/placar/placar/internal/rules/bew"

// These are the verbs that declarations use. Each records its own events.

// note records that the acting effect did something that no number shows.
func (u *unit) note() { u.record(Note, 0) }

// play shows the acting card.
func (u *unit) play() { u.record(Play, 0) }

// spend shows the acting card, which then acts no more.
func (u *unit) spend() {
	u.side.played = append(u.side.played, u.fight.acting)
	u.play()
}

// announceMap shows a map that acts at every turn, the first time only.
func (u *unit) announceMap() {
	if u.side.shown == nil {
		u.side.shown = u.fight.acting
		u.play()
	}
}

func (u *unit) hurt(damage int) {
	if u.standing() {
		u.lose(Hurt, damage)
	}
}

func (u *unit) heal(amount int) {
	if amount = min(amount, u.base.Resistance-u.health); amount > 0 && u.standing() {
		u.health += amount
		u.record(Heal, amount)
		u.healedBy = u.fight.acting.code
		u.at(healed)
	}
}

// improve raises stats for the whole battle.
func (u *unit) improve(by bew.Stats) {
	u.base = u.base.Plus(by)
	u.health += by.Resistance
	if u.fielded {
		if by.Resistance > 0 {
			u.record(Grow, by.Resistance)
		}
		u.recordChange(by, 1)
	}
}

// boost raises stats until the bew leaves the field.
func (u *unit) boost(by bew.Stats) {
	u.boosts = u.boosts.Plus(by)
	u.recordChange(by, 1)
}

// penalize lowers stats until the bew leaves the field, or the turn ends.
func (u *unit) penalize(p penalty) {
	if !u.standing() {
		return
	}
	u.each(penaltyHook, func(e *effect) { p = e.penalty(u, &e.n, p) })
	if p.turnState {
		u.turnState.change = u.turnState.change.Plus(bew.Stats{Attack: -p.Attack, Speed: -p.Speed, Accuracy: -p.Accuracy})
		u.record(Weaken, 0)
		return
	}
	u.penalties = u.penalties.Plus(p.Stats)
	u.recordChange(p.Stats, -1)
}

// weaken takes a share of each stat until the turn ends.
func (u *unit) weaken(share bew.Odds) {
	by := bew.Stats{Attack: part(u.attack(), share), Speed: part(u.speed(), share), Accuracy: part(u.accuracy(), share)}
	u.penalize(penalty{Stats: by, turnState: true})
}

// hold sets attack and speed until the turn ends.
func (u *unit) hold(attack, speed int) {
	u.turnState.change.Attack += attack - u.attack()
	u.turnState.change.Speed += speed - u.speed()
}

func (u *unit) recordChange(by bew.Stats, sign int) {
	if by.Attack != 0 {
		u.record(Attack, sign*by.Attack)
	}
	if by.Speed != 0 {
		u.record(Speed, sign*by.Speed)
	}
	if by.Accuracy != 0 {
		u.record(Accuracy, sign*by.Accuracy)
	}
}

// markable reports whether a marker would stay on the bew.
func (u *unit) markable() bool { return u.standing() && u.marker == nil && !u.immune }

func (u *unit) mark(marker *effect) {
	if !u.markable() {
		return
	}
	u.marker = marker
	u.learn(marker)
	u.record(Mark, 0)
	u.fight.events[len(u.fight.events)-1].Source = marker.source
}

// leaveCopy adds a bew like this one, with a share of its stats and no skills or item.
func (u *unit) leaveCopy(share bew.Odds) {
	b := u.base
	stats := bew.Stats{
		Attack: part(b.Attack, share), Speed: part(b.Speed, share),
		Accuracy: part(b.Accuracy, share), Resistance: part(b.Resistance, share),
	}
	twin := u.side.addUnit(u.id, stats, u.effects[0])
	twin.joinTeam()
	twin.record(Copy, u.slot)
}
