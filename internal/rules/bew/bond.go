package bew

import (
	"strconv"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Bond is how close a bew is to its owner, from 0 to MaxBond. It changes no stat.
type Bond int

// MaxBond is the closest.
const MaxBond Bond = 4

// bondDays are the days of care that each bond takes.
var bondDays = [MaxBond + 1]int{0, 1, 4, 10, 25}

// BondAfter is that of a bew that its owner has fed or played with on so many days.
func BondAfter(days int) (b Bond) {
	for b < MaxBond && days >= bondDays[b+1] {
		b++
	}
	return b
}

// Days is how many days of care the bond takes.
func (b Bond) Days() int { return bondDays[b] }

// Name is what players call the bond.
func (b Bond) Name() i18n.Message { return i18n.M("bew.bond." + strconv.Itoa(int(b))) }

// Greeting says how a bew of that bond meets its owner.
func (b Bond) Greeting(name string) i18n.Message {
	return i18n.M("bew.greeting."+strconv.Itoa(int(b))).With("Name", name)
}
