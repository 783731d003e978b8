package importer

import (
	"slices"

	"github.com/placar/placar/internal/competition/tag"
)

// tagValues are those that a file's results have, each once. They are resolved before the results are stored.
type tagValues struct {
	all   []tag.Tag
	index map[tag.Key]int
}

// rowsPerTag is about how many rows it takes to look one up and store it.
const rowsPerTag = 4

func (v *tagValues) note(sets []tag.Set) {
	for _, t := range slices.Concat(sets...) {
		if _, met := v.index[t.Key()]; !met {
			v.index[t.Key()], v.all = len(v.all), append(v.all, t)
		}
	}
}

// resolve is tag.Resolve for sets that were noted, and reads nothing.
func (v *tagValues) resolve(sets []tag.Set) {
	for _, set := range sets {
		for i, t := range set {
			set[i] = v.all[v.index[t.Key()]]
		}
	}
}
