package bracket

import (
	"cmp"
	"slices"
)

// qualifiers gives the field of the next stage, the best first. One who has withdrawn leaves their place to the next.
func (p *play) qualifiers() []Qualifier {
	if !p.Complete {
		return make([]Qualifier, p.goingThrough())
	}
	type candidate struct {
		Qualifier
		row Row
	}
	var candidates []candidate
	for _, table := range p.Tables {
		position := 0
		for _, row := range table.Rows {
			if !p.withdrawn(row.Entrant) {
				position++
				candidates = append(candidates, candidate{Qualifier{row.Entrant, table.Group, position}, row})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.Position-b.Position, p.betweenGroups(b.row).compare(p.betweenGroups(a.row)), int(a.Entrant-b.Entrant))
	})
	field := slices.Repeat([]Qualifier{{Entrant: Nobody}}, p.goingThrough())
	for i := range min(len(field), len(candidates)) {
		field[i] = candidates[i].Qualifier
	}
	return field
}

// betweenGroups compares entrants of groups that may differ in size.
func (p *play) betweenGroups(r Row) sortKey {
	return sortKey{int64(r.Points) * 1000 / int64(max(r.Played, 1)), p.signed(r.Scored - r.Conceded), p.signed(r.Scored)}
}

// placings ranks the entrants of the last stage, then those who went out in the one before, and so on.
func placings(stages []StageState) (all []Placing) {
	placed := map[Entrant]bool{}
	for _, stage := range slices.Backward(stages) {
		// Place is first their position in the stage, which those of other groups share.
		var out []Placing
		for _, table := range stage.Tables {
			for _, row := range table.Rows {
				if stage.Format.Knockout() {
					row.Position = row.LevelFrom
				}
				if !placed[row.Entrant] {
					out, placed[row.Entrant] = append(out, Placing{row.Position, row.Entrant}), true
				}
			}
		}
		slices.SortStableFunc(out, func(a, b Placing) int { return a.Place - b.Place })
		for i, placing := range out {
			if placing.Place = len(all) + 1; i > 0 && out[i-1].Place == out[i].Place {
				placing.Place = all[len(all)-1].Place
			}
			all = append(all, placing)
		}
	}
	return all
}
