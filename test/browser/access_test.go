package browser_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestAPrivateLinkOpensWithoutItsSecretInAnyAddress(t *testing.T) {
	s, b := startPublic(t)
	code := apptest.Must(s.Communities.ReplaceJoinLink(t.Context(), s.Operator, s.Community("club"), true))(t).Code
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.Open(urls.Join(code))
	tab.Expect("main", "club")
	tab.Follow(`main [href^="/signup"]`)
	tab.Type("[name=nickname]", "Newcomer")
	tab.Type("[name=email]", "new@example.com")
	tab.Type("[name=password]", apptest.Password)
	tab.Follow("main .primary")
	apptest.Equal(t, tab.Eval(`() => location.pathname + location.search + location.hash`), "/join")
	tab.Follow("main .primary")
	apptest.Equal(t, tab.Eval(`() => location.pathname`), "/c/club")
}

func TestThePagesOfAccessFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	ctx, inbox := t.Context(), s.ReceiveMail("")
	owner, session := s.SignUp("Olga", "")
	apptest.Check(t, s.Accounts.Appoint(ctx, s.Operator, "Olga"))
	apptest.Must(s.Communities.Create(ctx, s.Operator, "closed", community.Settings{Name: "Closed club", MembersOnly: true}))(t)
	s.Member("closed", "Olga", community.Owner)
	s.Link(owner, auth.Identity{DiscordID: "123456789012345678", Username: "olga.plays"})
	eve := s.Member("closed", "Eve", community.Admin)
	for _, maker := range []actor.Actor{owner, eve} {
		apptest.Must(s.Keys.Create(ctx, maker,
			auth.KeyDraft{Name: "Overlay", Community: "closed", Scopes: []actor.Scope{actor.Read}}))(t)
		apptest.Must(s.Webhooks.Create(ctx, maker, "closed", "https://hooks.example/placar", nil))(t)
	}
	apptest.Must(s.Communities.ReplaceJoinLink(ctx, eve, "closed", true))(t)
	apptest.Must(s.Memberships.Ban(ctx, owner, "closed", eve.Player, membership.BanOptions{}))(t)
	_, invited := s.SignUp("Friend", "Olga")
	confirm := auth.ConfirmPath + inbox.Token("Olga", auth.ConfirmPath)
	reset := auth.ResetPath + apptest.Must(s.Accounts.ResetToken(ctx, s.Operator, "Olga"))(t)

	admin := urls.Admin("closed")
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(pages map[string]string) {
			for name, path := range pages {
				tab.Open(path)
				tab.Eval(`() => document.querySelectorAll("main details.fold:not(.narrow-only)").forEach((fold) => (fold.open = true))`)
				tab.Inspect("access-" + name)
				axe.Check(tab, name)
			}
		}
		check(map[string]string{"open-link": secret.LinkPage, "reset": reset, "kept": urls.SignIn(request.ResendPath)})
		tab.SignIn(invited)
		check(map[string]string{"invited": "/Olga"})
		tab.SignIn(session)
		check(map[string]string{
			"keys": admin + "/keys", "webhooks": admin + "/webhooks", "join": admin + "/join", "delete": admin + "/settings/delete",
			"settings": "/settings", "confirm": confirm, "inbox": "/inbox",
		})
		apptest.Check(t, db.Do(ctx, s.DB, settings.HoldOutgoing))
		check(map[string]string{"held": "/operator"})
		apptest.Check(t, s.Site.ConfirmLive(ctx, s.Operator))
	})
}
