package limits

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
)

func TestAccountsAndTheSite(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		signUp := func(nickname, email, password string) error {
			return Err(s.Accounts.SignUp(ctx,
				auth.AccountDraft{Nickname: nickname, Email: email, Password: password}, auth.Client{}))
		}
		named := func(n int) error {
			return Err(s.Players.Create(ctx, s.Operator, player.Draft{Nickname: strings.Repeat("a", n)}))
		}
		set := func(change func(*settings.Settings)) error { return Err(s.Site.Update(ctx, s.Operator, change)) }
		list := func(r pagination.Request) error { return Err(s.Players.List(ctx, s.Operator, "", r)) }
		long := strings.Repeat("zq7-kw2 ", 40)
		checkLimits(t, []limit{
			{"a nickname", 20, "nickname_invalid", named},
			{"a short nickname", -3, "nickname_invalid", func(n int) error { return named(6 + n) }},
			{"a password", 256, "password_length", func(n int) error { return signUp("Ana", "a@example.com", long[:n]) }},
			{"a short password", -8, "password_length", func(n int) error { return signUp("Bia", "b@example.com", long[:16+n]) }},
			{"an address", 254, "email_invalid", func(n int) error {
				return signUp("Caio", strings.Repeat("c", n-12)+"@example.com", Password)
			}},
			{"About", 10_000, tooLong, func(n int) error { return set(func(s *settings.Settings) { s.About = letters(n) }) }},
			{"the contact", 200, tooLong, func(n int) error { return set(func(s *settings.Settings) { s.Contact = letters(n) }) }},
			{"matches a day", 10_000, outside, func(n int) error {
				return set(func(s *settings.Settings) { s.MatchesPerDay = n })
			}},
			{"allowed servers", 1000, outside, func(n int) error {
				return set(func(s *settings.Settings) { s.AllowedServers = several(n, numeral) })
			}},
			{"a page", 1000, outside, func(n int) error { return list(pagination.Request{Limit: n}) }},
			{"an offset", 100_000_000, outside, func(n int) error { return list(pagination.Request{Offset: n}) }},
		})
	})
}

func TestAttempts(t *testing.T) {
	s, ctx := counting(t), t.Context()
	ana, _ := s.SignUp("Ana", "")
	// No job runs, so nothing is sent.
	s.Connect(func(c *app.Connections) { c.Mail = Must(mail.New("smtp://127.0.0.1", "site@example.com"))(t) })
	from := func(address int) auth.Client { return auth.Client{Address: numeral(address)} }
	guess := func(name string, address int) error {
		if _, err := s.Accounts.SignIn(ctx, name, "wrong", from(address)); apperr.Code(err) != "sign_in_failed" {
			return err
		}
		return nil
	}
	// Each try hashes a password, so the larger quotas start all but used up.
	after := func(quota string, used int, try func(n int) error) func(int) error {
		s.Tamper(`INSERT INTO attempts (key, count, until) VALUES ($1, $2, $3)`,
			secret.Hash(quota), used, s.Clock.Now().Add(time.Minute))
		return try
	}
	const throttled = "too_many_attempts"
	fill(t, []limit{
		{"nicknames after the first", 10 - 1, "too_many_nicknames", func(n int) error {
			return s.Accounts.Rename(ctx, ana, fmt.Sprint("Ana", n))
		}},
		{"guesses at a name from an address", 5, throttled, func(int) error { return guess("ana", 0) }},
		{"guesses at a name", 50 - 49, throttled, after("password of bia", 49, func(n int) error { return guess("bia", n) })},
		{"guesses from an address", 100 - 99, throttled, after("password from 7", 99, func(n int) error {
			return guess(numeral(n), 7)
		})},
		{"sign-ups", 100 - 99, throttled, after("sign up from 7", 99, func(n int) error {
			return Err(s.Accounts.SignUp(ctx,
				auth.AccountDraft{Nickname: fmt.Sprint("New", n), Email: "n@example.com", Password: Password}, from(7)))
		})},
		{"resets of a name", 3, throttled, func(n int) error { return s.Accounts.AskReset(ctx, "nobody", from(n)) }},
		{"resets from an address", 20, throttled, func(n int) error { return s.Accounts.AskReset(ctx, numeral(n), from(0)) }},
	})
}

func TestSessionsAndLinksEnd(t *testing.T) {
	s, ctx := counting(t), t.Context()
	signIn := func(int) string {
		return Must(s.Accounts.SignInWithDiscord(ctx, auth.Identity{DiscordID: "1", Username: "ana"}, "", auth.Client{}))(t).Token
	}
	works := func(token string) error { return Err(s.Accounts.Authenticate(ctx, token)) }
	first := signIn(0)
	fill(t, []limit{{"sessions after the first", 50 - 1, "session_over", func(n int) error {
		signIn(n)
		return works(first)
	}}})
	checkLimits(t, []limit{
		{"a session's last hour", 90*24 - 1, "session_over", func(n int) error {
			token := signIn(0)
			s.Clock.Advance(time.Duration(n) * time.Hour)
			return works(token)
		}},
		{"a link's last hour", 3*24 - 1, "link_dead", func(n int) error {
			token := Must(s.Accounts.ResetToken(ctx, s.Operator, "ana"))(t)
			s.Clock.Advance(time.Duration(n) * time.Hour)
			return Err(s.Accounts.CheckReset(ctx, token))
		}},
	})
}

func TestAnyNumberOfAccountsAnswerToAnAddress(t *testing.T) {
	s := counting(t)
	for n := range auth.MaxLoginsPerEmail + 1 {
		draft := auth.AccountDraft{Nickname: fmt.Sprint("Twin", n), Email: "one@example.com", Password: fmt.Sprint(Password, n)}
		Must(s.Accounts.SignUp(t.Context(), draft, auth.Client{}))(t)
		Must(s.Accounts.SignIn(t.Context(), draft.Email, draft.Password, auth.Client{}))(t)
	}
	Refused(t, Err(s.Accounts.SignIn(t.Context(), "one@example.com", Password, auth.Client{})), "sign_in_failed")
}
