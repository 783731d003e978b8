package bracket

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// A Format is the way in which a stage is played.
type Format string

// The formats.
const (
	SingleElimination Format = "single_elimination"
	DoubleElimination Format = "double_elimination"
	RoundRobin        Format = "round_robin"
	Swiss             Format = "swiss"
	Heats             Format = "heats"
)

// declarations has every format. A new one needs a line here, and its messages.
var declarations = []declaration{
	{name: SingleElimination, knockout: true, play: playSingleElimination, options: []string{"third_place", "best_of"}},
	{name: DoubleElimination, knockout: true, play: playDoubleElimination, options: []string{"single_final", "best_of"}},
	{
		name: RoundRobin, play: playRoundRobin, points: []score.Score{3 * score.One, score.One, 0},
		options: []string{"groups", "legs", "best_thirds", "points", "tie_breaks", "best_of"},
	},
	{
		name: Swiss, play: playSwiss, draw: drawSwiss, lateEntry: true, points: []score.Score{score.One, score.One / 2, 0},
		options: []string{"rounds", "best_of"},
	},
	{
		name: Heats, play: playHeats, draw: drawHeats, manySides: true, points: heatPoints(),
		options: []string{"rounds", "table_size", "by_standing", "points"},
	},
}

type declaration struct {
	name Format
	// play fills in a stage's fixtures and tables.
	play func(*play)
	// draw is for a format whose rounds depend on those before. It gives each fixture's sides, or nothing if it cannot.
	draw func(StageState, []Row) [][]Entrant
	// options are those of a Stage that it takes, as the API spells them.
	options                        []string
	points                         []score.Score
	knockout, manySides, lateEntry bool
}

func (f Format) declaration() declaration {
	for _, d := range declarations {
		if d.name == f {
			return d
		}
	}
	return declaration{}
}

// Formats lists the formats.
func Formats() (formats []Format) {
	for _, d := range declarations {
		formats = append(formats, d.name)
	}
	return formats
}

// Name gives the name of the format.
func (f Format) Name() i18n.Message { return i18n.M("tournament.format." + string(f)) }

// Hint says in a sentence how it is played.
func (f Format) Hint() i18n.Message { return i18n.M("tournament.format_hint." + string(f)) }

// Knockout reports whether every fixture needs a winner, and the losers go out.
func (f Format) Knockout() bool { return f.declaration().knockout }

// ManySides reports whether a fixture can have more than two sides.
func (f Format) ManySides() bool { return f.declaration().manySides }

// Drawn reports whether each round is drawn once the one before is complete.
func (f Format) Drawn() bool { return f.declaration().draw != nil }

// Takes reports whether a stage of this format has an option.
func (f Format) Takes(option string) bool { return slices.Contains(f.declaration().options, option) }

// TakesLateEntry reports whether someone can still enter a first stage.
func (s StageState) TakesLateEntry() bool {
	played := 0
	for _, f := range s.Fixtures {
		if played = f.Round; f.Open() {
			played--
			break
		}
	}
	return s.Number == 1 && s.Format.declaration().lateEntry && !s.Complete && 2*played < s.Rounds
}
