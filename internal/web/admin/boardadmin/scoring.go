package boardadmin

import (
	"fmt"
	"strings"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
)

func tieBreakField(i int) string { return fmt.Sprintf("settings.tie_breaks[%d]", i) }

func scoringFields() []string {
	names := []string{"settings.places", "settings.best_results", "settings.forfeit_score", "settings.sets"}
	for i := range standing.TieBreaks() {
		names = append(names, tieBreakField(i))
	}
	return names
}

func (w writer) scoring(t standing.Type, s board.Settings) {
	if t.TakesEndings() {
		w.Set("settings.sets", adminui.Tick(s.Sets))
	}
	if t.Tabled() {
		w.optional("settings.forfeit_score", new(s.Forfeit().Float()))
		for i, tieBreak := range s.TieBreakOrder() {
			w.Set(tieBreakField(i), string(tieBreak))
		}
	}
	if t.ByPlace() {
		places := make([]string, len(s.Places))
		for i, points := range s.Places {
			places[i] = points.Typed(w.language)
		}
		w.Set("settings.places", strings.Join(places, " "))
		w.whole("settings.best_results", s.BestResults)
	}
}

func (r *reader) scoring(s *board.Settings) {
	s.Sets, s.BestResults = r.Checked("settings.sets"), r.whole("settings.best_results", board.MaxBestResults)
	if r.Text("settings.forfeit_score") != "" {
		s.ForfeitScore = new(r.points("settings.forfeit_score"))
	}
	for i := range standing.TieBreaks() {
		if chosen := r.Get(tieBreakField(i)); chosen != "" {
			s.TieBreaks = append(s.TieBreaks, standing.TieBreak(chosen))
		}
	}
	// A comma parts two numbers only before a space, since it may be a decimal mark.
	for typed := range strings.FieldsSeq(strings.ReplaceAll(r.Text("settings.places"), ";", " ")) {
		points, err := score.ParseTyped(r.Language, strings.TrimSuffix(typed, ","))
		r.refuse("settings.places", err)
		s.Places = append(s.Places, points)
	}
}
