package tournament

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bracket"
)

// maxDrawnInWrite is how many entrants a round can be drawn for in a few milliseconds.
const maxDrawnInWrite = 64

func drawsQuickly(s bracket.StageState) bool {
	return s.NextRound == 1 || len(s.Field) <= maxDrawnInWrite
}

// drawsByItself reports whether a round is due, and need not wait for the organiser.
func (t *loaded) drawsByItself(state bracket.State) bool {
	round := state.Current().NextRound
	return t.Status != Cancelled && (round == 1 || round > 1 && !t.Hold)
}

// Draw draws the round, or lets the stage begin, that a tournament holds for its organiser.
func (s *Service) Draw(ctx context.Context, by actor.Actor, ref Ref) (View, error) {
	v, err := s.change(ctx, by, ref, community.Moderate, func(t *loaded) error {
		if err := t.require(t.Status == Running); err != nil {
			return err
		}
		rules := t.rules()
		switch stage := rules.State().Current(); {
		case stage.Held:
			rules.StageRecords[stage.Number-1].Released = true
		case stage.NextRound == 0:
			return apperr.Conflict("nothing_to_draw")
		case drawsQuickly(stage):
			rules.Add(rules.Draw(stage))
		}
		if err := t.log("tournament_round_drawn"); err != nil {
			return err
		}
		return t.update(rules, rules.State())
	})
	if err != nil || db.IsDryRun(ctx) || v.State.Current().NextRound == 0 || drawsQuickly(v.State.Current()) {
		return v, err
	}
	if err := drawApart(db.WithoutOnce(ctx), s.db, v.ID, true); err != nil {
		return v, err
	}
	return s.Get(ctx, by, ref)
}

// drawApart draws a large round on a snapshot, so that nobody's write waits for it. It stores
// the round if the table is still the same, and otherwise leaves it to whoever changed that.
func drawApart(ctx context.Context, d *db.DB, which id.Tournament, asked bool) error {
	var rules bracket.Tournament
	stage, err := db.Read(ctx, d, func(tx *db.Tx) (bracket.StageState, error) {
		t, err := openByID(tx, actor.Timer(), which)
		if err != nil || !t.Started() {
			return bracket.StageState{}, err
		}
		rules = t.rules()
		if state := rules.State(); asked || t.drawsByItself(state) {
			return state.Current(), nil
		}
		return bracket.StageState{}, nil
	})
	if err != nil || stage.NextRound == 0 {
		return err
	}
	round := rules.Draw(stage)
	return db.Do(ctx, d, func(tx *db.Tx) error {
		t, err := lockForJob(tx, which)
		if err != nil {
			return err
		}
		now := t.rules()
		if current := now.State().Current(); current.Number != stage.Number || current.NextRound != stage.NextRound ||
			!slices.Equal(current.Tables[0].Rows, stage.Tables[0].Rows) || !slices.Equal(now.Entries, rules.Entries) {
			return nil
		}
		now.Add(round)
		return t.update(now, now.State())
	})
}

func openByID(tx *db.Tx, by actor.Actor, which id.Tournament) (*loaded, error) {
	onBoard, err := boardOf(tx, which)
	if err != nil {
		return nil, err
	}
	b, err := board.OpenByID(tx, by, onBoard, community.See)
	if err != nil {
		return nil, err
	}
	return load(tx, b, which)
}

func lockForJob(tx *db.Tx, which id.Tournament) (*loaded, error) {
	onBoard, err := boardOf(tx, which)
	if err != nil {
		return nil, err
	}
	b, err := board.LockByID(tx, actor.Timer(), onBoard, community.Moderate)
	if err != nil {
		return nil, err
	}
	return load(tx, b.View, which)
}
