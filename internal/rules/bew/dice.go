package bew

import (
	"fmt"
	"math/bits"
)

// Dice are a seeded source of chance. They are SplitMix64, written out so that
// a seed gives the same rolls in every release and on every processor.
type Dice struct{ state uint64 }

// NewDice returns dice whose every roll follows from the seed.
func NewDice(seed uint64) *Dice { return &Dice{seed} }

// Uint64 rolls 64 bits, such as to seed something else.
func (d *Dice) Uint64() uint64 {
	d.state += 0x9e3779b97f4a7c15
	z := d.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Roll gives a number from 0 to sides-1.
func (d *Dice) Roll(sides int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(sides))
	return int(high)
}

// Coin comes up true half of the time.
func (d *Dice) Coin() bool { return d.Roll(2) == 0 }

// Chance comes up true by the odds.
func (d *Dice) Chance(odds Odds) bool { return d.Roll(odds.Of) < odds.In }

// Pick draws one of the choices, each as likely as the next.
func Pick[T any](d *Dice, choices []T) T { return choices[d.Roll(len(choices))] }

// Odds are In chances out Of.
type Odds struct {
	In int `json:"in" doc:"The cases that succeed."`
	Of int `json:"of" doc:"All the cases."`
}

// Percent is so many chances in a hundred.
func Percent(chances int) Odds { return Odds{chances, 100} }

// Share is the odds as a fraction of one, for showing.
func (o Odds) Share() float64 { return float64(o.In) / float64(o.Of) }

// String is "25%" when that is exact, and otherwise "1/3".
func (o Odds) String() string {
	if o.Of != 0 && o.In*100%o.Of == 0 {
		return fmt.Sprintf("%d%%", o.In*100/o.Of)
	}
	return fmt.Sprintf("%d/%d", o.In, o.Of)
}
