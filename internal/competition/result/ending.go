package result

import (
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
)

// finishes works out how each seat ended, from their claims and from any sets and shoot-out, which it writes into r.
func (d Draft) finishes(r *Result, b board.Board, claims []match.Claim) (finishes []match.Finish, err error) {
	r.Sets, r.ShootOut = "", ""
	if d.TeamWon != nil {
		if !b.Type.Together() {
			return nil, apperr.At("won", b.ErrWrongType())
		}
		if claims[0].Place = 2; *d.TeamWon {
			claims[0].Place = 1
		}
	}
	if d.Sets != "" {
		if claims, err = r.takeSets(b, d.Sets, claims); err != nil {
			return nil, apperr.At("sets", err)
		}
	}
	switch forfeit := slices.ContainsFunc(claims, func(c match.Claim) bool { return c.Forfeited }); {
	case !forfeit:
		finishes, err = finishesOf(b, claims)
	case b.Type.TakesEndings():
		finishes, err = match.Forfeit(claims)
	default:
		err = apperr.At("seats", b.ErrWrongType())
	}
	if err != nil || d.ShootOut == "" {
		return finishes, err
	}
	return finishes, apperr.At("shootout", r.takeShootOut(b, d.ShootOut, finishes))
}

func (r *Result) takeSets(b board.Board, typed string, claims []match.Claim) ([]match.Claim, error) {
	sets, err := match.ParseSets(typed)
	switch {
	case !b.Type.TakesEndings():
		return nil, b.ErrWrongType()
	case err != nil:
		return nil, err
	case b.LowestWins() && !sets.Walkover:
		return nil, board.ErrSetsWithLowest
	}
	r.Sets = sets.String()
	return sets.Apply(claims)
}

func (r *Result) takeShootOut(b board.Board, typed string, finishes []match.Finish) error {
	goals, err := match.ParseShootOut(typed)
	switch {
	case !b.Type.TakesEndings():
		return b.ErrWrongType()
	case err != nil:
		return err
	case match.Sides(finishes) != 2 || match.Last(finishes) != 1:
		return apperr.Invalid("shootout_without_draw")
	}
	r.ShootOut = goals.String()
	return nil
}

// GoesThrough reports whether a seat's side won the shoot-out.
func (r Result) GoesThrough(seat Seat) bool {
	if r.ShootOut == "" {
		return false
	}
	goals, err := match.ParseShootOut(r.ShootOut)
	return err == nil && goals.Winner() == seat.Side
}

// Ending says what the seats' scores leave out, from the view of a side. It is zero if they say all.
func (r Result) Ending(side int) i18n.Message {
	sets, _ := match.ParseSets(r.Sets) // which is empty if there are none
	goals, _ := match.ParseShootOut(r.ShootOut)
	if side != 0 {
		sets, goals = sets.Reversed(), match.ShootOut{goals[1], goals[0]}
	}
	switch {
	case match.IsForfeit(r.Seats):
		return i18n.M("result.ending.forfeit")
	case goals == match.ShootOutWonBy(0):
		return i18n.M("result.ending.shootout_won")
	case goals == match.ShootOutWonBy(1):
		return i18n.M("result.ending.shootout_lost")
	case r.ShootOut != "":
		return i18n.M("result.ending.shootout").With("Goals", goals.String())
	case r.Sets != "":
		return i18n.M("result.ending.sets").With("Sets", sets.String())
	default:
		return i18n.Message{}
	}
}
