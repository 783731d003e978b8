// Package results takes reports and the decisions on them, and shows their receipts in short.
package results

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

var (
	matches = talk.Open(standing.Type.Versus)
	scored  = talk.Open(func(t standing.Type) bool { return !t.Versus() && !t.Timed() && !t.Gallery() })
	timed   = talk.Open(standing.Type.Timed)
	gallery = talk.BoardFilter(func(b board.Board) bool { return b.Type.Gallery() })
)

const maxScore = 30 // characters

// Area declares what members do with results.
func Area() talk.Area {
	extras := []talk.Option{talk.Picture("proof"), talk.Text("note", result.MaxNote)}
	return talk.Area{
		Name: i18n.M("bot.area.results"),
		Commands: []talk.Command{
			{Path: "report match", Run: talk.With(matches.Find, reportMatch), Public: true, Options: slices.Concat([]talk.Option{
				talk.User("opponent").Needed(), talk.OneOf("outcome", outcomes(), outcomeName), talk.Text("score", maxScore).As("match_score"), matches.Option(),
			}, numbered("teammate", 1, maxTeam-1), numbered("opponent", 2, maxTeam), extras)},
			{Path: "report table", Run: talk.With(matches.Find, reportTable), Public: true, Options: slices.Concat([]talk.Option{
				talk.User("place1").As("place").Needed(), talk.User("place2").As("place").Needed(),
			}, numbered("place", 3, maxTable), []talk.Option{talk.Text("scores", maxTable*maxScore), matches.Option()}, extras)},
			{Path: "report score", Run: talk.With(scored.Find, reportEntry), Public: true, Options: append([]talk.Option{
				talk.Text("score", maxScore).Needed(), scored.Option(), talk.User("player").As("entrant"),
			}, extras...)},
			{Path: "report time", Run: talk.With(timed.Find, reportEntry), Public: true, Options: append([]talk.Option{
				talk.Text("time", maxScore).Needed(), timed.Option(), talk.User("player").As("entrant"),
			}, extras...)},
			{Path: "report picture", Run: talk.With(gallery.Find, reportPicture), Public: true, Options: []talk.Option{
				talk.Picture("picture").Needed(), talk.Text("title", result.MaxTitle).Needed(), gallery.Option(),
			}},
			{Path: "appeal", Run: talk.With(typed, appeal), Options: []talk.Option{
				ownResultOption(), talk.Text("reason", result.MaxReason).Needed(),
			}},
			{Path: "vote", Run: talk.With(gallery.Find, browse), Options: []talk.Option{gallery.Option()}},
		},
		Controls: []talk.Control{
			{Name: "report", Run: talk.With(talk.BoardArg, startReport)},
			{Name: "against", Run: talk.With(talk.BoardArg, askOutcome)},
			{Name: "outcome", Run: talk.With(talk.BoardArg, finishReport)},
			{Name: "entry", Run: talk.With(talk.BoardArg, reportEntry)},
			{Name: "decide", Run: talk.With(pressed, decide)},
			{Name: "dispute", Run: talk.With(pressed, dispute)},
			{Name: "appeal", Run: talk.With(pressed, appeal)},
			{Name: "gallery", Run: talk.With(talk.BoardArg, browse)},
			{Name: "vote", Run: talk.With(pressed, vote)},
		},
	}
}

// ModeratorArea declares what moderators do. Discord shows it to all, since
// the roles that make a moderator need have no permission.
func ModeratorArea() talk.Area {
	reason := talk.Text("reason", result.MaxReason)
	pending, approved := resultOption(result.Pending), resultOption(result.Approved)
	return talk.Area{
		Name: i18n.M("bot.area.moderators"),
		Commands: []talk.Command{
			{Path: "mod pending", Run: showPending},
			{Path: "mod appeals", Run: showAppeals},
			{Path: "mod approve", Run: talk.With(named, order(result.Approve)), Public: true, Options: []talk.Option{pending}},
			{Path: "mod reject", Run: talk.With(named, order(result.Reject)), Public: true, Options: []talk.Option{pending, reason}},
			{Path: "mod edit", Run: talk.With(named, startEdit), Options: []talk.Option{resultOption(result.Pending, result.Approved)}},
			{Path: "mod cancel", Run: talk.With(named, order(result.Cancel)), Public: true, Options: []talk.Option{approved, reason}},
		},
		Controls: []talk.Control{
			{Name: "pending", Run: showPending}, {Name: "appeals", Run: showAppeals},
			{Name: "edit", Run: talk.With(pressed, finishEdit)},
		},
	}
}

func numbered(name string, first, last int) (options []talk.Option) {
	for n := first; n <= last; n++ {
		options = append(options, talk.User(name+strconv.Itoa(n)).As(name))
	}
	return options
}

// get reads a result of the call's own community: what a server says of its roles counts only there.
func get(c *talk.Call, number string) (result.Receipt, error) {
	r, err := c.App.Results.Get(c.Context, c.Actor, talk.Parse[id.Result](strings.TrimPrefix(number, "#")))
	if err == nil && r.Board.Community != c.Access.ID || errors.Is(err, result.ErrUnknown) {
		return r, result.ErrUnknown.With("ID", number)
	}
	return r, err
}

// pressed finds the result that a control names, if it has not been edited since.
func pressed(c *talk.Call) (result.Receipt, error) {
	r, err := get(c, c.Arg(0))
	if err == nil && r.Revision != talk.Parse[int](c.Arg(1)) {
		err = fault.Conflict("result_changed")
	}
	return r, err
}

// named finds the result that a moderator's command names.
func named(c *talk.Call) (result.Receipt, error) {
	if err := c.Access.Require(community.Moderate); err != nil {
		return result.Receipt{}, err
	}
	return typed(c)
}

func typed(c *talk.Call) (result.Receipt, error) { return get(c, c.Text("result")) }

func decision(r result.Receipt, reason string) result.Decision {
	return result.Decision{Result: r.ID, Revision: r.Revision, Reason: reason}
}
