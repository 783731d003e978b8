// Package results takes reports and the decisions on them, and shows their receipts in short.
package results

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

var (
	matches = command.Open(standing.Type.Versus)
	scored  = command.Open(func(t standing.Type) bool { return !t.HasRecord() && !t.Timed() && !t.Gallery() })
	timed   = command.Open(standing.Type.Timed)
	teams   = command.Open(standing.Type.Together)
	tables  = command.Open(standing.Type.AwardsPoints)
	gallery = command.BoardFilter(func(b board.Board) bool { return b.Type.Gallery() })
)

const maxScore = 30 // characters

// Area declares what members do with results.
func Area() command.Area {
	extras := func(boards command.BoardFilter) []command.Option {
		return []command.Option{tagsOption(boards), command.Picture("proof"), command.Text("note", result.MaxNote)}
	}
	return command.Area{
		Name: i18n.M("bot.area.results"),
		Commands: []command.Command{
			{Path: "report match", Run: command.With(matches.Find, reportMatch),
				Public: true, Options: slices.Concat([]command.Option{
					command.User("opponent").Require(), command.OneOf("outcome", outcomes(), outcomeName),
					command.Text("score", match.MaxScoreText).As("match_score"), matches.Option(), command.User("player").As("first_player"),
				}, numbered("teammate", 1, maxTeam-1), numbered("opponent", 2, maxTeam), extras(matches))},
			{Path: "report table", Run: command.With(matches.Find, reportTable),
				Public: true, Options: slices.Concat([]command.Option{
					command.User("place1").As("place").Require(), command.User("place2").As("place").Require(),
				}, numbered("place", 3, maxTable),
					[]command.Option{command.Text("scores", maxTable*maxScore), matches.Option()}, extras(matches))},
			{Path: "report coop", Run: command.With(teams.Find, reportTeam), Public: true, Options: slices.Concat([]command.Option{
				command.OneOf("outcome", []match.Outcome{match.Won, match.Lost}, outcomeName).Require(), teams.Option(),
			}, numbered("teammate", 1, maxTeam+2), extras(teams))},
			{Path: "report score", Run: command.With(scored.Find, reportEntry), Public: true, Options: append([]command.Option{
				command.Text("score", maxScore).Require(), scored.Option(), command.User("player").As("entrant"),
			}, extras(scored)...)},
			{Path: "report time", Run: command.With(timed.Find, reportEntry), Public: true, Options: append([]command.Option{
				command.Text("time", maxScore).Require(), timed.Option(), command.User("player").As("entrant"),
			}, extras(timed)...)},
			{Path: "report picture", Run: command.With(gallery.Find, reportPicture), Public: true, Options: []command.Option{
				command.Picture("picture").Require(), command.Text("title", result.MaxTitle).Require(), gallery.Option(), tagsOption(gallery),
			}},
			{Path: "appeal", Run: command.With(typed, appeal), Options: []command.Option{
				ownResultOption(), command.Text("reason", result.MaxReason).Require(),
			}},
			{Path: "vote", Run: command.With(gallery.Find, browse), Options: []command.Option{gallery.Option()}},
		},
		Controls: []command.Control{
			{Name: "report", Run: command.With(command.BoardArg, startReport)},
			{Name: "against", Run: command.With(command.BoardArg, askOutcome)},
			{Name: "outcome", Run: command.With(command.BoardArg, finishReport)},
			{Name: "entry", Run: command.With(command.BoardArg, reportEntry)},
			{Name: "decide", Run: command.With(pressed, decide)},
			{Name: "dispute", Run: command.With(pressed, dispute)},
			{Name: "appeal", Run: command.With(pressed, appeal)},
			{Name: "gallery", Run: command.With(command.BoardArg, browse)},
			{Name: "vote", Run: command.With(pressed, vote)},
		},
	}
}

// ModeratorArea declares what moderators do. Discord shows it to all, since
// the roles that make a moderator need have no permission.
func ModeratorArea() command.Area {
	reason := command.Text("reason", result.MaxReason)
	pending, approved := resultOption(result.Pending), resultOption(result.Approved)
	return command.Area{
		Name: i18n.M("bot.area.moderators"),
		Commands: []command.Command{
			{Path: "mod pending", Run: showPending},
			{Path: "mod appeals", Run: showAppeals},
			{Path: "mod deduct", Run: command.With(tables.Find, deduct), Public: true, Options: []command.Option{
				command.User("player").As("deducted_from").Require(), command.Text("points", maxScore).As("deducted").Require(),
				command.Text("reason", board.MaxDeductionReason).Require(), tables.Option(),
			}},
			{
				Path: "mod approve", Run: command.With(named, order(result.Approve)),
				Public: true, Options: []command.Option{pending},
			},
			{
				Path: "mod reject", Run: command.With(named, order(result.Reject)),
				Public: true, Options: []command.Option{pending, reason},
			},
			{
				Path: "mod edit", Run: command.With(named, startEdit),
				Options: []command.Option{resultOption(result.Pending, result.Approved), command.PreviewOption()},
			},
			{
				Path: "mod cancel", Run: command.With(named, cancel),
				Options: []command.Option{approved, reason, command.PreviewOption()},
			},
		},
		Controls: []command.Control{
			{Name: "pending", Run: showPending}, {Name: "appeals", Run: showAppeals},
			{Name: "edit", Run: command.With(pressed, finishEdit)},
		},
	}
}

func numbered(name string, first, last int) (options []command.Option) {
	for n := first; n <= last; n++ {
		options = append(options, command.User(name+strconv.Itoa(n)).As(name))
	}
	return options
}

// get reads a result of the call's own community: what a server says of its roles counts only there.
func get(c *command.Call, number string) (result.Receipt, error) {
	r, err := c.App.Results.Get(c.Context, c.Actor, command.Parse[id.Result](strings.TrimPrefix(number, "#")))
	if err == nil && r.Board.Community != c.Access.ID || errors.Is(err, result.ErrUnknown) {
		return r, result.ErrUnknown.With("ID", number)
	}
	return r, err
}

// pressed finds the result that a control names, if it has not been edited since.
func pressed(c *command.Call) (result.Receipt, error) {
	r, err := get(c, c.Arg(0))
	if err == nil && r.Revision != command.Parse[int](c.Arg(1)) {
		err = apperr.Conflict("result_changed")
	}
	return r, err
}

// named finds the result that a referee's or a moderator's command names.
func named(c *command.Call) (result.Receipt, error) {
	if err := c.Access.Require(community.ApproveAny); err != nil {
		return result.Receipt{}, err
	}
	return typed(c)
}

func typed(c *command.Call) (result.Receipt, error) { return get(c, c.Text("result")) }

func decision(r result.Receipt, reason string) result.Decision {
	return result.Decision{Result: r.ID, Revision: r.Revision, Reason: reason}
}
