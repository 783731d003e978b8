package auth

import (
	"context"
	"errors"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// An address can serve any number of logins, so that signing up tells nobody who has one. Strangers
// can therefore sign up with someone's address, and that must not keep its owner from using it.

// MaxLoginsPerEmail is how many of an address's logins a password is tried against, one by one.
const MaxLoginsPerEmail = 5

func isAddress(name string) bool { return strings.Contains(name, "@") }

// loginsOf gives the login of a nickname, or the first of an address: the confirmed, and then the oldest.
func loginsOf(tx *db.Tx, name string, limit int) ([]login, error) {
	if isAddress(name) {
		return db.All(tx, (*login).fields,
			selectLogin+`WHERE l.email_key = $1 ORDER BY l.email_confirmed DESC, l.player_id LIMIT $2`, name, limit)
	}
	return db.All(tx, (*login).fields, selectLogin+`WHERE l.player_id = (SELECT player_id FROM nicknames WHERE key = $1)`, name)
}

// hashFor hashes a password with the salt of an address's newest login. So the logins
// of an address share one, and findByAddress takes one hash however many they are.
func (s *Accounts) hashFor(ctx context.Context, email, password string) (string, error) {
	newest, err := db.Read(ctx, s.db, func(tx *db.Tx) (hash string, err error) {
		_, err = tx.Row(`
			SELECT password FROM logins WHERE email_key = $1 AND email_key <> '' AND password <> ''
			ORDER BY player_id DESC LIMIT 1`, text.Key(strings.TrimSpace(email))).Find(&hash)
		return hash, err
	})
	if err != nil {
		return "", err
	}
	return s.hasher.HashLike(ctx, password, newest)
}

// findByAddress finds the login of an address that has a password.
func (s *Accounts) findByAddress(ctx context.Context, email, password string) (login, error) {
	hash, err := s.hashFor(ctx, email, password)
	if err != nil {
		return login{}, err
	}
	l, err := db.Read(ctx, s.db, func(tx *db.Tx) (login, error) {
		return db.One(tx, (*login).fields,
			selectLogin+`WHERE l.email_key = $1 AND l.password = $2 ORDER BY l.player_id LIMIT 1`, text.Key(email), hash)
	})
	return l, db.Missing(err, errWrongPassword)
}

// queueConfirmation has a link mailed by which an account's address is confirmed, on a site that sends mail.
// It reports false, and sends none, if the address has just had too many.
func (s *Accounts) queueConfirmation(tx *db.Tx, a Account, client Client) (bool, error) {
	if !s.SendsMail() || a.Email == "" || a.EmailConfirmed {
		return true, nil
	}
	err := count(tx, quota{"confirmation of " + text.Key(a.Email), MaxResetsPerName})
	if errors.Is(err, errTooManyAttempts) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, queueMail(tx, ConfirmMailJob, a.Player, client)
}

// AskConfirmation has the link that confirms the actor's address mailed again.
func (s *Accounts) AskConfirmation(ctx context.Context, by actor.Actor, client Client) error {
	l, err := s.own(ctx, by)
	if err != nil {
		return err
	}
	if !s.SendsMail() {
		return errNoMail
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		queued, err := s.queueConfirmation(tx, l.Account, client)
		if err == nil && !queued {
			return errTooManyAttempts.Int("Minutes", int(AttemptWindow.Minutes()))
		}
		return err
	})
}

// ConfirmEmail takes the token of a mailed link. The actor must be the one who was sent it, or
// an address's owner could be led to confirm a stranger's account.
func (s *Accounts) ConfirmEmail(ctx context.Context, by actor.Actor, token string) error {
	if err := InPerson(by); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		t, err := useLink(tx, forConfirm, token)
		if err != nil {
			return err
		}
		if t.player != by.Player {
			return apperr.Conflict("link_of_another_account")
		}
		if current, err := confirmAddress(tx, t); err != nil || current {
			return err
		}
		return errLinkExpired
	})
}

// confirmAddress reports false if a token was not mailed to the address that its player has now.
func confirmAddress(tx *db.Tx, t tokenRow) (bool, error) {
	return tx.Changed(`UPDATE logins SET email_confirmed = TRUE WHERE player_id = $1 AND email_key = $2 AND email_key <> ''`,
		t.player, t.detail)
}
