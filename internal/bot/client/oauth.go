package client

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/disgoorg/disgo/rest"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
)

// CallbackPath is where Discord sends a person back to the site. The operator registers it as a redirect.
const CallbackPath = "/discord/callback"

// disgo's own would send the bot's token along.
var tokenEndpoint = rest.NewNoBotAuthEndpoint(http.MethodPost, "/oauth2/token")

// SignsIn reports whether people can sign in with Discord. The client may be nil.
func (c *Client) SignsIn() bool { return c != nil && c.ClientSecret != "" }

// AuthorizeURL is where a person agrees to sign in to the site at baseURL.
func (c *Client) AuthorizeURL(baseURL, state string) string {
	return c.site + "/oauth2/authorize?" + url.Values{
		"response_type": {"code"}, "client_id": {c.AppID}, "scope": {"identify guilds"},
		"redirect_uri": {baseURL + CallbackPath}, "state": {state},
	}.Encode()
}

// InviteURL is where a person adds the bot to a server, which may be left for them to pick.
func (c *Client) InviteURL(serverID string) string { return c.GrantURL(serverID, 0) }

// GrantURL is InviteURL with more permissions, for an admin who has turned on what needs them.
func (c *Client) GrantURL(serverID string, more discordserver.Permissions) string {
	query := url.Values{
		"client_id": {c.AppID}, "scope": {"bot applications.commands"}, "integration_type": {"0"},
		"permissions": {strconv.FormatUint(uint64(discordserver.Needed|more), 10)},
	}
	if serverID != "" {
		query.Set("guild_id", serverID)
		query.Set("disable_guild_select", "true")
	}
	return c.site + "/oauth2/authorize?" + query.Encode()
}

// The ways in which a code fails.
var (
	ErrBadSecret = apperr.Unavailable("discord_secret_refused")
	ErrBadCode   = apperr.Invalid("discord_sign_in_failed")
)

// Identify trades the code that a person came back with for who they are, and
// the servers that they manage. Their token is used for that and dropped.
func (c *Client) Identify(ctx context.Context, baseURL, code string) (who auth.Identity, err error) {
	var token struct {
		Access string `json:"access_token"`
	}
	err = c.rest.Do(tokenEndpoint.Compile(nil), url.Values{
		"client_id": {c.AppID}, "client_secret": {c.ClientSecret},
		"grant_type": {"authorization_code"}, "code": {code}, "redirect_uri": {baseURL + CallbackPath},
	}, &token, withContext(ctx))
	switch refusal, refused := errors.AsType[rest.Error](err); {
	case refused && bytes.Contains(refusal.RsBody, []byte("invalid_client")):
		return who, ErrBadSecret
	case refused && refusal.Response.StatusCode == http.StatusBadRequest:
		return who, ErrBadCode
	case err != nil:
		return who, translate(err)
	}
	user, err := c.rest.GetCurrentUser(token.Access, withContext(ctx))
	if err != nil {
		return who, translate(err)
	}
	who = auth.Identity{DiscordID: user.ID.String(), Username: user.Username}
	servers, err := c.rest.GetCurrentUserGuilds(token.Access, 0, 0, 0, false, withContext(ctx))
	for _, s := range servers {
		if s.Owner || discordserver.Permissions(s.Permissions).Allow(discordserver.ManageServer) {
			who.Servers = append(who.Servers, auth.Server{ID: s.ID.String(), Name: text.Safe(s.Name)})
		}
	}
	return who, translate(err)
}
