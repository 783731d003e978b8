package bew

import (
	"fmt"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Race gives a bew its silhouette, genus and diet. Its number is its code.
type Race uint8

// The races. New ones go at the end.
const (
	Psytal Race = iota
	Miuxo
	Lebrim
	Morceco
	Polvim
	Sapeco
	Sirico
	Cogumo
	Mandaca
	Caraco
	Vultim
	Faiska
)

// A Genus is a family of races that can breed with one another.
type Genus string

// The genera.
const (
	Spirit Genus = "spirit"
	Furry  Genus = "furry"
	Tide   Genus = "tide"
	Grove  Genus = "grove"
)

// A Diet says which foods a race eats.
type Diet string

// The diets.
const (
	Greens   Diet = "greens"
	Fruit    Diet = "fruit"
	Fish     Diet = "fish"
	Stardust Diet = "stardust"
)

var races = [...]struct {
	genus Genus
	diet  Diet
}{
	Psytal:  {Spirit, Stardust},
	Miuxo:   {Furry, Fish},
	Lebrim:  {Furry, Greens},
	Morceco: {Furry, Fruit},
	Polvim:  {Tide, Fish},
	Sapeco:  {Tide, Fruit},
	Sirico:  {Tide, Fish},
	Cogumo:  {Grove, Greens},
	Mandaca: {Grove, Stardust},
	Caraco:  {Grove, Greens},
	Vultim:  {Spirit, Stardust},
	Faiska:  {Spirit, Fruit},
}

// Races lists them all, by code.
func Races() []Race { return upTo(Psytal, len(races)) }

// upTo lists the values of an enumeration from first, stopping before end.
func upTo[T ~uint8](first T, end int) []T {
	all := make([]T, 0, end)
	for value := first; int(value) < end; value++ {
		all = append(all, value)
	}
	return all
}

// String is the race's code in an id.
func (r Race) String() string { return fmt.Sprintf("%03d", uint8(r)) }

// MarshalText gives the race's code.
func (r Race) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a race's code.
func (r *Race) UnmarshalText(code []byte) (err error) {
	*r, err = decode("race", string(code), Races())
	return err
}

// Genus is the race's family.
func (r Race) Genus() Genus { return races[r].genus }

// Diet is what the race eats.
func (r Race) Diet() Diet { return races[r].diet }

// Name is what players call the race.
func (r Race) Name() i18n.Message { return i18n.M("bew.race." + r.String()) }

// Description is a line of lore.
func (r Race) Description() i18n.Message { return i18n.M("bew.lore." + r.String()) }

// Name is what players call the genus.
func (g Genus) Name() i18n.Message { return i18n.M("bew.genus." + string(g)) }

// Name is what players call the diet.
func (d Diet) Name() i18n.Message { return i18n.M("bew.diet." + string(d)) }
