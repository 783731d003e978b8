package standing

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A TieBreak orders the sides of a league that are level on points.
type TieBreak string

// The tie-breaks.
const (
	ByDifference TieBreak = "difference"
	ByScored     TieBreak = "scored"
	ByMoreWins   TieBreak = "wins"
	ByHeadToHead TieBreak = "head_to_head"
)

// TieBreaks lists them all.
func TieBreaks() []TieBreak { return []TieBreak{ByDifference, ByScored, ByMoreWins, ByHeadToHead} }

// DefaultTieBreaks are those of a league that names none.
func DefaultTieBreaks() []TieBreak { return []TieBreak{ByDifference, ByScored} }

// Name gives the name of the tie-break.
func (t TieBreak) Name() i18n.Message { return i18n.M("board.tie_break." + string(t)) }

// leagueKey leaves zero in the place of head-to-head, which no state alone decides.
func leagueKey(r Rules, s State) Key {
	key, tieBreaks, better := Key{int64(s.Points)}, r.TieBreaks, int64(1)
	if tieBreaks == nil {
		tieBreaks = DefaultTieBreaks()
	}
	if r.LowestWins {
		better = -1
	}
	for i, tieBreak := range tieBreaks {
		switch tieBreak {
		case ByDifference:
			key[1+i] = better * int64(s.Scored-s.Conceded)
		case ByScored:
			key[1+i] = better * int64(s.Scored)
		case ByMoreWins:
			key[1+i] = int64(s.Won)
		case ByHeadToHead:
		}
	}
	return key
}

// HeadToHeadAt is the index in a Key that head-to-head fills, or zero if the board does not use it.
func (r Rules) HeadToHeadAt() int { return 1 + slices.Index(r.TieBreaks, ByHeadToHead) }

// A Meeting is a game, and which of some level entrants is in each seat. Anyone else is below zero.
type Meeting struct {
	Game
	Entrants []int
}

// HeadToHead ranks level entrants, numbered from zero, by a table of their own games: by its points, difference and
// score. Those who are still level get a table of their own in turn. It gives how many are ahead of each.
func (r Rules) HeadToHead(count int, meetings []Meeting) (ahead []int, err error) {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	r.TieBreaks, ahead = nil, make([]int, count)
	return ahead, r.separate(all, meetings, ahead)
}

func (r Rules) separate(level []int, meetings []Meeting, ahead []int) error {
	table, err := r.tableOf(level, meetings)
	if err != nil {
		return err
	}
	byKey := map[Key][]int{}
	for _, entrant := range level {
		key := r.Key(table[entrant])
		byKey[key] = append(byKey[key], entrant)
	}
	if len(byKey) == 1 {
		return nil
	}
	above := 0
	for _, key := range slices.SortedFunc(maps.Keys(byKey), func(a, b Key) int { return slices.Compare(b[:], a[:]) }) {
		for _, entrant := range byKey[key] {
			ahead[entrant] += above
		}
		if err := r.separate(byKey[key], meetings, ahead); err != nil {
			return err
		}
		above += len(byKey[key])
	}
	return nil
}

// tableOf counts the games that have one of some entrants on each side.
func (r Rules) tableOf(level []int, meetings []Meeting) (map[int]State, error) {
	table := map[int]State{}
	for _, m := range meetings {
		var present [2]bool
		states := make([]State, len(m.Seats))
		for i, entrant := range m.Entrants {
			if slices.Contains(level, entrant) {
				present[m.Seats[i].Side], states[i] = true, table[entrant]
			}
		}
		if !present[0] || !present[1] {
			continue
		}
		steps, err := r.Play(m.Game, 1, states)
		if err != nil {
			return nil, err
		}
		for i, entrant := range m.Entrants {
			table[entrant] = steps[i].After
		}
	}
	return table, nil
}
