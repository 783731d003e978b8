package admin_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

const home = "/c/club/admin"

// A club is the community "club", and a browser signed in as its owner, Olga.
type club struct {
	*Site
	owner    *webtest.Client
	t        *testing.T
	address  string
	language i18n.Language
}

// eachClub runs a test on each database in each language.
func eachClub(t *testing.T, test func(*testing.T, club)) {
	t.Helper()
	for _, language := range i18n.Languages() {
		t.Run(string(language), func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				c := club{Site: s, t: t, address: webtest.Serve(t, s), language: language}
				s.Community("club")
				c.owner = c.as("Olga", community.Owner)
				test(t, c)
			})
		})
	}
}

// as signs up someone with a role in the club.
func (c club) as(nickname string, role community.Role) *webtest.Client {
	_, token := c.SignUp(nickname, "")
	if role != community.Visitor {
		c.Member("club", nickname, role)
	}
	client := webtest.NewClient(c.t, c.address).SignIn(token)
	client.Header.Set("Accept-Language", string(c.language))
	return client
}

// say translates a message, with its blanks given as pairs of name and text.
func (c club) say(id string, blanks ...string) string {
	message := i18n.Message{ID: id}
	for i := 0; i < len(blanks); i += 2 {
		message = message.With(blanks[i], blanks[i+1])
	}
	return c.language.Say(message)
}

func fields(pairs ...string) url.Values {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return form
}

func TestFoundingACommunityAndABoard(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana := c.as("Ana", community.Visitor)
		ana.Get("/dashboard").Is(http.StatusOK, c.say("web.dashboard.empty"))
		ana.Get("/communities/new").Is(http.StatusOK, c.say("web.dashboard.closed"))
		ana.Post("/communities/new", fields("name", webtest.Markup, "once", "a")).At("/dashboard").
			Is(http.StatusOK, c.say("web.dashboard.requested"), webtest.Markup, "/c/img-src-x-b").Lacks("<img/")

		Must(c.Site.Site.Update(t.Context(), c.Operator, func(s *settings.Settings) { s.OpenCreation = true }))(t)
		ana.Post("/communities/new", fields("name", "Club")).Is(http.StatusConflict, c.say("error.slug_taken", "Slug", "club"))
		ana.Post("/communities/new", fields("name", "囲碁")).
			Is(http.StatusUnprocessableEntity, c.say("error.slug_needed")).Holds(`value="囲碁"`)
		ana.Post("/communities/new", fields("name", "Go", "time_zone", "Mars")).
			Is(http.StatusUnprocessableEntity).Holds(`value="Mars"`)

		form := fields("name", "Xadrez São João!", "visibility", "members", "once", ana.Get("/communities/new").Hidden("once"))
		for range 2 {
			ana.Post("/communities/new", form).At("/c/xadrez-sao-joao/admin").Is(http.StatusOK, c.say("web.admin.step_board"))
		}
		ana.Get("/dashboard").Is(http.StatusOK, c.say("web.dashboard.run"), "Xadrez São João!")

		const path = "/c/xadrez-sao-joao/admin/boards/new"
		form = fields("name", "Blitz", "slug", "No Good", "type", "time", "once", ana.Get(path).Hidden("once"))
		ana.Post(path, form).Is(http.StatusUnprocessableEntity).Holds(`value="No Good"`).Holds(`value="time" required checked`)
		form.Del("slug")
		for range 2 {
			ana.Post(path, form).At("/c/xadrez-sao-joao/b/blitz").Is(http.StatusOK, c.say("web.boardadmin.created"))
		}
	})
}

func TestTheSidebarFollowsRights(t *testing.T) {
	eachClub(t, func(_ *testing.T, c club) {
		moderator := c.as("Mod", community.Moderator)
		moderator.Get(home).Is(http.StatusOK).Holds(home + "/members").Lacks(home + "/keys").Lacks(home + "/settings")
		moderator.Get(home + "/settings").Is(http.StatusForbidden)
		c.owner.Get(home).Holds(home + "/keys").Holds(home + "/settings")
		c.as("Ana", community.Ordinary).Get(home).Is(http.StatusForbidden)
	})
}

func TestSettingsDoNotOverwriteAnUnseenChange(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		const path = home + "/settings"
		form := fields("name", webtest.Markup, "language", "pt-BR", "time_zone",
			"America/Manaus", "visibility", "members", "admission", "link",
			"stamp", c.owner.Get(path).Hidden("stamp"))
		Must(c.Communities.Update(t.Context(), c.Operator, "club", func(s *community.Settings) { s.Name = "Theirs" }))(t)
		form.Set("stamp", c.owner.Post(path, form).Is(http.StatusConflict, c.say("error.settings_changed")).
			Holds(`value="America/Manaus"`).Holds(`tabindex="-1" autofocus`).Holds(c.say("web.admin.see_current")).Hidden("stamp"))
		for range 2 {
			c.owner.Post(path, form).Is(http.StatusOK, c.say("web.admin.saved"), webtest.Markup).Lacks("<img/")
		}
		Equal(t, Must(c.Communities.Get(t.Context(), c.Operator, "club", community.See))(t).Settings, community.Settings{
			Name: webtest.Markup, Language: i18n.Portuguese, TimeZone: "America/Manaus",
			MembersOnly: true, Admission: community.ByLinkOnly,
		})
	})
}
