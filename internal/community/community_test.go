package community_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
)

func TestWhoMayCreateACommunity(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, chosen := s.Player("Ana"), community.Settings{Name: "Club"}
		Refused(t, Err(s.Communities.Create(t.Context(), ana, "club", chosen)), "creation_closed")
		request := Must(s.Communities.Request(t.Context(), ana, "club", chosen))(t)
		Equal(t, Must(s.Communities.Requests(t.Context(), s.Player("Bia")))(t), nil)
		Refused(t, s.Communities.Answer(t.Context(), ana, request.ID, true), "operator_only")
		Check(t, s.Communities.Answer(t.Context(), s.Operator, request.ID, true))
		if a := Must(s.Communities.Get(t.Context(), ana, "club", community.Configure))(t); a.Role != community.Owner ||
			!a.GrantsXP {
			t.Errorf("granted: %+v", a)
		}

		Must(s.Site.Update(t.Context(), s.Operator, func(settings *settings.Settings) { settings.OpenCreation = true }))(t)
		Equal(t, Must(s.Communities.Create(t.Context(), ana, "own", chosen))(t).GrantsXP, false)
		Refused(t, Err(s.Communities.Create(t.Context(), ana, "own", chosen)), "slug_taken")
		Refused(t, Err(s.Communities.Create(t.Context(), ana, "My Club", chosen)), "slug_invalid")
		Refused(t, Err(s.Communities.Create(t.Context(), ana, "x", community.Settings{Name: "X", TimeZone: "Mars"})),
			"time_zone_unknown")

		Must(s.Communities.SetOperatorSwitches(t.Context(), s.Operator, "own", new(true), nil))(t)
		Refused(t, Err(s.Communities.Get(t.Context(), ana, "own", community.See)), "community_suspended")
	})
}

func TestNobodyGivesOrTakesARoleAboveTheirOwn(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		owner, admin := s.Member("club", "Owner", community.Owner), s.Member("club", "Boss", community.Admin)
		peer, ana := s.Member("club", "Peer", community.Admin), s.Member("club", "Ana", community.Ordinary)
		set := func(by, whom actor.Actor, role community.Role) error {
			return Err(s.Communities.SetRole(t.Context(), by, "club", whom.Player, role))
		}
		key := Must(s.Keys.Create(t.Context(), admin, auth.KeyDraft{Name: "App", Community: "club"}))(t).Secret
		for _, err := range []error{
			set(admin, admin, community.Owner), set(admin, peer, community.Ordinary),
			set(admin, owner, community.Ordinary), set(ana, ana, community.Moderator),
			set(Must(s.Keys.Authenticate(t.Context(), key, "Owner"))(t), admin, community.Owner),
		} {
			Refused(t, err, "role_required")
		}
		Refused(t, s.Memberships.Leave(t.Context(), owner, "club"), "last_owner")
		Check(t, set(owner, ana, community.Owner))
		Check(t, s.Memberships.Leave(t.Context(), owner, "club"))
	})
}

func TestADiscordMemberBecomesAPlayerWhenFirstNamed(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Community("club")
		s.Player("joao_s")
		for _, c := range []struct{ id, username, shown, want string }{
			{"1001", "João.S", "@everyone", "joao_s2 @everyone"},
			{"1001", "renamed", "**x**", "joao_s2 **x**"},
			{"1002", "login", "", "login2 login2"},
			{"123456789012345678", "李", "李", "player_345678 李"},
		} {
			m := Must(s.Communities.Add(t.Context(), s.Operator, "club",
				community.Who{DiscordID: c.id, Username: c.username, DisplayName: c.shown}))(t)
			Equal(t, m.Nickname+" "+m.Name, c.want)
		}
	})
}
