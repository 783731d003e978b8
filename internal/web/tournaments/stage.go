package tournaments

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
)

// A stageForm is the part of a plan's form that is about one stage.
type stageForm struct {
	planForm
	Index int
}

func (s stageForm) name(option string) string { return fmt.Sprintf("stages[%d].%s", s.Index, option) }

func wholeOptions(stage *bracket.Stage) map[string]*int {
	return map[string]*int{
		"groups": &stage.Groups, "advance": &stage.Advance, "best_thirds": &stage.BestThirds, "legs": &stage.Legs, "rounds": &stage.Rounds,
		"table_size": &stage.TableSize, "best_of": &stage.BestOf, "final_best_of": &stage.FinalBestOf, "days_per_round": &stage.DaysPerRound,
	}
}

func flagOptions(stage *bracket.Stage) map[string]*bool {
	return map[string]*bool{"third_place": &stage.ThirdPlace, "single_final": &stage.SingleFinal, "by_standing": &stage.ByStanding}
}

// formatOptions are those that only some formats take. The stylesheet shows each while such a format is chosen.
const formatOptions = `groups best_thirds legs rounds table_size by_standing third_place single_final
	points tie_breaks best_of rounds_best_of final_best_of`

// takes reports whether a field is shown for a format. One that is not is ignored.
func takes(f bracket.Format, option string) bool {
	switch option {
	case "final_best_of":
		return f.Knockout()
	case "rounds_best_of":
		return f.Takes("best_of")
	default:
		return f.Takes(option) || !slices.Contains(strings.Fields(formatOptions), option)
	}
}

func optionsOf(f bracket.Format) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(formatOptions), func(option string) bool { return !takes(f, option) }), " ")
}

func (s stageForm) tieBreakField(i int) string { return sideField(s.name("tie_breaks"), i) }

func (s stageForm) fill(stage bracket.Stage) {
	s.Set(s.name("format"), string(stage.Format))
	s.Set(s.name("first_round_at"), localMinute(stage.FirstRoundAt, s.Access.Zone()))
	for option, value := range wholeOptions(&stage) {
		s.setWhole(s.name(option), *value)
	}
	for option, value := range flagOptions(&stage) {
		s.Set(s.name(option), adminui.Tick(*value))
	}
	for i, tieBreak := range stage.TieBreaks {
		s.Set(s.tieBreakField(i), string(tieBreak))
	}
	var points []string
	for _, p := range stage.Points {
		points = append(points, s.Language.Number(p.Float(), p.Decimals()))
	}
	s.Set(s.name("points"), strings.Join(points, " "))
	s.Set(s.name("rounds_best_of"), strings.Trim(fmt.Sprint(stage.RoundsBestOf), "[]"))
}

func (s stageForm) read() (stage bracket.Stage, err error) {
	stage.Format = bracket.Format(s.Get(s.name("format")))
	wholes := wholeOptions(&stage)
	for _, option := range slices.Sorted(maps.Keys(wholes)) {
		if !takes(stage.Format, option) {
			continue
		}
		if *wholes[option], err = s.Int(s.name(option), 0, 0, bracket.MaxEntrants); err != nil {
			return stage, err
		}
	}
	for option, value := range flagOptions(&stage) {
		*value = takes(stage.Format, option) && s.Checked(s.name(option))
	}
	for i := range standing.TieBreaks() {
		if chosen := s.Get(s.tieBreakField(i)); chosen != "" && takes(stage.Format, "tie_breaks") {
			stage.TieBreaks = append(stage.TieBreaks, standing.TieBreak(chosen))
		}
	}
	for _, typed := range s.list(stage.Format, "points") {
		points, err := score.ParseTyped(s.Language, typed)
		if err != nil {
			return stage, apperr.At(s.name("points"), err)
		}
		stage.Points = append(stage.Points, points)
	}
	for _, typed := range s.list(stage.Format, "rounds_best_of") {
		games, err := number.Whole(s.Language, s.name("rounds_best_of"), typed)
		if err != nil {
			return stage, err
		}
		stage.RoundsBestOf = append(stage.RoundsBestOf, games)
	}
	first, err := s.Moment(s.name("first_round_at"), s.Access.Zone())
	stage.FirstRoundAt = first.UTC()
	return stage, err
}

// list splits a field of numbers. A comma separates them only before a space, since it may be a decimal mark.
func (s stageForm) list(f bracket.Format, option string) []string {
	if !takes(f, option) {
		return nil
	}
	return strings.Fields(strings.NewReplacer(", ", " ", ";", " ", "/", " ").Replace(s.Get(s.name(option))))
}

func (s stageForm) field(option string) ui.Field {
	return wholeField(s.name(option), i18n.M("tournament.option."+option), i18n.M("tournament.option_hint."+option))
}

func wholeField(name string, label, hint i18n.Message) ui.Field {
	return ui.Field{Name: name, Label: label, Hint: hint, Autocomplete: "off", Attributes: templ.Attributes{"inputmode": "numeric"}}
}
