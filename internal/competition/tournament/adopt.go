package tournament

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/match"
)

// A Link is a fixture that a result is a game of, or that it could be counted for.
type Link struct {
	Tournament
	Fixture id.Fixture
	Round   i18n.Message
	// Counted is false for a result that was reported by itself, between the sides of a fixture that is ready.
	Counted bool
}

// LinkOf finds the fixture that a result is a game of, or else one for which the actor could count it.
func (s *Service) LinkOf(ctx context.Context, by actor.Actor, r result.Receipt) (link Link, err error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Link, error) {
		f, counted, err := fixture.OfResult(tx, r.ID)
		if err != nil || counted && f.Tournament == 0 {
			return link, err
		}
		candidates := []id.Tournament{f.Tournament}
		if !counted {
			candidates, err = db.Column[id.Tournament](tx, selectEntered+`AND t.board_id = $2 AND t.status = 'running' ORDER BY t.id`,
				r.Seats[0].Player.ID, r.BoardID)
		}
		for _, which := range candidates {
			t, err := openByID(tx, by, which)
			if err != nil {
				return link, err
			}
			for _, other := range t.fixtures {
				if other.ID == f.ID || !counted && other.Status == bracket.Ready && t.fits(&other, r.Result) {
					return Link{t.Tournament, other.ID, t.rules().State().Stages[other.Stage-1].RoundName(other.Slot), counted}, nil
				}
			}
		}
		return link, err
	})
}

func (t *loaded) fits(f *fixture.Fixture, r result.Result) bool {
	_, err := t.asGame(f, r)
	return err == nil
}

// asGame refuses a result that the actor may not count for a fixture.
func (t *loaded) asGame(f *fixture.Fixture, r result.Result) (g fixture.Game, err error) {
	var rosters [][]id.Player
	for _, e := range t.sidesOf(f.Sides) {
		rosters = append(rosters, playersOf(e))
	}
	order, same := r.Order(rosters)
	_, waits := f.Pending()
	a, own := t.Board.Access, r.SeatOf(t.Board.Access.Actor.Player)
	switch err := cmp.Or(t.requireHumanGames(), takesGame(f, 0)); {
	case err != nil:
		return g, err
	case waits:
		return g, errReported
	case !same, r.Status != result.Approved && r.Status != result.Pending,
		r.Status == result.Approved && r.Settlements[0].Unpaid == result.Imported:
		return g, apperr.Conflict("result_unfit_for_fixture")
	case a.May(community.ApproveAny):
	// An opponent who has approved a friendly game has not agreed to lose a fixture by it.
	case own < 0, r.Status == result.Approved && t.Board.Settings.Approval != board.AtOnce && r.Outcome(r.Seats[own]) != match.Lost:
		return g, a.Require(community.ApproveAny)
	}
	return r.AsGame(order, 0), nil
}

// Count makes a result that was reported by itself a game of a fixture between its sides. Doing so again changes nothing.
func (s *Service) Count(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, game id.Result) (View, error) {
	return s.change(ctx, by, ref, community.Play, func(t *loaded) error {
		f, err := t.fixture(which)
		if err := cmp.Or(t.require(t.Status == Running || t.Status == Finished), err); err != nil {
			return err
		}
		switch other, taken, err := fixture.OfResult(t.tx, game); {
		case err != nil || other.ID == f.ID:
			return err
		case taken:
			return apperr.Conflict("result_unfit_for_fixture")
		}
		r, err := result.LoadInTx(t.tx, t.Board.Board, game)
		if err != nil {
			return err
		}
		g, err := t.asGame(f, r)
		if err != nil {
			return err
		}
		counted := community.Event{Action: "tournament_result_counted", Board: t.Board.ID, Result: game, Detail: t.Name}
		if err := t.Board.Access.Log(t.tx, counted); err != nil {
			return err
		}
		return t.attach(f, g, "")
	})
}
