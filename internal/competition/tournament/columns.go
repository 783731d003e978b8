package tournament

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
)

// A Column is one round of a knockout, as it is drawn.
type Column struct {
	Name i18n.Message
	// Cells are evenly spaced. One with no sides stands for a bye, and is left blank.
	Cells []Fixture
	// Leads says that its winners go on in the next column, and Joins that two of them meet there.
	Leads, Joins bool
}

// Brackets gives the parts of a knockout, each as its columns: the main one, then any of the losers or for third place.
func (v View) Brackets(stage bracket.StageState) (parts [][]Column) {
	fixtures := slices.DeleteFunc(slices.Clone(v.Fixtures), func(f Fixture) bool { return f.Stage != stage.Number || f.Status == bracket.Bye })
	slices.SortFunc(fixtures, func(a, b Fixture) int { return a.Compare(b.Slot) })
	var main, rest []Column
	var last bracket.Slot
	for _, f := range fixtures {
		part := &main
		if f.Part == bracket.Losers || f.Part == bracket.ThirdPlace {
			part = &rest
		}
		if f.Part != last.Part || f.Round != last.Round {
			*part = append(*part, Column{Name: stage.RoundName(f.Slot), Cells: make([]Fixture, stage.Width(f.Slot))})
		}
		(*part)[len(*part)-1].Cells[f.Number-1], last = f, f.Slot
	}
	for _, part := range [][]Column{main, rest} {
		for i := 1; i < len(part); i++ {
			part[i-1].Leads, part[i-1].Joins = true, len(part[i].Cells) < len(part[i-1].Cells)
		}
		if part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// Trim drops a part's first columns while they have more than some cells and are decided. It reports whether the rest fit.
func Trim(part []Column, cells int) ([]Column, bool) {
	for len(part) > 1 && len(part[0].Cells) > cells && !slices.ContainsFunc(part[0].Cells, func(f Fixture) bool { return f.Open() }) {
		part = part[1:]
	}
	return part, len(part[0].Cells) <= cells
}

// Ready gives the fixtures that can be played now, and come next for each of their sides.
func (v View) Ready() (ready []Fixture) {
	all := slices.DeleteFunc(slices.Clone(v.Fixtures), func(f Fixture) bool { return f.Status != bracket.Ready })
	slices.SortFunc(all, func(a, b Fixture) int { return a.Compare(b.Slot) })
	busy := map[bracket.Entrant]bool{}
	for _, f := range all {
		if claim(f.Sides, busy) {
			ready = append(ready, f)
		}
	}
	return ready
}

// claim marks a fixture's sides as busy, and reports whether they were all free.
func claim(sides []bracket.Entrant, busy map[bracket.Entrant]bool) (free bool) {
	free = !slices.ContainsFunc(sides, func(e bracket.Entrant) bool { return busy[e] })
	for _, e := range sides {
		busy[e] = true
	}
	return free
}
