package matches

import (
	"cmp"
	"fmt"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func queueRef(v *request.Visit) matchmaking.QueueRef {
	return matchmaking.QueueRef{Community: v.Community(), Queue: v.Request.PathValue("queue")}
}

func showOverview(v *request.Visit) error {
	o, err := v.App.Matches.Overview(v.Context(), v.Actor, v.Community())
	if err != nil {
		return err
	}
	return v.Render(overviewPage(o))
}

func showParty(v *request.Visit) error { return renderParty(v, request.Form{}) }

func renderParty(v *request.Visit, form request.Form) error {
	q, err := v.App.Matches.Queue(v.Context(), v.Actor, queueRef(v))
	if err := cmp.Or(err, q.Board.Access.Require(community.Play)); err != nil {
		return err
	}
	suggested, err := memberui.Suggest(v, v.Community(), "")
	if err != nil {
		return err
	}
	return v.RenderForm(form, partyPage(q, form, suggested))
}

func friendField(i int) string { return fmt.Sprintf("friends[%d]", i) }

func join(v *request.Visit) error {
	a, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.Play)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		var e matchmaking.Entry
		e.Leader.ID, _ = request.FormID[id.Player](form, "leader") // which most forms go without
		for i := 0; form.Has(friendField(i)) && i < pickup.MaxSideSize; i++ {
			if form.Text(friendField(i)) == "" {
				continue
			}
			friend, err := memberui.Find(v, a, form, friendField(i))
			if e.Friends = append(e.Friends, community.Who{ID: friend.ID}); err != nil {
				return err
			}
		}
		q, err := v.App.Matches.Join(v.Context(), v.Actor, queueRef(v), e)
		switch {
		case err != nil:
			return err
		case q.Match != 0:
			return v.Redirect(urls.Match(matchmaking.MatchRef{Community: a.Slug, ID: q.Match}))
		default:
			return v.Done(urls.Play(a.Slug), i18n.M("web.play.joined"))
		}
	}, func(form request.Form) error {
		if form.Has(friendField(0)) {
			return renderParty(v, form)
		}
		return v.Done(urls.Play(a.Slug), form.Refusal.Message)
	})
}

func leave(v *request.Visit) error {
	_, err := v.App.Matches.Leave(v.Context(), v.Actor, queueRef(v))
	return adminui.Conclude(v, urls.Play(v.Community()), i18n.M("queue.left"), err)
}

func liftPause(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	player, _ := request.FormID[id.Player](form, "player") // which the operation refuses
	err = v.App.Matches.LiftPause(v.Context(), v.Actor, v.Community(), community.Who{ID: player})
	return adminui.Conclude(v, urls.Play(v.Community()), i18n.M("queue.pause_lifted"), err)
}
