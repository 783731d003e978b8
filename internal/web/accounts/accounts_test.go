package accounts_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

const ok, invalid = http.StatusOK, http.StatusUnprocessableEntity

func newAccount(nickname string, changes ...string) url.Values {
	return webtest.Fields(append([]string{"nickname", nickname, "email", "ana@example.com", "password", apptest.Password},
		changes...)...)
}

func TestSignUpOutAndIn(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Visitor()
		lobby := ana.Post("/signup", newAccount("Ana")).Is(ok, "Welcome", "Ana").At("/lobby")
		apptest.Equal(t, lobby.Header.Get("Cache-Control"), "private, no-store")
		ana.Get("/").At("/lobby")
		ana.Get("/communities").Is(ok, "club")
		for _, name := range [][2]string{{"name", "ana"}, {"nickname", "Ana"}, {"email", "ANA@example.com"}} {
			ana.Post("/logout", nil).Is(ok, "signed out").At("/")
			login := ana.Get("/inbox?page=1").At("/login?next=%2Finbox%3Fpage%3D1")
			ana.Post("/login", login.Filled(name[0], name[1], "password", apptest.Password)).Is(ok).At("/inbox?page=1")
		}
		c.Visitor().Post("/login", newAccount("Ana", "next", "//example.com")).At("/lobby")
	})
}

func TestARefusedSignUpKeepsAllButThePassword(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		c.SignUp("Ana", "")
		visitor := c.Visitor()
		visitor.Post("/signup", newAccount("ANA")).Is(http.StatusConflict, "is taken").
			Holds(`value="ana@example.com"`).Lacks(apptest.Password)
		visitor.Post("/signup", newAccount("lobby")).Is(invalid, "is reserved").Holds(`id="field-nickname-error"`)
		visitor.Post("/signup", newAccount(webtest.Markup)).Is(invalid, "plain letters").Lacks("<img/src")
		visitor.Post("/signup", newAccount("Bia", "password", "password")).Is(invalid, "anyone would try")
		visitor.Header.Set("Accept-Language", "pt-BR")
		visitor.Post("/signup", newAccount("Bia", "password", "curta")).
			Is(invalid, "caracteres").Holds(`id="field-password-error"`).Lacks("curta")
		visitor.Post("/signup", newAccount("Bia")).Is(ok, "Boas-vindas") // with Ana's address, and no hint of that

		stranger := c.Visitor()
		stranger.Header.Set("Sec-Fetch-Site", "cross-site")
		stranger.Post("/signup", newAccount("Caio")).Is(http.StatusForbidden, "sent from another site")
	})
}

func TestASignUpSentTwiceIsOneAccount(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		form := newAccount("Ana", "once", c.Visitor().Get("/signup").Hidden("once"))
		first := c.Visitor()
		for _, client := range []*webtest.Client{first, c.Visitor(), first} {
			client.Post("/signup", form).Is(ok, "Ana").At("/lobby")
		}
	})
}

func TestWrongPasswordsAreAlikeAndThrottled(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		c.SignUp("Ana", "")
		try := func(name string) webtest.Answer {
			return c.Visitor().Post("/login", webtest.Fields("name", name, "password", "a wrong guess"))
		}
		unknown := try("nobody@example.com").Is(http.StatusUnauthorized, "do not match").
			Holds(`value="nobody@example.com"`).Lacks("a wrong guess")
		for range auth.MaxWrongPasswords {
			apptest.Equal(t, try("ana@example.com").Is(http.StatusUnauthorized).Text(), unknown.Text())
		}
		try("ana@example.com").Is(http.StatusTooManyRequests, "Try again in 15 min")
	})
}

func TestOneTimeLinks(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		setup, ana := auth.SetupPath+apptest.Must(c.Accounts.SetupToken(t.Context(), c.Operator))(t), c.Visitor()
		ana.Post(setup, newAccount("x")).Is(invalid, "Set up Placar")
		ana.Post(setup, newAccount("Ana")).Is(ok, "You are the operator").Holds(`href="/operator"`)
		c.Visitor().Get(setup).Is(http.StatusNotFound, "has been used")

		c.Visitor().Get("/forgot").Is(ok, "Ask its operator").Lacks("Send the link")
		reset, other := auth.ResetPath+apptest.Must(c.Accounts.ResetToken(t.Context(), c.Operator, "Ana"))(t), c.Visitor()
		other.Submit(reset, "password", "short").Is(invalid, "for Ana")
		other.Submit(reset, "password", "staple lantern river").Is(ok, "password is changed").At("/lobby")
		other.Get(reset).Is(http.StatusNotFound, "has been used")
		ana.Get("/lobby").At("/login?next=%2Flobby")
	})
}

func TestSettings(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Ordinary)
		c.SignUp("Bia", "")
		ana.Post("/settings/profile", webtest.Fields("nickname", "bia")).Is(http.StatusConflict, "is taken").Holds(`value="bia"`)
		ana.Post("/settings/profile", webtest.Fields("nickname", "Aninha", "language", "pt-BR")).Is(ok, "Salvo", "Aninha")
		ana.Post("/language", webtest.Fields("lang", "en", "back", "/settings")).Holds(`value="en" selected`)
		ana.Header.Set("Accept-Language", "pt-BR")
		ana.Post("/settings/profile", webtest.Fields("nickname", "Aninha")).Is(ok, "Salvo")
		ana.Header.Del("Accept-Language")

		ana.Post("/settings/email", webtest.Fields("email", "new@example.com", "current_password", "a wrong guess")).
			Is(http.StatusForbidden, "not your current password").
			Holds(`id="email-current-error"`).Holds("new@example.com").Lacks("a wrong guess")
		ana.Post("/settings/email", webtest.Fields("email", "new@example.com", "current_password", apptest.Password)).
			Is(ok).Holds("new@example.com")
		const next = "staple lantern river"
		ana.Post("/settings/password", webtest.Fields("password", next, "current_password", apptest.Password)).
			Is(ok, "password is changed")

		ana.Post("/settings/delete", webtest.Fields("current_password", apptest.Password)).
			Is(http.StatusForbidden, "not your current password")
		ana.Post("/settings/delete", webtest.Fields("current_password", next)).Is(ok, "has been deleted").At("/")
		ana.Get("/u/Aninha").Is(http.StatusNotFound)
	})
}

func TestSessionsCanBeEnded(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana, phone := c.Enrol("Ana", community.Visitor), c.Visitor()
		phone.Header.Set("User-Agent", "Mozilla/5.0 (Android 14; Mobile) Gecko/1.0 Firefox/130.0")
		phone.Post("/login", newAccount("Ana")).At("/lobby")
		session := regexp.MustCompile(`name="session" value="(\d+)"`).
			FindStringSubmatch(ana.Get("/settings").Is(ok, "Firefox, Android").Body)[1]
		ana.Post("/settings/sessions", webtest.Fields("session", session)).Is(ok, "That device is signed out").Lacks("Firefox")
		phone.Get("/lobby").At("/login?next=%2Flobby")

		phone.Post("/login", newAccount("Ana")).At("/lobby")
		ana.Post("/settings/sessions", webtest.Fields("session", strconv.Itoa(auth.Everywhere))).At("/")
		phone.Get("/lobby").At("/login?next=%2Flobby")
	})
}

func TestNoLinkPutsItsSecretInAnAddress(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		var log strings.Builder
		pages := web.New(s.App, web.Options{})
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintln(&log, r.RequestURI, r.Referer())
			pages.ServeHTTP(w, r)
		}))
		defer proxy.Close()
		ctx, inbox, ana := t.Context(), s.ReceiveMail(proxy.URL), webtest.NewClient(t, proxy.URL)
		follow := func(prefix, token string, fields ...string) webtest.Answer {
			page := ana.Post(secret.LinkPage, webtest.Fields("link", proxy.URL+secret.Link(prefix+token)+".")).Is(200)
			answer := ana.Post(page.Path, webtest.Fields(append(fields, request.SecretField, page.Hidden(request.SecretField))...))
			if strings.Contains(log.String(), token) {
				t.Errorf("the log has the secret of %s:\n%s", prefix, &log)
			}
			return answer
		}
		follow(auth.SetupPath, apptest.Must(s.Accounts.SetupToken(ctx, s.Operator))(t),
			"nickname", "Ana", "email", "ana@example.com", "password", apptest.Password).At("/communities/new")
		follow(auth.ConfirmPath, inbox.Token("Ana", auth.ConfirmPath)).Is(200, "Your address is confirmed")
		follow(community.JoinPath,
			apptest.Must(s.Communities.ReplaceJoinLink(ctx, s.Operator, s.Community("club"), true))(t).Code).At("/c/club")
		apptest.Check(t, s.Accounts.AskReset(ctx, "Ana", auth.Client{}))
		follow(auth.ResetPath, inbox.Token("Ana", auth.ResetPath), "password", "quite another one").At("/lobby")
		ana.Post(secret.LinkPage, webtest.Fields("link", "hello")).Is(422, "not a link of this site")
	})
}
