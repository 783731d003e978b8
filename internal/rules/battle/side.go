package battle

import (
	"slices"

	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// maxSlots is a full team and a copy of each.
const maxSlots = 2 * MaxBews

// A side is a team in a fight. Its slices are backed by its own arrays, so that
// a fight allocates nothing.
type side struct {
	fight         *fight
	index         int
	team          *Team
	units         []unit  // by slot
	line          []*unit // those standing, the next to fight first
	active        *unit   // on the field, or the last that was
	cards         []*effect
	played        []*effect // responses, which act once
	shown         *effect   // the map, once it has been announced
	boostsForNext bew.Stats // boosts left for the next to enter
	prizeBonus    prizeBonus

	unitRoom   [maxSlots]unit
	lineRoom   [maxSlots]*unit
	cardRoom   [MaxResponses + 1]*effect
	playedRoom [MaxResponses + 1]*effect
}

// A prizeBonus is what a side has done to raise its prize.
type prizeBonus struct {
	raise bew.Odds // a share of the prize
	found int      // rewbs
	limit bew.Odds // the share of the prize that found can reach
}

func (p prizeBonus) bonus(prize money.Amount) (bonus money.Amount) {
	if p.raise.In > 0 {
		bonus += prize * money.Amount(p.raise.In) / money.Amount(p.raise.Of)
	}
	if p.found > 0 {
		bonus += min(money.Amount(p.found), prize*money.Amount(p.limit.In)/money.Amount(p.limit.Of))
	}
	return bonus
}

func (s *side) loadTeam(f *fight, index int, team *Team) {
	s.fight, s.index, s.team = f, index, team
	s.units, s.line, s.cards, s.played = s.unitRoom[:0], s.lineRoom[:0], s.cardRoom[:0], s.playedRoom[:0]
	if team.Map != "" {
		s.cards = append(s.cards, printed[team.Map].effect)
	}
	for _, card := range team.Responses {
		s.cards = append(s.cards, printed[card].effect)
	}
	for i := range team.Bews {
		fighter := &team.Bews[i]
		u := s.addUnit(&fighter.ID, fighter.Stats(), personalities[fighter.ID.Personality])
		u.skills = fighter.ID.Skills
		for _, skill := range u.skills.List() {
			u.learn(skills[skill])
		}
	}
}

// addUnit adds a bew at the back of the line.
func (s *side) addUnit(id *bew.ID, stats bew.Stats, personality *effect) *unit {
	slot := len(s.units)
	s.units = s.units[:slot+1]
	u := &s.units[slot]
	u.fight, u.side, u.slot, u.id, u.types = s.fight, s, slot, id, id.Types
	u.base, u.health, u.effects = stats, stats.Resistance, u.effectRoom[:0]
	u.learn(personality)
	s.line = append(s.line, u)
	return u
}

// advance puts the front of the line on the field, unless it is there already.
func (s *side) advance() bool {
	u := s.line[0]
	if u.fielded {
		return false
	}
	s.active, u.fielded = u, true
	u.boosts, s.boostsForNext = s.boostsForNext, bew.Stats{}
	u.record(Enter, u.base.Resistance)
	return true
}

func (s *side) dismiss(u *unit) {
	s.line = slices.DeleteFunc(s.line, func(other *unit) bool { return other == u })
}

func (s *side) spent(e *effect) bool { return slices.Contains(s.played, e) }

func (s *side) fallen() int { return len(s.units) - len(s.line) }

func (s *side) health() (left, full int) {
	for i := range s.units {
		left, full = left+s.units[i].health, full+s.units[i].base.Resistance
	}
	return left, full
}

// all reports whether every bew that the team brought passes the test.
func (s *side) all(test func(*bew.ID) bool) bool {
	for i := range s.team.Bews {
		if !test(&s.team.Bews[i].ID) {
			return false
		}
	}
	return true
}
