package results

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/components/resultui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// An operation is the method of the result service that carries out an action.
type operation func(*result.Service, context.Context, actor.Actor, result.Decision) (result.Receipt, error)

// An attempt is a form that was sent about a result, and refused.
type attempt struct {
	Action result.Action
	request.Form
}

// of is the form of an action, which is blank unless it is the one that was refused.
func (a attempt) of(action result.Action) request.Form {
	if action != a.Action {
		return request.Form{}
	}
	return a.Form
}

func decision(action result.Action, run operation) request.Route {
	return act(action, func(v *request.Visit, form request.Form, number id.Result) error {
		revision, err := form.Int("revision", 0, 0, math.MaxInt32)
		if err != nil {
			return request.ErrUnreadable
		}
		d := result.Decision{Result: number, Revision: revision, Reason: form.Get("reason")}
		if undoes(action) {
			answered, err := previewui.Interpose(v, form, undoQuestion(action, number), func(ctx context.Context) error {
				_, err := run(v.App.Results, ctx, v.Actor, d)
				return err
			})
			if answered || err != nil {
				return err
			}
		}
		r, err := run(v.App.Results, v.Context(), v.Actor, d)
		if err != nil {
			return err
		}
		next, done := cmp.Or(form.Get("back"), urls.Result(number)), i18n.M("web.decided."+string(action))
		switch {
		case action == result.Delete:
			next = urls.Board(r.Board.Ref())
		case action == result.Approve && r.Status == result.Pending:
			done = i18n.M("web.decided.agree")
		case resultui.OwnAward(r) != nil:
			next = urls.Result(number) // the result screen is not to be missed
		}
		return v.Done(next, done)
	})
}

func vote(v *request.Visit, form request.Form, number id.Result) error {
	stars, err := form.Int("stars", 0, 1, result.MaxStars)
	if err != nil || stars == 0 {
		return apperr.Invalid("vote_unreadable").Int("Max", result.MaxStars)
	}
	if _, err := v.App.Results.Vote(v.Context(), v.Actor, number, stars); err != nil {
		return err
	}
	return v.Done(cmp.Or(form.Get("back"), urls.Result(number)), i18n.M("web.decided.vote"))
}

// act is the route of an action, whose work answers if it succeeds. A refusal is
// shown on the receipt, as it stands by then.
func act(action result.Action, work func(*request.Visit, request.Form, id.Result) error) request.Route {
	return request.Post("/results/{result}/"+string(action), func(v *request.Visit) error {
		number, err := request.PathID[id.Result](v, "result")
		if err != nil {
			return err
		}
		return v.Submit(func(form request.Form) error {
			return work(v, form, number)
		}, func(form request.Form) error {
			return renderReceipt(v, attempt{action, form})
		})
	})
}

// reasoned lists those of the reader's actions that ask for a reason, and so for a second step.
func reasoned(r result.Receipt) []result.Action {
	actions := []result.Action{
		result.Dispute, result.Reject, result.Appeal, result.Dismiss, result.Cancel, result.Delete,
	}
	return slices.DeleteFunc(actions, func(action result.Action) bool { return !r.May(action) })
}

func actionHint(action result.Action) i18n.Message {
	return i18n.M("web.decide."+string(action)+"_hint").Int("Days", result.AppealDays)
}

// undoes reports whether an action can take a settlement back, and so shows first what would move.
func undoes(action result.Action) bool { return action == result.Cancel || action == result.Delete }

func undoQuestion(action result.Action, number id.Result) adminui.Question {
	return adminui.Question{
		Ask: i18n.M("preview.ask." + string(action)), Consequence: actionHint(action),
		Yes: resultui.ActionName(action), Back: urls.Result(number),
	}
}
