package fakediscord

import (
	"crypto/rand"
	"maps"
	"strings"
)

type oauth struct {
	redirects                []string
	signedIn                 *User
	codes, tokens, refreshes map[string]*grant
}

func newOAuth() oauth {
	return oauth{codes: map[string]*grant{}, tokens: map[string]*grant{}, refreshes: map[string]*grant{}}
}

// grant is what a user agreed to on the authorise page.
type grant struct {
	user     *User
	scopes   []string
	redirect string
	guild    *Guild
}

// AddRedirect registers a redirect address, as in the Developer Portal.
func (s *Server) AddRedirect(uri string) { s.change(func() { s.redirects = append(s.redirects, uri) }) }

// SignIn chooses who the authorise page sees in the browser.
func (s *Server) SignIn(who Someone) { s.change(func() { s.signedIn = who.user() }) }

// AccessTokens counts the bearer tokens that were issued and not revoked.
func (s *Server) AccessTokens() int { return read(s, func() int { return len(s.tokens) }) }

func oauthError(status int, name string) *refusal {
	return &refusal{status: status, message: name, oauth: true}
}

func (s *Server) asClient(h handler) handler {
	return func(c *call) (any, *refusal) {
		if !strings.HasPrefix(c.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			return nil, invalid("the OAuth2 routes take only a form")
		}
		id, secret, basic := c.BasicAuth()
		if !basic {
			id, secret = c.PostFormValue("client_id"), c.PostFormValue("client_secret")
		}
		if id != s.AppID.String() || secret != s.ClientSecret {
			return nil, oauthError(401, "invalid_client")
		}
		return h(c)
	}
}

func (s *Server) exchange(c *call) (any, *refusal) {
	var g *grant
	switch c.PostFormValue("grant_type") {
	case "authorization_code":
		code := c.PostFormValue("code")
		if g = s.codes[code]; g != nil && g.redirect != c.PostFormValue("redirect_uri") {
			g = nil
		}
		delete(s.codes, code)
	case "refresh_token":
		g = s.refreshes[c.PostFormValue("refresh_token")]
		delete(s.refreshes, c.PostFormValue("refresh_token"))
	case "client_credentials":
		g = &grant{user: s.Owner, scopes: strings.Fields(c.PostFormValue("scope"))}
	default:
		return nil, oauthError(400, "unsupported_grant_type")
	}
	if g == nil {
		return nil, oauthError(400, "invalid_grant")
	}
	token, refresh := rand.Text(), rand.Text()
	s.tokens[token], s.refreshes[refresh] = g, g
	reply := object{
		"access_token": token, "refresh_token": refresh, "token_type": "Bearer",
		"expires_in": 604800, "scope": strings.Join(g.scopes, " "),
	}
	if g.guild != nil {
		reply["guild"] = g.guild.wire()
	}
	return reply, nil
}

func (s *Server) revoke(c *call) (any, *refusal) {
	token := c.PostFormValue("token")
	byAccess, byRefresh := s.tokens[token], s.refreshes[token]
	same := func(_ string, g *grant) bool { return g == byAccess || g == byRefresh }
	maps.DeleteFunc(s.tokens, same)
	maps.DeleteFunc(s.refreshes, same)
	return object{}, nil
}
