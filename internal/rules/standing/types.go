package standing

import "github.com/placar/placar/internal/platform/i18n"

// A Type is a kind of board.
type Type string

// The types of board.
const (
	Elo       Type = "elo"
	League    Type = "league"
	Classic   Type = "classic"
	Highscore Type = "highscore"
	Time      Type = "time"
	Image     Type = "image"
	Race      Type = "race"
	Coop      Type = "coop"
)

var declarations = []declaration{
	{Elo, versus | rated, playRated, ratingKey, ratingOf},
	{League, versus | tabled, playLeague, leagueKey, points},
	{Race, versus | byPlace, playPlaces, placesKey, points},
	{Coop, together, onlyCount, winsKey, wins},
	{Classic, sums, playSum, pointsKey, points},
	{Highscore, keepsBest, playBest, pointsKey, points},
	{Time, keepsBest | timed, playBest, pointsKey, points},
	{Image, gallery, playPicture, starsKey, stars},
}

// A declaration is all that sets a type of board apart. Features and handlers ask
// for its traits and never for its name, so a new type needs nothing of them.
type declaration struct {
	name   Type
	traits traits
	// play changes each step's After, but for the outcome's counts.
	play  func(Rules, Game, []Step) error
	key   func(Rules, State) Key
	value func(State) float64
}

type traits uint16

const (
	versus traits = 1 << iota
	rated
	tabled
	sums
	keepsBest
	timed
	gallery
	byPlace
	together
)

// declaration is empty for an unknown type, which so has no traits.
func (t Type) declaration() declaration {
	for _, d := range declarations {
		if d.name == t {
			return d
		}
	}
	return declaration{}
}

func (t Type) has(trait traits) bool { return t.declaration().traits&trait != 0 }

// Types lists the types of board.
func Types() (types []Type) {
	for _, d := range declarations {
		types = append(types, d.name)
	}
	return types
}

// Name gives the name of the type.
func (t Type) Name() i18n.Message { return i18n.M("board.type." + string(t)) }

// ValueName heads the number that its standings show.
func (t Type) ValueName() i18n.Message { return i18n.M("board.value." + string(t)) }

// Versus reports whether results are between sides, which have places.
func (t Type) Versus() bool { return t.has(versus) }

// Rated reports whether standings are ratings.
func (t Type) Rated() bool { return t.has(rated) }

// Tabled reports whether a result is two sides' scores, and earns table points.
func (t Type) Tabled() bool { return t.has(tabled) }

// Sums reports whether a standing is the total of an entrant's scores.
func (t Type) Sums() bool { return t.has(sums) }

// KeepsBest reports whether a standing is the best of an entrant's scores.
func (t Type) KeepsBest() bool { return t.has(keepsBest) }

// Timed reports whether scores are durations.
func (t Type) Timed() bool { return t.has(timed) }

// Gallery reports whether the entrants are pictures, which members rate.
func (t Type) Gallery() bool { return t.has(gallery) }

// ByPlace reports whether each place earns set points.
func (t Type) ByPlace() bool { return t.has(byPlace) }

// Together reports whether a result is one side that wins or loses against the game.
func (t Type) Together() bool { return t.has(together) }

// Placed reports whether a result has any number of sides, with places or scores.
func (t Type) Placed() bool { return t.has(rated | byPlace) }

// HasRecord reports whether results are won and lost.
func (t Type) HasRecord() bool { return t.has(versus | together) }

// TakesEndings reports whether a result of two sides can have sets, a shoot-out or a forfeit.
func (t Type) TakesEndings() bool { return t.has(rated | tabled) }

// AwardsPoints reports whether standings are points that the board gives, and that a moderator can deduct.
func (t Type) AwardsPoints() bool { return t.has(tabled | byPlace) }
