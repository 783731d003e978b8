package auth

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/platform/text"
)

// The paths of the site that a link's token is appended to.
const (
	SetupPath   = "/setup/"
	ResetPath   = "/reset/"
	ConfirmPath = "/confirm-email/"
)

// A NewPassword replaces the present one.
type NewPassword struct {
	Password string
	// KeepDiscord says that the linked Discord account is the player's own. Otherwise it
	// is unlinked, since whoever knew the old password could have linked theirs.
	KeepDiscord bool
}

// ChangePassword ends all that the old password gave access to, and starts a new session.
func (s *Accounts) ChangePassword(ctx context.Context, by actor.Actor,
	current string, next NewPassword, client Client) (SignedIn, error) {
	if err := s.Confirm(ctx, by, current); err != nil {
		return SignedIn{}, err
	}
	l, err := s.own(ctx, by)
	if err != nil {
		return SignedIn{}, err
	}
	return s.setPassword(ctx, l.Account, next, client, func(*db.Tx) error { return nil })
}

// ResetPassword is ChangePassword for whoever holds a reset link. One that was mailed confirms the address.
func (s *Accounts) ResetPassword(ctx context.Context, token string, next NewPassword, client Client) (SignedIn, error) {
	a, err := s.CheckReset(ctx, token)
	if err != nil {
		return SignedIn{}, err
	}
	return s.setPassword(ctx, a, next, client, func(tx *db.Tx) error {
		t, err := useLink(tx, forReset, token)
		if err != nil {
			return err
		}
		_, err = confirmAddress(tx, t)
		return err
	})
}

func (s *Accounts) setPassword(ctx context.Context, a Account, next NewPassword,
	client Client, first func(*db.Tx) error) (SignedIn, error) {
	if err := password.Check(next.Password, a.Nickname, a.Email); err != nil {
		return SignedIn{}, err
	}
	hash, err := s.hashFor(ctx, a.Email, next.Password)
	if err != nil {
		return SignedIn{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		if err := first(tx); err != nil {
			return SignedIn{}, err
		}
		l, err := loginOf(tx, a.Player)
		if err != nil {
			return SignedIn{}, err
		}
		if l.suspended {
			return SignedIn{}, player.ErrSuspended
		}
		if err := l.endAccess(tx, next.KeepDiscord); err != nil {
			return SignedIn{}, err
		}
		l.HasPassword = true
		if err := l.store(tx, hash); err != nil {
			return SignedIn{}, err
		}
		return l.signIn(tx, client)
	})
}

// endAccess ends whatever someone who had got into the account could have left themselves.
func (l *login) endAccess(tx *db.Tx, keepDiscord bool) error {
	if err := community.SuspendGrants(tx, l.Player, grant.PasswordChanged); err != nil {
		return err
	}
	// An account that had no password was made by its Discord account.
	if l.HasPassword && l.Discord != "" && !keepDiscord {
		if err := l.unlinkDiscord(tx); err != nil {
			return err
		}
	}
	if l.HasPassword {
		if err := forgetDevices(tx, l.Player); err != nil {
			return err
		}
	}
	return revokeAll(tx, l.Player)
}

// CheckReset gives the account that a reset link is for, if it still works.
func (s *Accounts) CheckReset(ctx context.Context, token string) (Account, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Account, error) {
		t, err := readLink(tx, forReset, token)
		if err != nil {
			return Account{}, err
		}
		l, err := loginOf(tx, t.player)
		return l.Account, err
	})
}

// ResetToken issues the token of a reset link for the operator to hand over. It
// takes the operator in person: a key that could would be a key to every account.
func (s *Accounts) ResetToken(ctx context.Context, by actor.Actor, nickname string) (string, error) {
	if err := by.RequireOperator(actor.Members); err != nil {
		return "", err
	}
	if by.Key != nil {
		return "", actor.ErrInPersonOnly
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		l, err := loginByNickname(tx, nickname)
		if err != nil {
			return "", err
		}
		return tokenRow{purpose: forReset, player: l.Player, maker: by.Player}.issue(tx, HandedOutLife)
	})
}

// AskReset has a reset link mailed for a nickname or an e-mail address. It
// answers the same whether or not that has a login.
func (s *Accounts) AskReset(ctx context.Context, name string, client Client) error {
	if !s.SendsMail() {
		return errNoMail
	}
	name = text.Key(name)
	err := s.countAttempt(ctx, quota{"reset of " + name, MaxResetsPerName}, quota{"reset from " + client.Address, MaxResetsPerAddress})
	if err != nil {
		return err
	}
	job := ResetMailJob
	if isAddress(name) {
		job = AddressResetMailJob
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		logins, err := loginsOf(tx, name, 1)
		if err != nil || len(logins) == 0 || logins[0].Email == "" {
			return err
		}
		return queueMail(tx, job, logins[0].Player, client)
	})
}
