package appkey_test

import (
	"testing"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/appkey"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAKeyGrantsNoMoreThanItHas(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Community("other")
		issued := Must(s.Keys.Create(t.Context(), s.Operator, appkey.Draft{Name: "App", Community: "club", Scopes: []actor.Scope{actor.Keys, actor.Read}}))(t)
		app := Must(s.Keys.Authenticate(t.Context(), issued.Secret, ""))(t)
		for code, draft := range map[string]appkey.Draft{
			"operator_only":    {Name: "Site"},
			"key_out_of_reach": {Name: "Other", Community: "other"},
			"scope_missing":    {Name: "More", Community: "club", Scopes: []actor.Scope{actor.Results}},
			"out_of_range":     {Name: "Unlimited", Community: "club", Rate: new(0)},
			"choice_unknown":   {Name: "Odd", Community: "club", Scopes: []actor.Scope{"root"}},
		} {
			Refused(t, Err(s.Keys.Create(t.Context(), app, draft)), code)
		}
		Equal(t, Must(s.Keys.Create(t.Context(), app, appkey.Draft{Name: "Copy", Community: "club"}))(t).Scopes, issued.Scopes)
		Refused(t, Err(s.Results.Report(t.Context(), app, ref, Game("Ana > Bia"))), "scope_missing")
		Refused(t, Err(s.Keys.Authenticate(t.Context(), issued.Secret, "Ana")), "scope_missing")

		Refused(t, s.Keys.Revoke(t.Context(), s.Operator, "other", issued.ID), "key_unknown")
		Check(t, s.Keys.Revoke(t.Context(), s.Operator, "club", issued.ID))
		Refused(t, Err(s.Keys.Authenticate(t.Context(), issued.Secret, "")), "key_invalid")
	})
}
