package matches

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/web/components/matchui"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func openMatch(v *request.Visit) (matchmaking.MatchView, error) {
	which, err := request.PathID[id.Match](v, "match")
	if err != nil {
		return matchmaking.MatchView{}, err
	}
	return v.App.Matches.Match(v.Context(), v.Actor, matchmaking.MatchRef{Community: v.Community(), ID: which})
}

func showMatch(v *request.Visit) error { return renderMatch(v, request.Form{}) }

func renderMatch(v *request.Visit, form request.Form) error {
	m, err := openMatch(v)
	if err != nil {
		return err
	}
	return v.RenderForm(form, matchPage(m, form))
}

// act takes any form of a match's page, each of which names its action.
func act(v *request.Visit) error {
	if _, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.Play); err != nil {
		return err
	}
	m, err := openMatch(v)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		after, err := perform(v, m, form)
		if err != nil {
			return err
		}
		return v.Redirect(urls.Match(matchmaking.MatchRef{Community: v.Community(), ID: cmp.Or(after.Rematch, m.ID)}))
	}, func(form request.Form) error {
		if form.Has("value") { // a button, with nothing typed to keep
			return v.Done(urls.Match(m.Ref()), form.Refusal.Message)
		}
		return renderMatch(v, form)
	})
}

func perform(v *request.Visit, m matchmaking.MatchView, form request.Form) (matchmaking.MatchView, error) {
	matches, ctx, ref := v.App.Matches, v.Context(), m.Ref()
	switch value := form.Get("value"); form.Get("action") {
	case "ready":
		return matches.Ready(ctx, v.Actor, ref)
	case "decline":
		return matches.Decline(ctx, v.Actor, ref)
	case "volunteer":
		return matches.Volunteer(ctx, v.Actor, ref)
	case "pick":
		return matches.Pick(ctx, v.Actor, ref, community.ParseWho("id:"+value))
	case "map":
		return matches.ChooseMap(ctx, v.Actor, ref, value)
	case "substitution":
		return matches.Substitution(ctx, v.Actor, ref, matchmaking.SubstitutionStep(value))
	case "rematch":
		return matches.AskRematch(ctx, v.Actor, ref)
	case "cancel":
		return matches.Cancel(ctx, v.Actor, ref)
	case "code":
		return matches.SetCode(ctx, v.Actor, ref, form.Get("code"))
	case "substitute":
		in, err := memberui.Find(v, m.Board.Access, form, "in")
		if err != nil {
			return m, err
		}
		return matches.Substitute(ctx, v.Actor, ref, community.ParseWho("id:"+form.Get("out")), community.Who{ID: in.ID})
	case "vote_cancel":
		return matches.Vote(ctx, v.Actor, ref, matchmaking.Report{Outcome: pickup.Outcome{Cancel: true}})
	case "agree":
		r, err := m.Agreeing(terms.Digest(value))
		if err != nil {
			return m, err
		}
		return matches.Vote(ctx, v.Actor, ref, r)
	case "vote", "decide":
		r, err := matchui.ReadReport(m.Match, form)
		if err != nil {
			return m, err
		}
		if form.Get("action") == "decide" {
			return matches.Decide(ctx, v.Actor, ref, r)
		}
		return matches.Vote(ctx, v.Actor, ref, r)
	default:
		return m, request.ErrUnreadable
	}
}

func asksReady(m matchmaking.MatchView) bool {
	return m.Status == matchmaking.ReadyCheck || m.Status == matchmaking.Invited
}

// mayTake reports whether the reader is one who could take a step of a substitution.
func mayTake(m matchmaking.MatchView, step matchmaking.SubstitutionStep) bool {
	switch own := m.Own(); {
	case own == nil:
		return step == matchmaking.OfferSubstitute && m.Board.Access.Status == community.Active
	case step == matchmaking.AcceptSubstitute:
		return slices.ContainsFunc(m.Seats, func(s matchmaking.Seat) bool { return s.Substitute != 0 && s.Side != own.Side })
	default:
		return step == matchmaking.AskSubstitute && !own.Leaving || step == matchmaking.StopAsking && own.Leaving
	}
}
