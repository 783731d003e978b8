package tournament

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/score"
)

// A Report is a game of a fixture, as someone types it. Its lists are in the order of the fixture's sides.
type Report struct {
	Scores []score.Score
	Places []int
	// Winner names the entrant who won, or who goes through after a draw. WinningSide does so by its side, from one.
	Winner      string
	WinningSide int
	Draw        bool
	// Forfeited says which sides did not come.
	Forfeited      []bool
	Sets, ShootOut string
	// Lineups say who played for each side. An empty one stands for its roster.
	Lineups  [][]community.Who
	PlayedAt time.Time
	Neutral  bool
	Note     string
	Tags     map[string]string

	// Game, from one, says which of a series it is. Zero is the next in a report, and the latest in a correction.
	Game int
	// Seen binds it to the sides that a form showed: see Fixture.Terms.
	Seen  terms.Digest
	Later fixture.Later
	// Channel is the one in Discord where the report is made, and answered.
	Channel string

	// automatic marks a game that the site played. Its loser is eliminated, and whoever played it tells the players.
	automatic bool
}

// ErrNoFixture says that a tournament has no such fixture, or no longer has.
var ErrNoFixture = apperr.NotFound("fixture_unknown")

func (t *loaded) fixture(which id.Fixture) (*fixture.Fixture, error) {
	if i := slices.IndexFunc(t.fixtures, func(f fixture.Fixture) bool { return f.ID == which }); i >= 0 {
		return &t.fixtures[i], nil
	}
	return nil, ErrNoFixture
}

// onFixture is an operation that answers with the receipt of one of a fixture's results.
func (s *Service) onFixture(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, right community.Right,
	work func(*loaded, *fixture.Fixture) (result.Receipt, error)) (result.Receipt, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none result.Receipt, err error) {
		t, err := lock(tx, by, ref, right)
		if err != nil {
			return none, err
		}
		f, err := t.fixture(which)
		if err := cmp.Or(t.require(t.Status == Running || t.Status == Finished), err); err != nil {
			return none, err
		}
		return work(t, f)
	})
}

// Report takes a fixture's next game as an ordinary result. If the same outcome waits for approval, it approves that.
func (s *Service) Report(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, r Report) (result.Receipt, error) {
	return s.onFixture(ctx, by, ref, which, community.Play, func(t *loaded, f *fixture.Fixture) (result.Receipt, error) {
		return s.report(t, f, r)
	})
}

var errReported = apperr.Conflict("fixture_reported")

// takesGame refuses a game of a fixture that is not waiting for one. One whose winner a ruling keeps may be played again.
func takesGame(f *fixture.Fixture, number int) error {
	switch approved := len(f.Record().Games); {
	case f.Status == bracket.Waiting || f.Status == bracket.Bye:
		return apperr.Conflict("fixture_not_ready")
	case f.Status == bracket.Played && (!f.Kept || approved > 0), number != 0 && number <= approved:
		return errReported
	default:
		return nil
	}
}

func (s *Service) report(t *loaded, f *fixture.Fixture, r Report) (receipt result.Receipt, err error) {
	if err := cmp.Or(t.requireHumanGames(), r.Seen.Check(terms.Of(f.Sides)), takesGame(f, r.Game), r.Later.Check()); err != nil {
		return receipt, err
	}
	draft, named, err := t.draft(f, r)
	if err != nil {
		return receipt, err
	}
	by := t.Board.Access.Actor
	if pending, waits := f.Pending(); waits {
		if err := t.requireSame(pending, draft, named); err != nil {
			return receipt, err
		}
		if receipt, err = s.results.ApproveInTx(t.tx, by, result.Decision{Result: pending.Result}); apperr.Code(err) == "opponent_only" {
			return receipt, errReported
		} else if err != nil {
			return receipt, err
		}
		return receipt, t.attach(f, receipt.AsGame(pending.Order, pending.Through), r.Later)
	}
	if receipt, err = s.results.ReportInTx(t.tx, by, t.Board.Ref(), draft, nil); err != nil {
		return receipt, atReport(err)
	}
	return receipt, t.attach(f, receipt.AsGame(nil, named), r.Later)
}

// requireSame refuses a draft whose outcome is not that of a game.
func (t *loaded) requireSame(g fixture.Game, draft result.Draft, named int) error {
	drafted, err := result.NewPast(t.Board.Board, draft, t.tx.Now(), func(who community.Who) (community.Member, error) {
		return t.Board.Access.Find(t.tx, who)
	})
	if err != nil {
		return atReport(err)
	}
	if !drafted.AsGame(nil, named).Equal(g.Game) {
		return apperr.Conflict("fixture_reported_otherwise").With("Result", strconv.FormatInt(int64(g.Result), 10))
	}
	return nil
}

func (t *loaded) attach(f *fixture.Fixture, g fixture.Game, later fixture.Later) error {
	if err := f.Attach(t.tx, g); err != nil {
		return err
	}
	return t.followGames(f.ID, later)
}

// gameToChange finds the game that a correction names.
func gameToChange(f *fixture.Fixture, r Report) (fixture.Game, error) {
	number := cmp.Or(r.Game, len(f.Games))
	if number < 1 || number > len(f.Games) {
		return fixture.Game{}, apperr.Conflict("fixture_not_played")
	}
	return f.Games[number-1], cmp.Or(r.Seen.Check(terms.Of(f.Sides)), r.Later.Check())
}

// Correct edits a game of a fixture, and approves it if it was pending. Its players stay, unless lineups name others.
func (s *Service) Correct(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, r Report) (result.Receipt, error) {
	return s.onFixture(ctx, by, ref, which, community.Moderate, func(t *loaded, f *fixture.Fixture) (receipt result.Receipt, err error) {
		g, err := gameToChange(f, r)
		if err != nil {
			return receipt, err
		}
		before, err := result.LoadInTx(t.tx, t.Board.Board, g.Result)
		if err != nil {
			return receipt, err
		}
		draft, named, err := t.draft(f, r.keeping(before, g.Order))
		if err != nil {
			return receipt, err
		}
		if receipt, err = s.results.EditInTx(t.tx, by, result.Decision{Result: g.Result}, draft); err == nil && !g.Approved {
			receipt, err = s.results.ApproveInTx(t.tx, by, result.Decision{Result: g.Result})
		}
		if err != nil {
			return receipt, atReport(err)
		}
		return receipt, t.attach(f, receipt.AsGame(nil, named), r.Later)
	})
}

// keeping fills in from a result what a correction leaves out.
func (r Report) keeping(before result.Result, order []int) Report {
	lineups := make([][]community.Who, max(len(order), len(r.Lineups)))
	copy(lineups, r.Lineups)
	for _, seat := range before.Seats {
		if side := order[seat.Side]; side >= len(r.Lineups) || len(r.Lineups[side]) == 0 {
			lineups[side] = append(lineups[side], community.Who{ID: seat.Player.ID})
		}
	}
	r.Lineups, r.Note, r.Neutral = lineups, cmp.Or(r.Note, before.Note), r.Neutral || before.Neutral
	return r
}

// Undo cancels a game of a fixture, or rejects it if it is pending. Of the report it reads only Game, Seen and Later.
func (s *Service) Undo(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, r Report) (result.Receipt, error) {
	return s.onFixture(ctx, by, ref, which, community.Moderate, func(t *loaded, f *fixture.Fixture) (receipt result.Receipt, err error) {
		g, err := gameToChange(f, r)
		if err != nil {
			return receipt, err
		}
		if receipt, err = result.CancelInTx(t.tx, by, result.Decision{Result: g.Result}); err != nil {
			return receipt, err
		}
		f.Games = slices.DeleteFunc(f.Games, func(had fixture.Game) bool { return had.Result == g.Result })
		if err := fixture.Detach(t.tx, g.Result); err != nil {
			return receipt, err
		}
		return receipt, t.followGames(f.ID, r.Later)
	})
}
