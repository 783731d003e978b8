// Package matchui has the fields that say how a match ended.
package matchui

import (
	"fmt"
	"strconv"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/web/request"
)

// drawn is the choice of a winner for a draw. The others are sides, from one.
const drawn = "draw"

func scoreField(side int) string { return fmt.Sprintf("scores[%d]", side) }

// ReadReport reads Fields.
func ReadReport(m matchmaking.Match, form request.Form) (r matchmaking.Report, err error) {
	r.Winner, _ = strconv.Atoi(form.Get("winner"))
	r.Draw, r.Sets, r.Tags = form.Get("winner") == drawn, form.Text("sets"), map[string]string{}
	for _, f := range m.Board.AskedTags().OfResult() {
		if value := form.Text("tags." + f.Name); value != "" {
			r.Tags[f.Name] = value
		}
	}
	for side := range m.Settings.Sides {
		if typed := form.Text(scoreField(side)); typed != "" {
			points, err := m.Board.ParseScore(form.Language, typed)
			if r.Scores = append(r.Scores, points); err != nil {
				return r, err
			}
		}
	}
	if len(r.Scores) > 0 && len(r.Scores) < m.Settings.Sides {
		return r, apperr.Invalid("scores_incomplete")
	}
	return r, nil
}
