package bew

import (
	"hash/fnv"
	"strings"

	"github.com/placar/placar/internal/platform/text"
)

// The parts of a name, chosen so that any three read well in both languages.
var (
	nameStarts = strings.Fields("Ba Be Bi Bo Da Di Do Fa Fi Fo Ga Ja Ju Ka Ki La Li Lo Lu Ma Mi Mo Na Ni No Pa Pe Ta Te Ti " +
		"To Tu Vi Za Ze Zi Zu")
	nameMiddles = strings.Fields("bi bo fi la li lu mi mo na ni pi ri ru ti vi zu")
	nameEnds    = strings.Fields("bel bo co dim fu go ko lim lo mel mi nix no pim po quim ra tim to zo")
)

// Name is what the bew is called until its owner chooses otherwise.
func (id ID) Name() string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(id.String()))
	d := NewDice(hash.Sum64())
	name := Pick(d, nameStarts)
	if d.Coin() {
		name += Pick(d, nameMiddles)
	}
	return name + Pick(d, nameEnds)
}

// CleanName trims a name that an owner typed, or refuses it.
func CleanName(name string) (string, error) { return text.Line("name", name, MaxNameLength) }
