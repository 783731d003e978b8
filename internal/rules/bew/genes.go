package bew

import "github.com/placar/placar/internal/platform/i18n"

// A Personality sets a bew's face, and when it retreats.
type Personality string

// The personalities, by their codes in an id.
const (
	Cheerful Personality = "ALE"
	Cheeky   Personality = "ATR"
	Brave    Personality = "COR"
	Curious  Personality = "CUR"
	Insane   Personality = "INS"
	Fearful  Personality = "MED"
	Spiteful Personality = "RAN"
	Violent  Personality = "VIO"
)

// Personalities lists them all.
func Personalities() []Personality {
	return []Personality{Cheerful, Cheeky, Brave, Curious, Insane, Fearful, Spiteful, Violent}
}

func (p Personality) String() string { return string(p) }

// Name is what players call the personality.
func (p Personality) Name() i18n.Message { return i18n.M("bew.personality." + string(p)) }

// A Sex says with whom a bew can breed.
type Sex string

// The sexes, by their codes in an id.
const (
	Male    Sex = "M"
	Female  Sex = "F"
	Either  Sex = "H"
	Sterile Sex = "X"
)

// Sexes lists them all.
func Sexes() []Sex { return []Sex{Male, Female, Either, Sterile} }

func (s Sex) String() string { return string(s) }

// Name is what players call the sex.
func (s Sex) Name() i18n.Message { return i18n.M("bew.sex." + string(s)) }

// A Color is that of a bew's body, in one of Shades shades, the lightest first.
type Color string

// The colours, by their codes in an id.
const (
	Black  Color = "A"
	White  Color = "B"
	Red    Color = "C"
	Yellow Color = "D"
	Green  Color = "E"
	Cyan   Color = "F"
	Blue   Color = "G"
	Lilac  Color = "H"
)

// Shades is how many each colour has.
const Shades = 4

// Colors lists them all.
func Colors() []Color { return []Color{Black, White, Red, Yellow, Green, Cyan, Blue, Lilac} }

func (c Color) String() string { return string(c) }

// Name is what players call the colour.
func (c Color) Name() i18n.Message { return i18n.M("bew.color." + string(c)) }

// Stats are a bew's four numbers, or a change to them. Accuracy is the
// percentage of strikes that land, and resistance is hit points.
type Stats struct {
	Attack     int `json:"attack,omitempty" doc:"How hard it hits."`
	Speed      int `json:"speed,omitempty" doc:"How soon it acts."`
	Accuracy   int `json:"accuracy,omitempty" doc:"How often it hits."`
	Resistance int `json:"resistance,omitempty" doc:"Its health."`
}

// BaseStats are what every bew has before its bonuses.
func BaseStats() Stats { return Stats{Attack: 10, Speed: 10, Accuracy: 80, Resistance: 80} }

// MaxBonus is the most that an id can add to each stat.
func MaxBonus() Stats { return Stats{Attack: 15, Speed: 15, Accuracy: 15, Resistance: 45} }

// Plus adds stat to stat.
func (s Stats) Plus(o Stats) Stats {
	return Stats{s.Attack + o.Attack, s.Speed + o.Speed, s.Accuracy + o.Accuracy, s.Resistance + o.Resistance}
}

// A Stat is one of the four, for showing them in turn.
type Stat struct {
	Name       i18n.Message
	Value, Max int
}

// List names each stat, beside the most that a bew is born with.
func (s Stats) List() []Stat {
	top := BaseStats().Plus(MaxBonus())
	return []Stat{
		{i18n.M("bew.stat.attack"), s.Attack, top.Attack},
		{i18n.M("bew.stat.speed"), s.Speed, top.Speed},
		{i18n.M("bew.stat.accuracy"), s.Accuracy, top.Accuracy},
		{i18n.M("bew.stat.resistance"), s.Resistance, top.Resistance},
	}
}
