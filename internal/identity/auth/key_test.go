package auth_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAKeyGrantsNoMoreThanItHas(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Community("other")
		issued := Must(s.Keys.Create(t.Context(), s.Operator,
			auth.KeyDraft{Name: "App", Community: "club", Scopes: []actor.Scope{actor.Keys, actor.Read}}))(t)
		app := Must(s.Keys.Authenticate(t.Context(), issued.Secret, ""))(t)
		for code, draft := range map[string]auth.KeyDraft{
			"operator_only":    {Name: "Site"},
			"key_out_of_reach": {Name: "Other", Community: "other"},
			"scope_missing":    {Name: "More", Community: "club", Scopes: []actor.Scope{actor.Results}},
			"out_of_range":     {Name: "Unlimited", Community: "club", Rate: new(0)},
			"choice_unknown":   {Name: "Odd", Community: "club", Scopes: []actor.Scope{"root"}},
		} {
			Refused(t, Err(s.Keys.Create(t.Context(), app, draft)), code)
		}
		Equal(t, Must(s.Keys.Create(t.Context(), app, auth.KeyDraft{Name: "Copy", Community: "club"}))(t).Scopes, issued.Scopes)
		Refused(t, Err(s.Results.Report(t.Context(), app, ref, Game("Ana > Bia"))), "scope_missing")
		Refused(t, Err(s.Keys.Authenticate(t.Context(), issued.Secret, "Ana")), "scope_missing")

		Refused(t, s.Keys.Revoke(t.Context(), s.Operator, "other", issued.ID), "key_unknown")
		Check(t, s.Keys.Revoke(t.Context(), s.Operator, "club", issued.ID))
		Refused(t, Err(s.Keys.Authenticate(t.Context(), issued.Secret, "")), "key_invalid")
	})
}

// actingFor is an admin's key to the club, acting for a player.
func actingFor(t *testing.T, s *Site, nickname string) actor.Actor {
	t.Helper()
	issued := Must(s.Keys.Create(t.Context(), s.Member("club", "Maker", community.Admin),
		auth.KeyDraft{Name: "App", Community: "club"}))(t)
	return Must(s.Keys.Authenticate(t.Context(), issued.Secret, nickname))(t)
}

func TestAnAdminsKeyCannotHaveTheirEqualsOrBettersResign(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Member("club", "Founder", community.Owner)
		for nickname, role := range map[string]community.Role{"Peer": community.Admin, "Partner": community.Owner} {
			inPerson := s.Member("club", nickname, role)
			app := actingFor(t, s, nickname)
			Refused(t, Err(s.Communities.SetRole(t.Context(), app, "club", app.Player, community.Ordinary)), "role_required")
			Refused(t, Err(s.Memberships.Remove(t.Context(), app, "club", app.Player)), "role_required")
			Refused(t, s.Memberships.Leave(t.Context(), app, "club"), "role_required")
			Check(t, s.Memberships.Leave(t.Context(), inPerson, "club"))
		}
		s.Member("club", "Mod", community.Moderator)
		Check(t, s.Memberships.Leave(t.Context(), actingFor(t, s, "Mod"), "club"))
	})
}

func TestACommunitysKeyLearnsNobodysDiscordAccount(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		stranger := Must(s.Players.Create(t.Context(), s.Operator, player.Draft{Nickname: "Stranger", DiscordID: "42"}))(t)
		seenBy := func(by actor.Actor) string { return Must(s.Players.Get(t.Context(), by, "Stranger"))(t).DiscordID }
		Equal(t, []string{seenBy(actingFor(t, s, "Stranger")), seenBy(actor.Actor{Player: stranger.ID})}, []string{"", "42"})
	})
}
