package board

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A Comparison says how well a board's rating settings, and others, would have predicted its history.
type Comparison struct {
	View
	// Results counts those that were predicted.
	Results int
	// Rows has the best first.
	Rows []standing.Prediction
}

// Conclusive reports whether there are enough results to tell any of the rows apart.
func (c Comparison) Conclusive() bool {
	return slices.ContainsFunc(c.Rows, func(p standing.Prediction) bool { return p.Worse })
}

// InUse reports whether a row has the board's own settings.
func (c Comparison) InUse(row standing.Prediction) bool {
	return row.Settings.Label() == c.Settings.Rating.Label()
}

// Verdict says what an admin can conclude.
func (c Comparison) Verdict(l i18n.Language) i18n.Message {
	switch inUse := c.Rows[slices.IndexFunc(c.Rows, c.InUse)]; {
	case !c.Conclusive():
		return i18n.M("prediction.too_few").Count(c.Results)
	case inUse.Worse:
		return i18n.M("prediction.better").With("Best", c.Rows[0].Settings.Name(l)).Int("Results", c.Results)
	default:
		return i18n.M("prediction.as_good").Int("Results", c.Results)
	}
}

// ComparePredictions replays a rating board's history under its own settings and their alternatives. It only reads.
func (s *Service) ComparePredictions(ctx context.Context, by actor.Actor, ref Ref) (Comparison, error) {
	// Before the turn is taken, so that only admins can use up the turns.
	switch v, err := s.Get(ctx, by, ref, community.ManageBoards); {
	case err != nil:
		return Comparison{}, err
	case !v.Type.Rated():
		return Comparison{}, v.ErrWrongType()
	}
	return readLong(ctx, s, func(tx *db.Tx) (Comparison, error) {
		v, err := Open(tx, by, ref, community.ManageBoards)
		if err != nil {
			return Comparison{}, err
		}
		trial := standing.NewTrial[id.Player](v.Rules(), v.Settings.Rating.Alternatives())
		for entry, err := range v.Entries(tx) {
			if err != nil {
				return Comparison{}, err
			}
			if err := trial.Play(entry.Game, v.seasonAt(entry.At), entry.Players); err != nil {
				return Comparison{}, err
			}
		}
		return Comparison{v, trial.Results(), trial.Predictions()}, nil
	})
}

// Adopt gives a board the alternative to its rating settings that has a label.
func (s *Service) Adopt(ctx context.Context, by actor.Actor, ref Ref, label string) (View, error) {
	find := func(d Details) (rating.Settings, error) {
		all := d.Settings.Rating.Alternatives()
		if i := slices.IndexFunc(all, func(other rating.Settings) bool { return other.Label() == label }); i >= 0 {
			return all[i], nil
		}
		return d.Settings.Rating, apperr.Invalid("alternative_unknown").With("Label", text.Quote(label)).At("label")
	}
	adopt := func(d *Details) { d.Settings.Rating, _ = find(*d) }
	return s.Update(ctx, by, ref, adopt, func(d Details) error {
		_, err := find(d)
		return err
	})
}
