package bracket

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// CheckStages refuses stages that no number of entrants could play.
func CheckStages(stages []Stage) error {
	if err := apperr.CheckRange("stages", len(stages), 1, MaxStages); err != nil {
		return err
	}
	for i, s := range stages {
		if err := s.check(); err != nil {
			return atStage(i, err)
		}
	}
	return nil
}

func atStage(i int, err error) error {
	if refusal, ok := apperr.From(err); ok {
		return refusal.At(fmt.Sprintf("stages[%d].%s", i, refusal.Field))
	}
	return err
}

func (s Stage) check() error {
	if err := apperr.CheckChoice("format", s.Format, Formats()...); err != nil {
		return err
	}
	given := map[string]bool{
		"groups": s.Groups > 1, "best_thirds": s.BestThirds != 0, "legs": s.Legs > 1, "rounds": s.Rounds != 0,
		"third_place": s.ThirdPlace, "single_final": s.SingleFinal, "table_size": s.TableSize != 0, "by_standing": s.ByStanding,
		"points": len(s.Points) > 0, "tie_breaks": len(s.TieBreaks) > 0, "best_of": s.BestOf+s.FinalBestOf+len(s.RoundsBestOf) > 0,
	}
	for _, option := range slices.Sorted(maps.Keys(given)) {
		if given[option] && !s.Format.Takes(option) {
			return apperr.Invalid("stage_option_foreign").With("Field", option).Nest("Format", s.Format.Name()).At(option)
		}
	}
	if s.DaysPerRound != 0 && s.FirstRoundAt.IsZero() {
		return apperr.Invalid("stage_start_missing").At("first_round_at")
	}
	return cmp.Or(
		apperr.CheckRange("groups", s.Groups, 0, MaxGroups),
		apperr.CheckRange("advance", s.Advance, 0, MaxEntrants),
		apperr.CheckRange("best_thirds", s.BestThirds, 0, max(s.Groups, 1)-1),
		apperr.CheckRange("legs", cmp.Or(s.Legs, 1), 1, 2),
		apperr.CheckRange("rounds", cmp.Or(s.Rounds, 1), 1, MaxRounds),
		apperr.CheckRange("table_size", cmp.Or(s.TableSize, MinTableSize), MinTableSize, MaxTableSize),
		apperr.CheckRange("days_per_round", s.DaysPerRound, 0, MaxDaysPerRound),
		apperr.CheckRange("rounds_best_of", len(s.RoundsBestOf), 0, MaxRounds),
		checkBestOf("best_of", s.BestOf), checkBestOf("final_best_of", s.FinalBestOf), checkBestOf("rounds_best_of", s.RoundsBestOf...),
		s.checkTable())
}

func checkBestOf(field string, games ...int) error {
	if slices.ContainsFunc(games, func(n int) bool { return !slices.Contains([]int{0, 1, 3, 5, 7}, n) }) {
		return apperr.Invalid("choice_unknown").With("Field", field).With("Choices", "1, 3, 5, 7").At(field)
	}
	return nil
}

func (s Stage) checkTable() error {
	if n := len(s.Points); n > MaxTableSize || n != 0 && n != 3 && !s.Format.ManySides() {
		return apperr.Invalid("stage_points_miscounted").Int("Limit", MaxTableSize).At("points")
	}
	if slices.ContainsFunc(s.Points, func(p score.Score) bool { return max(p, -p) > MaxPoints*score.One }) {
		return apperr.OutOfRange("points", -MaxPoints, MaxPoints)
	}
	for i, tieBreak := range s.TieBreaks {
		if err := apperr.CheckChoice("tie_breaks", tieBreak, standing.TieBreaks()...); err != nil {
			return err
		}
		if slices.Contains(s.TieBreaks[:i], tieBreak) {
			return apperr.Invalid("tie_break_twice").Nest("Name", tieBreak.Name()).At("tie_breaks")
		}
	}
	return nil
}

// Check refuses stages of CheckStages that these entrants cannot play, and says why.
func Check(stages []Stage, entries []Entry) error {
	if len(entries) < 2 {
		return apperr.Invalid("too_few_entrants").Int("Least", 2).Int("Entrants", len(entries)).At("entrants")
	}
	for i, entry := range entries {
		if entry.Group > max(stages[0].Groups, 1) {
			return apperr.Invalid("group_unknown").With("Group", GroupName(entry.Group)).At(fmt.Sprintf("entrants[%d].group", i))
		}
	}
	for i, typed := range stages {
		s := typed.withDefaults(len(entries), i == len(stages)-1)
		if err := s.checkSize(entries, cmp.Or(typed.Advance, s.Advance)); err != nil {
			return atStage(i, err)
		}
		entries = make([]Entry, s.goingThrough())
	}
	return nil
}

func (s Stage) checkSize(entries []Entry, advance int) error {
	n, smallest, larger, fixtures := len(entries), len(entries), 0, 0
	for _, group := range fillGroups(entries, s.Groups) {
		smallest, fixtures = min(smallest, len(group)), fixtures+s.Legs*len(group)*(len(group)-1)/2
		if len(group) > advance {
			larger++
		}
	}
	switch {
	case smallest < 2:
		return apperr.Invalid("group_too_small").Int("Entrants", n).Int("Groups", s.Groups).At("groups")
	case advance > smallest:
		return apperr.Invalid("too_many_advance").Int("Advance", advance).Int("Size", smallest).At("advance")
	case s.BestThirds > larger:
		return apperr.OutOfRange("best_thirds", 0, larger)
	case s.goingThrough() == 1:
		return apperr.Invalid("too_few_advance").At("advance")
	case s.Format.ManySides() && n < MinTableSize:
		return apperr.Invalid("too_few_entrants").Int("Least", MinTableSize).Int("Entrants", n).At("format")
	case s.Format.Takes("legs") && fixtures > MaxFixtures:
		return apperr.Invalid("too_many_fixtures").Int("Fixtures", fixtures).Int("Limit", MaxFixtures).At("groups")
	default:
		return nil
	}
}
