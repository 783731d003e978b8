package leveling

import "github.com/placar/placar/internal/platform/i18n"

// A Rank is the title that a level gives. A higher one compares greater.
type Rank int

// The ranks, lowest first.
const (
	Ranked Rank = iota
	Contender
	Competitor
	Veteran
	Expert
	Champion
	Master
)

var ranks = [...]struct {
	code  string
	level int
}{
	Ranked:     {"ranked", 1},
	Contender:  {"contender", 3},
	Competitor: {"competitor", 5},
	Veteran:    {"veteran", 10},
	Expert:     {"expert", 13},
	Champion:   {"champion", 16},
	Master:     {"master", 20},
}

// RankOf is the rank held at a level.
func RankOf(level int) Rank {
	rank := Master
	for rank > Ranked && level < rank.Level() {
		rank--
	}
	return rank
}

// Level is the first level that holds the rank.
func (r Rank) Level() int { return ranks[r].level }

// Code names the rank for programs.
func (r Rank) Code() string { return ranks[r].code }

// Name names the rank for people.
func (r Rank) Name() i18n.Message { return i18n.M("xp.rank." + r.Code()) }
