package bew

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Skill is something that a bew does in battle; package battle says what.
type Skill uint8

// The skills, in the order in which an id lists them.
const (
	NoSkill Skill = iota
	Sovereign
	UnderPressure
	Scrap
	Control
	Payback
	Rigidity
	Reproduce
	Transmit
	Manufacture
	Light
	Flow
	Fade
	Emotional
	Dissolve
	Poetry
	Passion
	Deep
	Hyperactive
	Assassin
	Venom
	Occult
	Immunity
	Brilliant
)

var skills = [...]struct {
	code  string
	types typeSet
}{
	NoSkill:       {"00", 0},
	Sovereign:     {"S1", setOf(King, Ancient)},
	UnderPressure: {"S2", setOf(King, Sword, Star)},
	Scrap:         {"S3", setOf(Sword, Gear, Ember)},
	Control:       {"C1", setOf(King, Gear, Cyber)},
	Payback:       {"R1", setOf(Goodness, Catalyst, Fortune)},
	Rigidity:      {"R2", setOf(Gear, Star, Ancient)},
	Reproduce:     {"R3", setOf(Music, Goodness, Beast)},
	Transmit:      {"T1", setOf(Goodness, Book, Cyber)},
	Manufacture:   {"M1", setOf(Gear, Book, Fortune)},
	Light:         {"L1", setOf(Roses, Cloud)},
	Flow:          {"F1", setOf(Music, Cloud, Cyber, Tsunami)},
	Fade:          {"E1", setOf(Mystery, Cloud, Fortune)},
	Emotional:     {"E2", setOf(Smile, Goodness, Roses)},
	Dissolve:      {"D1", setOf(Smile, Catalyst, Cloud, Tsunami)},
	Poetry:        {"P1", setOf(Music, Book)},
	Passion:       {"P2", setOf(Music, Roses, Mystery, Ember)},
	Deep:          {"P3", setOf(Sword, Mystery, Book, Tsunami)},
	Hyperactive:   {"H1", setOf(Smile, Beast, Star, Ember)},
	Assassin:      {"A1", setOf(Sword, Beast)},
	Venom:         {"V1", setOf(Roses, Catalyst, Ancient)},
	Occult:        {"O1", setOf(Smile, Ancient, Mystery)},
	Immunity:      {"I1", setOf(King, Beast, Catalyst)},
	Brilliant:     {"B1", setOf(Star, Cyber, Fortune)},
}

// AllSkills lists them all, without NoSkill.
func AllSkills() []Skill { return upTo(Sovereign, len(skills)) }

// String is the skill's code in an id.
func (s Skill) String() string { return skills[s].code }

// MarshalText gives the skill's code.
func (s Skill) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a skill's code.
func (s *Skill) UnmarshalText(code []byte) (err error) {
	*s, err = decode("skill", string(code), AllSkills())
	return err
}

// Name is what players call the skill.
func (s Skill) Name() i18n.Message { return i18n.M("bew.skill." + s.String()) }

// Types lists those whose bews can be summoned with the skill.
func (s Skill) Types() []Type { return skills[s].types.list() }

// Skills are a bew's, in order and without repeats, then NoSkill.
type Skills [3]Skill

// SkillsOf puts up to three skills in an id's order, dropping repeats.
func SkillsOf(some ...Skill) Skills {
	var all Skills
	copy(all[:], some)
	return all.ordered()
}

// List leaves out the empty places.
func (s Skills) List() []Skill {
	if end := slices.Index(s[:], NoSkill); end >= 0 {
		return s[:end]
	}
	return s[:]
}

// Has reports whether skill is among them.
func (s Skills) Has(skill Skill) bool { return slices.Contains(s.List(), skill) }

func (s Skills) ordered() (ordered Skills) {
	slices.Sort(s[:])
	copy(ordered[:], slices.DeleteFunc(slices.Compact(s[:]), func(skill Skill) bool { return skill == NoSkill }))
	return ordered
}
