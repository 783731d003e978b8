package nights

import (
	"fmt"
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/matchui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A deskView is a night, and the table at which the keyboard should be.
type deskView struct {
	matchmaking.Desk
	Focus int
}

func showNight(v *request.Visit) error {
	d, err := open(v, community.See)
	if err != nil {
		return err
	}
	focus, _ := strconv.Atoi(v.Query().Get("table"))
	return v.Render(nightPage(deskView{d, focus}))
}

func (d deskView) path(rest ...any) string { return urls.Night(d.Ref()) + fmt.Sprint(rest...) }

func (d deskView) isDesk() bool { return d.Board.Access.May(community.Moderate) }

// act is the handler of a form on the desk. It goes back to the form's table, and says there if it was refused.
func act(work func(*request.Visit, matchmaking.NightRef, request.Form) error) request.Handler {
	return func(v *request.Visit) error {
		ref, err := refOf(v)
		if err != nil {
			return err
		}
		form, err := v.Form()
		if err != nil {
			return err
		}
		err, back := work(v, ref, form), urls.With(urls.Night(ref), url.Values{"table": {form.Get("table")}})
		if refusal, ok := request.Refusal(err); ok && refusal.Kind == apperr.KindInvalid {
			return v.Done(back, refusal.Message)
		} else if err != nil {
			return adminui.Conclude(v, back, i18n.Message{}, err)
		}
		return v.Redirect(back)
	}
}

func arrive(v *request.Visit, ref matchmaking.NightRef, form request.Form) error {
	if !v.SignedIn() {
		return actor.ErrSignIn
	}
	_, err := v.App.Matches.Attend(v.Context(), v.Actor, ref, !form.Checked("gone"), community.Who{ID: v.Actor.Player})
	return err
}

func startGame(v *request.Visit, ref matchmaking.NightRef, form request.Form) error {
	var players []id.Player
	for _, field := range form.Values["players"] {
		players = append(players, community.ParseWho("id:"+field).ID)
	}
	table, _ := strconv.Atoi(form.Get("table")) // which the operation checks
	_, err := v.App.Matches.StartGame(v.Context(), v.Actor, ref, table, players)
	return err
}

func matchRef(v *request.Visit) matchmaking.MatchRef {
	which, _ := request.PathID[id.Match](v, "match") // the operation knows no match of zero
	return matchmaking.MatchRef{Community: v.Community(), ID: which}
}

func reportGame(v *request.Visit, _ matchmaking.NightRef, form request.Form) error {
	if _, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.ApproveAny); err != nil {
		return err
	}
	m, err := v.App.Matches.Match(v.Context(), v.Actor, matchRef(v))
	if err != nil {
		return err
	}
	r, err := matchui.ReadReport(m.Match, form)
	if err == nil {
		_, err = v.App.Matches.Decide(v.Once(), v.Actor, m.Ref(), r)
	}
	return err
}

func undoGame(v *request.Visit, ref matchmaking.NightRef, _ request.Form) error {
	_, err := v.App.Matches.UndoGame(v.Once(), v.Actor, ref, matchRef(v).ID)
	return err
}

func cancelGame(v *request.Visit, _ matchmaking.NightRef, _ request.Form) error {
	_, err := v.App.Matches.Cancel(v.Context(), v.Actor, matchRef(v))
	return err
}

func end(v *request.Visit, ref matchmaking.NightRef, _ request.Form) error {
	_, err := v.App.Matches.EndNight(v.Context(), v.Actor, ref)
	return err
}
