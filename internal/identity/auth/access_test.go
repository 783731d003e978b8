package auth_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/test/apptest"
)

func signUpWith(t *testing.T, s *Site, nickname, email, password string) actor.Actor {
	t.Helper()
	draft := auth.AccountDraft{Nickname: nickname, Email: email, Password: password}
	return actor.Actor{Player: Must(s.Accounts.SignUp(t.Context(), draft, auth.Client{Address: nickname}))(t).Player}
}

func TestStrangersWhoUseAnAddressDoNotLockItsOwnerOut(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		const address = "ana@example.com"
		ctx, inbox := t.Context(), s.ReceiveMail("")
		var strangers []actor.Actor
		for n := range 2 * auth.MaxLoginsPerEmail {
			if n == auth.MaxLoginsPerEmail {
				signUpWith(t, s, "Ana", address, Password)
			}
			strangers = append(strangers, signUpWith(t, s, fmt.Sprint("stranger", n), address, "a stranger's password"))
		}
		Equal(t, len(inbox.All()), auth.MaxResetsPerName)
		Equal(t, Must(s.Accounts.SignIn(ctx, address, Password, home))(t).Nickname, "Ana")
		Refused(t, Err(s.Accounts.SignIn(ctx, address, "nobody's password", home)), "sign_in_failed")

		// Opening a stranger's link confirms nothing, and nor can the stranger without it.
		Refused(t, s.Accounts.ConfirmEmail(ctx, s.Player("Ana"), inbox.Token("stranger0", auth.ConfirmPath)),
			"link_of_another_account")
		Refused(t, s.Accounts.ConfirmEmail(ctx, strangers[0], "confirm_guess"), "link_dead")

		Check(t, s.Accounts.AskReset(ctx, address, home))
		in := Must(s.Accounts.ResetPassword(ctx, inbox.Token("Ana", auth.ResetPath),
			auth.NewPassword{Password: "a stranger's password"}, home))(t)
		Equal(t, in.EmailConfirmed, true)
		Equal(t, Must(s.Accounts.SignIn(ctx, address, "a stranger's password", home))(t).Nickname, "Ana")
	})
}

func TestAnAddressIsConfirmedOnlyByItsOwnLink(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, inbox := t.Context(), s.ReceiveMail("")
		ana, _ := s.SignUp("Ana", "")
		first := inbox.Token("Ana", auth.ConfirmPath)
		Must(s.Accounts.Update(ctx, ana, auth.Change{Email: new("other@example.com"), Password: Password}, home))(t)
		Refused(t, s.Accounts.ConfirmEmail(ctx, ana, first), "link_dead")

		handed := Must(s.Accounts.ResetToken(ctx, s.Operator, "Ana"))(t)
		Equal(t, Must(s.Accounts.ResetPassword(ctx, handed, auth.NewPassword{Password: Password}, home))(t).EmailConfirmed, false)
		Check(t, s.Accounts.ConfirmEmail(ctx, ana, inbox.Token("Ana", auth.ConfirmPath)))
		Equal(t, Must(s.Accounts.Get(ctx, ana))(t).EmailConfirmed, true)
	})
}

func TestMailIsInTheLanguageOfTheRequest(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.SignUp("Ana", "")
		inbox := s.ReceiveMail("")
		Check(t, s.Accounts.AskReset(t.Context(), "Ana", auth.Client{Language: i18n.Portuguese}))
		if mail := inbox.All()[0]; !strings.Contains(mail, "nova senha de Ana") || strings.Contains(mail, "password") {
			t.Errorf("the mail is %s", mail)
		}
	})
}

func TestWhatEndsAResetLinkAndALinkedDiscordAccount(t *testing.T) {
	change := func(keep bool) func(*testing.T, *Site, actor.Actor) {
		return func(t *testing.T, s *Site, ana actor.Actor) {
			Must(s.Accounts.ChangePassword(t.Context(), ana, Password,
				auth.NewPassword{Password: Password, KeepDiscord: keep}, home))(t)
		}
	}
	for name, event := range map[string]struct {
		do          func(*testing.T, *Site, actor.Actor)
		staysLinked bool
	}{
		"a new password":                  {change(false), false},
		"a new password, keeping Discord": {change(true), true},
		"a deletion": {func(t *testing.T, s *Site, ana actor.Actor) {
			Check(t, s.Deletions.Account(t.Context(), ana, Password))
		}, false},
		"a suspension that is lifted": {func(t *testing.T, s *Site, _ actor.Actor) {
			Must(s.Accounts.Suspend(t.Context(), s.Operator, "Ana", true))(t)
			Refused(t, Err(s.Accounts.SignInWithDiscord(t.Context(), anasDiscord, "", home)), "player_suspended")
			Must(s.Accounts.Suspend(t.Context(), s.Operator, "Ana", false))(t)
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				ctx := t.Context()
				ana, _ := s.SignUp("Ana", "")
				s.Link(ana, anasDiscord)
				session := Must(s.Accounts.SignInWithDiscord(ctx, anasDiscord, "", home))(t).Token
				reset := Must(s.Accounts.ResetToken(ctx, s.Operator, "Ana"))(t)

				event.do(t, s, ana)
				Refused(t, Err(s.Accounts.Authenticate(ctx, session)), "session_over")
				Refused(t, Err(s.Accounts.CheckReset(ctx, reset)), "link_dead")
				Equal(t, Must(s.Accounts.SignInWithDiscord(ctx, anasDiscord, "", home))(t).Player == ana.Player, event.staysLinked)
			})
		})
	}
}

var anasDiscord = auth.Identity{DiscordID: "123456789012345678", Username: "someone"}

func TestAnOperatorsNewPasswordEndsTheResetLinksThatTheyHandedOut(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		s.SignUp("Ana", "")
		boss, _ := s.SignUp("Boss", "")
		boss.Operator = true
		link := Must(s.Accounts.ResetToken(ctx, boss, "Ana"))(t)
		Must(s.Accounts.ChangePassword(ctx, boss, Password, auth.NewPassword{Password: "quite another"}, home))(t)
		Refused(t, Err(s.Accounts.CheckReset(ctx, link)), "link_dead")
	})
}
