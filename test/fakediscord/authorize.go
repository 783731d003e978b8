package fakediscord

import (
	"crypto/rand"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

var authorizePage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Fake Discord</title><link rel="icon" href="data:,">
<main><h1>Fake Discord</h1>
{{if .Notice}}<p>{{.Notice}}</p>{{else}}<form method="post">
<p>Signed in as {{.User.Name}}. The application asks for: {{.Scope}}.</p>
{{with .Guilds}}<p><label>Add to server <select name="guild_id">
{{- range .}}<option value="{{.ID}}">{{.Name}}</option>{{end}}</select></label></p>{{end}}
<button name="answer" value="authorize">Authorize</button> <button name="answer" value="cancel">Cancel</button>
</form>{{end}}</main></html>`))

// consent is the authorise page, or the address that it sends the browser to.
type consent struct {
	Notice, Scope string
	User          *User
	Guilds        []*Guild

	status   int
	location string
}

// Authorize signs the person in and presses Authorize on the page at the address, without a browser.
// It returns where the browser would go next, which is nowhere after a plain invitation of the bot.
func (s *Server) Authorize(who Someone, address string) string {
	s.t.Helper()
	return s.answerConsent(who, address, "authorize")
}

// Cancel is Authorize with the other button.
func (s *Server) Cancel(who Someone, address string) string {
	s.t.Helper()
	return s.answerConsent(who, address, "cancel")
}

func (s *Server) answerConsent(who Someone, address, answer string) string {
	s.t.Helper()
	rest, ours := strings.CutPrefix(address, s.URL+"/oauth2/authorize?")
	query, err := url.ParseQuery(rest)
	if !ours || err != nil {
		s.t.Fatalf("fakediscord: %s is not the fake's authorise page", address)
	}
	page := read(s, func() consent {
		s.signedIn = who.user()
		return s.consent(query, url.Values{"answer": {answer}})
	})
	if page.status >= http.StatusBadRequest {
		s.t.Fatalf("fakediscord: the authorise page says: %s", page.Notice)
	}
	return page.location
}

func (s *Server) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 4096)
	_ = r.ParseForm() // a form that cannot be read has no answer, and shows the page again
	page := read(s, func() consent { return s.consent(r.URL.Query(), r.PostForm) })
	if page.location != "" {
		w.Header().Set("Location", page.location)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(page.status)
	_ = authorizePage.Execute(w, page)
}

func (s *Server) consent(query, form url.Values) consent {
	g := &grant{user: s.signedIn, scopes: strings.Fields(query.Get("scope")), redirect: query.Get("redirect_uri")}
	addsBot := slices.Contains(g.scopes, "bot")
	codeFlow := !addsBot || query.Has("response_type") || len(without(without(g.scopes, "bot"), "applications.commands")) > 0
	switch {
	case query.Get("client_id") != s.AppID.String():
		return consent{status: 400, Notice: "Unknown application."}
	case len(g.scopes) == 0 || codeFlow && query.Get("response_type") != "code":
		s.violate("authorise: needs a scope and response_type=code: %s", query.Encode())
		return consent{status: 400, Notice: "Invalid scope or response_type."}
	case codeFlow && !slices.Contains(s.redirects, g.redirect):
		return consent{status: 400, Notice: "Invalid OAuth2 redirect_uri: " + g.redirect}
	case codeFlow && query.Get("state") == "":
		s.violate("authorise: state is missing")
	}
	if g.user == nil {
		return consent{status: 401, Notice: "Nobody is signed in."}
	}
	page := consent{status: 200, User: g.user, Scope: query.Get("scope")}
	if addsBot {
		if page.Guilds = s.invitable(g.user, parseID(query.Get("guild_id"))); len(page.Guilds) == 0 {
			return consent{status: 403, Notice: "You cannot add this bot to that server."}
		}
	}
	result := url.Values{"state": query["state"]}
	switch form.Get("answer") {
	case "cancel":
		page.Notice = "Cancelled."
		result.Set("error", "access_denied")
	case "authorize":
		page.Notice = "Authorized."
		if addsBot {
			chosen := slices.IndexFunc(page.Guilds, func(g *Guild) bool { return g.ID == parseID(form.Get("guild_id")) })
			g.guild = page.Guilds[max(0, chosen)]
			g.guild.addBot(Permissions(parseID(query.Get("permissions"))))
			result.Set("guild_id", g.guild.ID.String())
		}
		result.Set("code", rand.Text())
		s.codes[result.Get("code")] = g
	default:
		return page
	}
	if codeFlow {
		page.status, page.location = http.StatusSeeOther, g.redirect+"?"+result.Encode()
		if strings.Contains(g.redirect, "?") {
			page.location = g.redirect + "&" + result.Encode()
		}
	}
	return page
}

// invitable lists where the user may add the bot: only the wanted server, if one is named.
func (s *Server) invitable(u *User, wanted ID) []*Guild {
	return slices.DeleteFunc(s.guildsOf(u), func(g *Guild) bool {
		return s.botPrivate && u != s.Owner || !g.permissions(u.ID).has(ManageGuild) || wanted != 0 && g.ID != wanted
	})
}
