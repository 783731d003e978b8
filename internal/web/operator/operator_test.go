package operator_test

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

// A desk is a site, with a browser of its operator and one of the player Ana.
type desk struct {
	*Site
	boss, ana *webtest.Client
	language  i18n.Language
}

func (d desk) say(id, name string) string {
	return d.language.Say(i18n.Message{ID: id}.With("Name", name))
}

// eachDesk runs a test on each database in each language.
func eachDesk(t *testing.T, test func(*testing.T, desk)) {
	t.Helper()
	for _, language := range i18n.Languages() {
		t.Run(string(language), func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				address := webtest.Serve(t, s)
				signUp := func(nickname string) *webtest.Client {
					_, token := s.SignUp(nickname, "")
					client := webtest.NewClient(t, address).SignIn(token)
					client.Header.Set("Accept-Language", string(language))
					return client
				}
				d := desk{s, signUp("Boss"), signUp("Ana"), language}
				Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Boss"))
				test(t, d)
			})
		})
	}
}

func TestTheSitesSettings(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		d.ana.Get("/operator").Is(http.StatusForbidden)
		form := url.Values{
			"creation": {"anyone"}, "matches_per_day": {"many"}, "about": {webtest.Markup}, "contact": {"boss@example.com"},
			"stamp": {d.boss.Get("/operator").Hidden("stamp")},
		}
		d.boss.Post("/operator", form).Is(http.StatusUnprocessableEntity, webtest.Markup).
			Holds(`value="many"`).Lacks("<img/").Lacks("“matches_per_day")
		form.Set("matches_per_day", "12")
		d.boss.Post("/operator", form).Is(http.StatusOK, d.say("web.admin.saved", ""))
		form.Set("matches_per_day", "13")
		d.boss.Post("/operator", form).Is(http.StatusConflict, d.say("error.settings_changed", ""))
		Equal(t, Must(d.App.Site.Get(t.Context()))(t),
			settings.Settings{OpenCreation: true, MatchesPerDay: 12, About: webtest.Markup, Contact: "boss@example.com"})
	})
}

func TestOverseeingCommunities(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		for slug, answer := range map[string]string{"club": "yes", "spam": "no"} {
			request := Must(d.Communities.Request(t.Context(), d.Player("Ana"), slug, community.Settings{Name: webtest.Markup}))(t)
			path := "/operator/requests/" + adminui.Number(request.ID)
			d.boss.Get("/operator/requests").Is(http.StatusOK, webtest.Markup).Holds(path).Lacks("<img/")
			d.boss.Post(path, url.Values{"answer": {answer}}).Is(http.StatusOK, d.say("web.operator.no_requests", ""))
			d.boss.Post(path, url.Values{"answer": {answer}}).Is(http.StatusOK, d.say("error.request_answered", ""))
		}
		d.ana.Get("/c/spam").Is(http.StatusNotFound)

		const club = "/operator/communities/club"
		d.boss.Post(club+"/xp", url.Values{"xp": {""}}).
			Is(http.StatusOK, d.say("web.operator.xp_stopped", webtest.Markup)).Lacks("<img/")
		d.boss.Get(club+"/suspend").Is(http.StatusOK, d.say("web.operator.suspend_ask", webtest.Markup))
		d.boss.Post(club+"/suspend", nil).Holds(club + "/restore")
		d.ana.Get("/c/club/admin").Is(http.StatusForbidden)
		d.boss.Post(club+"/restore", nil)
		d.ana.Get("/c/club/admin").Is(http.StatusOK, d.say("web.admin.no_xp", ""))
		d.boss.Post(club+"/xp", url.Values{"xp": {"on"}})
		d.ana.Get("/c/club/admin").Lacks(d.say("web.admin.no_xp", ""))
	})
}

func TestOverseeingPlayers(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		const ana = "/operator/players/Ana"
		d.boss.Get("/operator/players?search=AN").Holds(ana + "/suspend?search=AN").Lacks("/players/Boss")
		d.boss.Get(ana+"/suspend").Is(http.StatusOK, d.say("web.operator.suspend_ask", "Ana"))
		d.boss.Post(ana+"/suspend?search=AN", nil).At("/operator/players?search=AN").Holds(ana + "/restore")
		Equal(t, Must(d.Players.Get(t.Context(), d.Operator, "Ana"))(t).Suspended, true)
		d.boss.Post(ana+"/restore", nil).Holds(ana + "/suspend")

		token := regexp.MustCompile(`/reset/([^"]+)`).FindStringSubmatch(d.boss.Post(ana+"/reset", nil).Is(http.StatusOK).Body)[1]
		Equal(t, Must(d.Accounts.CheckReset(t.Context(), token))(t).Nickname, "Ana")
		d.Player("Loginless")
		d.boss.Post("/operator/players/Loginless/reset", nil).At("/operator/players").Holds("banner bad")
	})
}

func TestAKeyToTheWholeSite(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		issued := d.boss.Post("/operator/keys", url.Values{"name": {"Game"}, "scopes": {"act"}, "rate": {"0"}}).Is(http.StatusOK)
		secret := regexp.MustCompile(`placar_[^"]+`).FindString(issued.Body)
		key := Must(d.Keys.Authenticate(t.Context(), secret, ""))(t).Key
		Equal(t, key.Community, id.Community(0))
		d.boss.Get("/operator/keys").Is(http.StatusOK, d.say("web.keys.unlimited", "")).Lacks(secret)
		d.boss.Post("/operator/keys/"+adminui.Number(key.ID)+"/revoke", nil).Is(http.StatusOK, d.say("web.keys.revoked", ""))
		Refused(t, Err(d.Keys.Authenticate(t.Context(), secret, "")), "key_invalid")
	})
}
