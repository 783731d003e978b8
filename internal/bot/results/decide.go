package results

import (
	"context"
	"fmt"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

// act takes an action that is allowed now. A stale button so gets a reason, where the operation would shrug.
func act(c *command.Call, r result.Receipt, action result.Action) (result.Receipt, error) {
	operation, known := map[result.Action]func(context.Context, actor.Actor, result.Decision) (result.Receipt, error){
		result.Approve: c.App.Results.Approve, result.Reject: c.App.Results.Reject, result.Dispute: c.App.Results.Dispute,
		result.Withdraw: c.App.Results.Withdraw, result.Cancel: c.App.Results.Cancel,
		result.Appeal: c.App.Results.Appeal, result.Dismiss: c.App.Results.Dismiss,
	}[action]
	if !known {
		return r, command.ErrStale
	}
	if err := r.Allow(action); err != nil {
		return r, err
	}
	return operation(c.Once(), c.Actor, decision(r, c.Text("reason")))
}

// decide is a button under a report. Its message becomes the receipt.
func decide(c *command.Call, r result.Receipt) (command.Reply, error) {
	action, kind := result.Action(c.Arg(2)), guild.PostKind(c.Arg(3))
	if (action == result.Dispute || action == result.Appeal) && r.May(action) {
		return c.Form(i18n.M("bot.action."+string(action)), command.ID(string(action), r.ID, r.Revision),
			command.Field{Name: "reason", Label: i18n.M("bot.dispute.why"), MaxLength: result.MaxReason, Long: true})
	}
	if action == result.Cancel {
		if question, asked, err := askToCancel(c, r); asked || err != nil {
			return question, err
		}
	}
	r, err := act(c, r, action)
	if err != nil {
		return command.Reply{}, err
	}
	if c.InPrivate {
		m := card(c.Localizer, r, "")
		next := "pending"
		if action == result.Dismiss || action == result.Cancel {
			next = "appeals"
		}
		m.Rows = append(m.Rows, command.Row{c.Button(command.Primary, i18n.M("bot.next"), command.ID(next, 1))})
		return c.Show(m)
	}
	m, err := posted(c.Public(), r, kind, c.Channel)
	return command.Reply{Message: m, Update: true, Post: command.Post{Kind: kind, Subject: int64(r.ID)}}, err
}

func dispute(c *command.Call, r result.Receipt) (command.Reply, error) {
	if _, err := act(c, r, result.Dispute); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.dispute.sent"))
}

func appeal(c *command.Call, r result.Receipt) (command.Reply, error) {
	if _, err := act(c, r, result.Appeal); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.appeal.sent"))
}

// order is a moderator's command for an action.
func order(action result.Action) func(*command.Call, result.Receipt) (command.Reply, error) {
	return func(c *command.Call, r result.Receipt) (command.Reply, error) {
		r, err := act(c, r, action)
		if err != nil {
			return command.Reply{}, err
		}
		return command.Reply{Message: card(c.Public(), r, ""), Public: true}, nil
	}
}

func cancel(c *command.Call, r result.Receipt) (command.Reply, error) {
	if question, asked, err := askToCancel(c, r); asked || err != nil {
		return question, err
	}
	return order(result.Cancel)(c, r)
}

func askToCancel(c *command.Call, r result.Receipt) (question command.Reply, asked bool, err error) {
	return c.AskFirst(func(ctx context.Context) error {
		_, err := c.App.Results.Cancel(ctx, c.Actor, decision(r, c.Text("reason")))
		return err
	})
}

func showPending(c *command.Call) (command.Reply, error) {
	if err := c.Access.Require(community.ApproveAny); err != nil {
		return command.Reply{}, err
	}
	return showWaiting(c, "pending", result.Filter{Status: result.Pending}, i18n.M("bot.pending.none"))
}

func showAppeals(c *command.Call) (command.Reply, error) {
	if err := c.Access.Require(community.Moderate); err != nil {
		return command.Reply{}, err
	}
	return showWaiting(c, "appeals", result.Filter{Appealed: true}, i18n.M("bot.appeal.none"))
}

// showWaiting shows one result at a time, so that each has its buttons.
func showWaiting(c *command.Call, control string, filter result.Filter, none i18n.Message) (command.Reply, error) {
	number := max(1, command.Parse[int](c.Arg(0)))
	filter.Page = pagination.Request{Limit: 1, Offset: number - 1}
	found, err := c.App.Results.List(c.Context, c.Actor, c.Access.Slug, filter)
	if err != nil {
		return command.Reply{}, err
	}
	m := client.Message{Content: c.Say(none)}
	if len(found.Items) > 0 {
		m = card(c.Localizer, found.Items[0], "")
	}
	m.Rows = append(m.Rows, c.Pager(number, found.More, func(number int) string { return command.ID(control, number) }))
	return c.Show(m)
}

// maxSuggested is how many of the latest results of a status are offered by name. Any other is typed by its number.
const maxSuggested = 200

func resultOption(statuses ...result.Status) command.Option {
	return resultPicker(func(*command.Call) id.Player { return 0 }, statuses...)
}

// ownResultOption offers the settled results in which the caller played.
func ownResultOption() command.Option {
	return resultPicker(func(c *command.Call) id.Player { return c.Player.ID }, result.Approved)
}

func resultPicker(of func(*command.Call) id.Player, statuses ...result.Status) command.Option {
	return command.Pick("result", func(c *command.Call, typed string) ([]command.Suggestion, error) {
		var all []result.Receipt
		for _, status := range statuses {
			filter := result.Filter{Status: status, Player: of(c), Page: pagination.Request{Limit: maxSuggested}}
			found, err := c.App.Results.List(c.Context, c.Actor, c.Access.Slug, filter)
			if err != nil {
				return nil, err
			}
			all = append(all, found.Items...)
		}
		return command.Matching(typed, all, func(r result.Receipt) command.Suggestion {
			names := make([]string, len(r.Seats))
			for i, seat := range r.Seats {
				names[i] = seat.Player.Name
			}
			return command.Suggestion{
				Value: fmt.Sprint(r.ID), Label: fmt.Sprintf("#%d %s · %s", r.ID, strings.Join(names, ", "), r.Board.Name),
			}
		}), nil
	}).Require()
}
