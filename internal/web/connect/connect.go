// Package connect is the site's side of Discord: signing in with it, linking an
// account, and picking a server to add the bot to.
package connect

import (
	"cmp"
	"crypto/hmac"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/web/components/inviteui"
	"github.com/placar/placar/internal/web/request"
)

const (
	stateCookie = "discord_state"
	stateLife   = 15 * time.Minute
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/discord/login", startAuthorization),
		request.Get(client.CallbackPath, finishAuthorization),
		request.Get(linkPath, request.Private(showLink)),
		request.Post(linkPath, request.Private(confirmLink)),
		request.Get("/discord/servers", request.Private(showServers)),
		request.Post("/discord/messages", request.Private(chooseMessages)),
		request.File("/discord/emojis/{emoji}", sendEmoji),
	}
}

var errOff = apperr.NotFound("discord_sign_in_off")

// startAuthorization sends a visitor to Discord. The state ties their return to this browser,
// and to whoever is signed in to it now.
func startAuthorization(v *request.Visit) error {
	if !v.Discord.SignsIn() {
		return errOff
	}
	state := secret.New()
	v.SetCookie(stateCookie, url.Values{
		"state": {state}, "player": {fmt.Sprint(v.Actor.Player)}, "next": {request.Local(cmp.Or(v.Query().Get("next"), "/lobby"))},
	}.Encode(), stateLife)
	http.Redirect(v.Writer, v.Request, v.Discord.AuthorizeURL(v.Absolute(""), state), http.StatusSeeOther)
	return nil
}

// finishAuthorization signs a visitor in, or offers one who is to link the account.
func finishAuthorization(v *request.Visit) error {
	if !v.Discord.SignsIn() {
		return errOff
	}
	left, _ := url.ParseQuery(v.Cookie(stateCookie))
	v.ClearCookie(stateCookie)
	query := v.Query()
	if left.Get("state") == "" || !hmac.Equal([]byte(left.Get("state")), []byte(query.Get("state"))) ||
		left.Get("player") != fmt.Sprint(v.Actor.Player) {
		return client.ErrBadCode
	}
	if query.Get("code") == "" {
		return v.Done(left.Get("next"), i18n.M("web.connect.declined"))
	}
	who, err := v.Discord.Identify(v.Context(), v.Absolute(""), query.Get("code"))
	if err != nil {
		return err
	}
	if v.SignedIn() {
		return offerLink(v, who, left.Get("next"))
	}
	in, err := v.App.Accounts.SignInWithDiscord(v.Context(), who, inviteui.Remembered(v), v.Client())
	if err != nil {
		return err
	}
	v.StartSession(in)
	inviteui.Forget(v)
	return v.Redirect(left.Get("next"))
}

func showServers(v *request.Visit) error {
	if v.Discord == nil {
		return guild.ErrNoBot
	}
	servers, err := v.App.Accounts.Servers(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return v.Render(serversPage(v, servers))
}

func chooseMessages(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	var language i18n.Language
	if form.Checked("messages") {
		language = v.Language
	}
	if err := v.App.Players.ChooseMessages(v.Context(), v.Actor, language); err != nil {
		return err
	}
	return v.Done("/settings", i18n.M("web.settings.saved"))
}

func sendEmoji(v *request.Visit) error {
	picture, err := v.App.Servers.Emoji(v.Context(), v.Request.PathValue("emoji"))
	if err != nil || v.Unchanged("1", true) { // an emoji's id always has the same picture
		return err
	}
	return v.Send(picture.MediaType, picture.Data)
}
