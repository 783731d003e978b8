package bracket

import (
	"cmp"
	"math/bits"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of a tournament.
const (
	MaxEntrants = 1024
	MaxStages   = 4
	MaxGroups   = 256
	MaxRounds   = 20 // of Swiss and heats
	// MaxFixtures is for a round robin, all of whose fixtures are stored at once.
	MaxFixtures     = 4096
	MinTableSize    = 3
	MaxTableSize    = 8
	MaxPoints       = 1000
	MaxDaysPerRound = 365
)

// A Stage is how one part of a tournament is played. It is stored as JSON.
type Stage struct {
	Format       Format              `json:"format" doc:"round_robin, single_elimination, double_elimination, swiss or heats."`
	Groups       int                 `json:"groups,omitempty" doc:"Round robin: how many groups; one by default."`
	Advance      int                 `json:"advance,omitempty" doc:"How many of each group go on to the next stage; half by default."`
	BestThirds   int                 `json:"best_thirds,omitempty" doc:"Round robin: how many of those in the next place go on too."`
	Legs         int                 `json:"legs,omitempty" doc:"Round robin: 1, the default, or 2."`
	Rounds       int                 `json:"rounds,omitempty" doc:"Swiss and heats: by default, the binary logarithm of the entrants."`
	ThirdPlace   bool                `json:"third_place,omitempty" doc:"Single elimination: whether there is a match for third."`
	SingleFinal  bool                `json:"single_final,omitempty" doc:"Double elimination: the final is never played again."`
	TableSize    int                 `json:"table_size,omitempty" doc:"Heats: from 3 to 8; 4 by default."`
	ByStanding   bool                `json:"by_standing,omitempty" doc:"Heats: seats neighbours in the table together."`
	Points       []score.Score       `json:"points,omitempty" doc:"Round robin: for a win, a draw and a loss. Heats: for each place."`
	TieBreaks    []standing.TieBreak `json:"tie_breaks,omitempty" doc:"Round robin: difference, scored and head_to_head by default."`
	BestOf       int                 `json:"best_of,omitempty" doc:"How many games a fixture has at most: 1, 3, 5 or 7."`
	RoundsBestOf []int               `json:"rounds_best_of,omitempty" doc:"The same for each round from the first, or 0 for best_of."`
	FinalBestOf  int                 `json:"final_best_of,omitempty" doc:"The same for a knockout's final."`
	FirstRoundAt time.Time           `json:"first_round_at,omitzero" doc:"When the first round is played."`
	DaysPerRound int                 `json:"days_per_round,omitempty" doc:"With first_round_at: gives each round a time and a deadline."`
}

func (s Stage) withDefaults(size int, last bool) Stage {
	s.Groups, s.Legs, s.TableSize = cmp.Or(s.Groups, 1), cmp.Or(s.Legs, 1), cmp.Or(s.TableSize, 4)
	if s.Format.Drawn() {
		s.Rounds = cmp.Or(s.Rounds, log2(size))
	}
	if s.Advance = cmp.Or(s.Advance, max((size/s.Groups+1)/2, 2/s.Groups)); last {
		s.Advance, s.BestThirds = 0, 0
	}
	if len(s.Points) == 0 {
		s.Points = s.Format.declaration().points
	}
	if len(s.TieBreaks) == 0 {
		s.TieBreaks = []standing.TieBreak{standing.ByDifference, standing.ByScored, standing.ByHeadToHead}
	}
	return s
}

// log2 is rounded up.
func log2(n int) int { return bits.Len(uint(n - 1)) }

func (s Stage) goingThrough() int { return s.Groups*s.Advance + s.BestThirds }

func (s Stage) bestOf(slot Slot) int {
	var ofRound int
	switch {
	case slot.Part == Final && s.FinalBestOf != 0:
		ofRound = s.FinalBestOf
	case slot.Round <= len(s.RoundsBestOf):
		ofRound = s.RoundsBestOf[slot.Round-1]
	}
	return cmp.Or(ofRound, s.BestOf, 1)
}

// Schedule gives a round's time and deadline, each of which may be zero.
func (s Stage) Schedule(round int, zone *time.Location) (startsAt, deadline time.Time) {
	if s.DaysPerRound == 0 {
		if round == 1 {
			startsAt = s.FirstRoundAt
		}
		return startsAt, deadline
	}
	first := s.FirstRoundAt.In(zone)
	return first.AddDate(0, 0, (round-1)*s.DaysPerRound).UTC(), first.AddDate(0, 0, round*s.DaysPerRound).UTC()
}

// GroupName spells a group from one as A, B, …, Z, AA.
func GroupName(group int) (name string) {
	for ; group > 0; group = (group - 1) / 26 {
		name = string(rune('A'+(group-1)%26)) + name
	}
	return name
}

// ParseGroup reads GroupName in either case. No name is group zero.
func ParseGroup(name string) (int, error) {
	for group := range MaxGroups + 1 {
		if strings.EqualFold(GroupName(group), strings.TrimSpace(name)) {
			return group, nil
		}
	}
	return 0, apperr.Invalid("group_invalid").With("Text", text.Quote(name)).At("group")
}
