package fakediscord_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/disgoorg/disgo/discord"
)

func TestSignIn(t *testing.T) {
	r := newFixture(t)
	const back, form = "http://localhost/back", "application/x-www-form-urlencoded"
	page := "/oauth2/authorize?" + url.Values{
		"client_id": {r.AppID.String()}, "response_type": {"code"},
		"scope": {"identify guilds"}, "redirect_uri": {back}, "state": {"s"},
	}.Encode()
	r.SignIn(r.ana)
	r.equal(r.status("GET", page, ""), 400)
	r.AddRedirect(back)
	_, _, html := r.raw("GET", page, "")
	r.equal(strings.Contains(html, "Signed in as Ana"), true)
	r.equal(r.Cancel(r.ana, r.URL+page), back+"?error=access_denied&state=s")
	_, header, _ := r.raw("POST", page, "answer=authorize", "Content-Type", form)
	location, err := url.Parse(header.Get("Location"))
	r.ok(err)

	exchange := func(secret string) (*discord.AccessTokenResponse, error) {
		return r.api.GetAccessToken(sf(r.AppID), secret, location.Query().Get("code"), back)
	}
	r.equal(errOf(exchange("wrong")) != nil, true)
	token, err := exchange(r.ClientSecret)
	r.ok(err)
	r.equal(errOf(exchange(r.ClientSecret)) != nil, true)
	user, err := r.api.GetCurrentUser(token.AccessToken)
	r.ok(err)
	guilds, err := r.api.GetCurrentUserGuilds(token.AccessToken, 0, 0, 0, false)
	r.ok(err)
	r.equal([]any{user.ID, guilds[0].Name, guilds[0].Owner}, []any{sf(r.ana.ID), "Club", false})
	r.refused(errOf(r.api.GetCurrentMember(token.AccessToken, sf(r.guild.ID))), 50026)

	r.equal(r.status("POST", "/api/oauth2/token", "{}"), 400)
	r.violated("only a form")
	revoke := url.Values{"token": {token.AccessToken}, "client_id": {r.AppID.String()}, "client_secret": {r.ClientSecret}}
	r.equal(r.status("POST", "/api/oauth2/token/revoke", revoke.Encode(), "Content-Type", form), 200)
	r.equal(r.status("GET", "/api/v10/users/@me", "", "Authorization", "Bearer "+token.AccessToken), 401)
}

func TestInvitation(t *testing.T) {
	r := newFixture(t)
	r.guild.RemoveBot()
	page := "/oauth2/authorize?scope=bot+applications.commands&permissions=268553216&client_id=" + r.AppID.String()
	r.SignIn(r.ana)
	r.equal(r.status("GET", page, ""), 403)
	r.Authorize(r.Owner, r.URL+page)
	r.equal(r.guild.BotRole() != nil, true)
}
