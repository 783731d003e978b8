package auth_test

import (
	"errors"
	"regexp"
	"testing"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/test/apptest"
)

var home = auth.Client{Address: "home", Device: "Phone"}

func TestTheSetupLinkMakesOneOperator(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		first, second := Must(s.Accounts.SetupToken(t.Context(),
			s.Operator))(t), Must(s.Accounts.SetupToken(t.Context(), s.Operator))(t)
		draft := auth.AccountDraft{Nickname: "Boss", Email: "boss@example.com", Password: Password}
		Refused(t, Err(s.Accounts.Setup(t.Context(), "setup_guess", draft, home)), "link_dead")
		in := Must(s.Accounts.Setup(t.Context(), first, draft, home))(t)
		boss := Must(s.Accounts.Authenticate(t.Context(), in.Token))(t).Actor
		Equal(t, boss.Operator, true)

		Refused(t, s.Accounts.CheckSetup(t.Context(), second), "link_dead")
		Equal(t, Must(s.Accounts.SetupToken(t.Context(), s.Operator))(t), "")
		Refused(t, s.Deletions.Account(t.Context(), boss, Password), "last_operator")
	})
}

func TestABadSignUpIsRefusedByName(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, _ := s.SignUp("Ana", "")
		Must(s.Accounts.Update(t.Context(), ana, auth.Change{Nickname: new("Aninha")}, auth.Client{}))(t)
		for _, c := range []struct{ nickname, email, password, code string }{
			{"ANA", "a@example.com", Password, "nickname_taken"},
			{"aninha", "a@example.com", Password, "nickname_taken"},
			{"Lobby", "a@example.com", Password, "nickname_reserved"},
			{"<b>x</b>", "a@example.com", Password, "nickname_invalid"},
			{"Bia", "Bia <b@example.com>", Password, "email_invalid"},
			{"Bia", "b@example.com\r\nBcc: c@example.com", Password, "email_invalid"},
			{"Bia", "b@example.com", "short", "password_length"},
			{"Bia", "b@example.com", "Password123!", "password_weak"},
			{"Bia", "b@example.com", "12345678", "password_weak"},
			{"Beatriz", "b@example.com", "beatriz2026", "password_weak"},
		} {
			Refused(t, Err(s.Accounts.SignUp(t.Context(),
				auth.AccountDraft{Nickname: c.nickname, Email: c.email, Password: c.password}, home)), c.code)
		}
	})
}

func TestNothingTellsWhichAddressesHaveAccounts(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.SignUp("Ana", "")
		Must(s.Accounts.SignUp(t.Context(),
			auth.AccountDraft{Nickname: "Twin", Email: "ana@example.com", Password: "another long one"}, home))(t)
		Equal(t, Must(s.Accounts.SignIn(t.Context(), " ANA@example.com", Password, home))(t).Nickname, "Ana")
		Equal(t, Must(s.Accounts.SignIn(t.Context(), "ana@example.com", "another long one", home))(t).Nickname, "Twin")

		for _, name := range []string{"ana@example.com", "nobody@example.com"} {
			for range auth.MaxWrongPasswords {
				Refused(t, Err(s.Accounts.SignIn(t.Context(), name, "wrong", home)), "sign_in_failed")
			}
			Refused(t, Err(s.Accounts.SignIn(t.Context(), name, Password, home)), "too_many_attempts")
		}
		Must(s.Accounts.SignIn(t.Context(), "ana@example.com", Password, auth.Client{Address: "elsewhere"}))(t)
		s.Wait(auth.AttemptWindow)
		Must(s.Accounts.SignIn(t.Context(), "ana@example.com", Password, home))(t)
	})
}

func TestWhatEndsASession(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, _ := s.SignUp("Ana", "")
		for name, end := range map[string]func(){
			"signing out everywhere": func() { Check(t, s.Accounts.SignOut(t.Context(), ana, auth.Everywhere)) },
			"revoking it": func() {
				Check(t, s.Accounts.SignOut(t.Context(), ana, Must(s.Accounts.Sessions(t.Context(), ana))(t)[0].ID))
			},
			"a new password": func() {
				Must(s.Accounts.ChangePassword(t.Context(), ana, Password, auth.NewPassword{Password: Password}, home))(t)
			},
			"time":       func() { s.Wait(auth.SessionLife) },
			"suspension": func() { Must(s.Accounts.Suspend(t.Context(), s.Operator, "Ana", true))(t) },
		} {
			Must(s.Accounts.Suspend(t.Context(), s.Operator, "Ana", false))(t)
			token := Must(s.Accounts.SignIn(t.Context(), "ana", Password, home))(t).Token
			Must(s.Accounts.Authenticate(t.Context(), token))(t)
			end()
			if _, err := s.Accounts.Authenticate(t.Context(), token); !errors.Is(err, auth.ErrSessionOver) {
				t.Errorf("after %s: %v", name, err)
			}
		}
		Refused(t, Err(s.Accounts.ChangePassword(t.Context(), ana, "wrong", auth.NewPassword{Password: Password}, home)),
			"password_wrong")
		Refused(t, Err(s.Accounts.Update(t.Context(), ana, auth.Change{Email: new("thief@example.com")}, auth.Client{})),
			"password_wrong")
	})
}

func TestNoKeyOpensAnAccount(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.SignUp("Ana", "")
		key := Must(s.Keys.Create(t.Context(), s.Operator, auth.KeyDraft{Name: "App"}))(t).Secret
		Refused(t, Err(s.Accounts.ResetToken(t.Context(), Must(s.Keys.Authenticate(t.Context(), key, ""))(t), "Ana")),
			"in_person_only")
		Refused(t, Err(s.Accounts.Get(t.Context(), Must(s.Keys.Authenticate(t.Context(), key, "Ana"))(t))), "in_person_only")
		reset := Must(s.Accounts.ResetToken(t.Context(), s.Operator, "Ana"))(t)
		Refused(t, Err(s.Accounts.Authenticate(t.Context(), reset)), "session_over")
	})
}

func TestAResetLinkIsMailedAndWorksOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, session := s.SignUp("Ana", "")
		Must(s.Accounts.Update(t.Context(), ana, auth.Change{Language: new(i18n.Portuguese)}, auth.Client{}))(t)
		Refused(t, s.Accounts.AskReset(t.Context(), "Ana", home), "mail_off")
		inbox := s.ReceiveMail("https://example.com")

		Check(t, s.Accounts.AskReset(t.Context(), "nobody@example.com", home))
		Check(t, s.Accounts.AskReset(t.Context(), "ana@example.com", home))
		Equal(t, len(inbox.All()), 1)
		link := regexp.MustCompile(`(?s)To: <Ana@example.com>.*senha de Ana.*https://example.com/open-link#/reset/(\w+)`).
			FindStringSubmatch(inbox.All()[0])
		if link == nil {
			t.Fatal("the mail has no link")
		}

		Refused(t, Err(s.Accounts.ResetPassword(t.Context(), link[1], auth.NewPassword{Password: "short"}, home)),
			"password_length")
		Must(s.Accounts.ResetPassword(t.Context(), link[1], auth.NewPassword{Password: "a brand new one"}, home))(t)
		Refused(t, Err(s.Accounts.ResetPassword(t.Context(), link[1], auth.NewPassword{Password: "and yet another"}, home)),
			"link_dead")
		Refused(t, Err(s.Accounts.Authenticate(t.Context(), session)), "session_over")
		Must(s.Accounts.SignIn(t.Context(), "Ana", "a brand new one", home))(t)
	})
}

func TestAnAddressIsFoundHoweverItFolds(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		draft := auth.AccountDraft{Nickname: "Jo_W", Email: "Weiß@example.com", Password: Password}
		Must(s.Accounts.SignUp(t.Context(), draft, home))(t)
		Equal(t, Must(s.Accounts.SignIn(t.Context(), draft.Email, Password, home))(t).Nickname, draft.Nickname)
	})
}
