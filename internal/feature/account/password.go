package account

import (
	"cmp"
	"context"
	"errors"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/platform/text"
)

// The paths of the site that a link's token is appended to.
const (
	SetupPath = "/setup/"
	ResetPath = "/reset/"
)

// ResetMailJob mails a player a link to choose a new password.
const ResetMailJob jobs.Kind = "account.reset_mail"

// ChangePassword ends every session of the actor's, and starts a new one.
func (s *Service) ChangePassword(ctx context.Context, by actor.Actor, current, next string, client Client) (SignedIn, error) {
	if err := s.Confirm(ctx, by, current); err != nil {
		return SignedIn{}, err
	}
	return s.setPassword(ctx, next, client, func(*db.Tx) (id.Player, error) { return by.Player, nil })
}

// ResetPassword is ChangePassword for whoever holds a reset link.
func (s *Service) ResetPassword(ctx context.Context, token, next string, client Client) (SignedIn, error) {
	if _, err := s.CheckReset(ctx, token); err != nil {
		return SignedIn{}, err
	}
	return s.setPassword(ctx, next, client, func(tx *db.Tx) (id.Player, error) { return redeem(tx, forReset, token) })
}

func (s *Service) setPassword(ctx context.Context, next string, client Client, whose func(*db.Tx) (id.Player, error)) (SignedIn, error) {
	hash, err := s.hasher.Hash(ctx, next)
	if err != nil {
		return SignedIn{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		who, err := whose(tx)
		if err != nil {
			return SignedIn{}, err
		}
		l, err := loginOf(tx, who)
		if err := cmp.Or(err, password.Check(next, l.Nickname, l.Email)); err != nil {
			return SignedIn{}, err
		}
		if l.suspended {
			return SignedIn{}, player.ErrSuspended
		}
		if err := cmp.Or(l.store(tx, hash), revoke(tx, who, forSession), revoke(tx, who, forReset)); err != nil {
			return SignedIn{}, err
		}
		return l.signIn(tx, client)
	})
}

// CheckReset gives the nickname that a reset link is for, if it still works.
func (s *Service) CheckReset(ctx context.Context, token string) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (string, error) {
		who, err := inspect(tx, forReset, token)
		if err != nil {
			return "", err
		}
		l, err := loginOf(tx, who)
		return l.Nickname, err
	})
}

// ResetToken issues the token of a reset link for the operator to hand over. It
// takes the operator in person: a key that could would be a key to every account.
func (s *Service) ResetToken(ctx context.Context, by actor.Actor, nickname string) (string, error) {
	if err := by.RequireOperator(actor.Members); err != nil {
		return "", err
	}
	if by.Key != nil {
		return "", errInPerson
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		l, err := loginByNickname(tx, nickname)
		if err != nil {
			return "", err
		}
		return issue(tx, forReset, l.Player, "", HandedOutLife)
	})
}

// UseMail lets the service mail links to the site at baseURL. It comes before
// any other call.
func (s *Service) UseMail(sender *mail.Sender, baseURL string) { s.mail, s.baseURL = sender, baseURL }

// SendsMail reports whether AskReset can work.
func (s *Service) SendsMail() bool { return s.mail != nil }

var errNoMail = fault.Conflict("mail_off")

// AskReset has a reset link mailed for a nickname or an e-mail address. It
// answers the same whether or not that has a login.
func (s *Service) AskReset(ctx context.Context, name string, client Client) error {
	if !s.SendsMail() {
		return errNoMail
	}
	name = text.Key(name)
	if err := s.attempt(ctx, quota{"reset of " + name, MaxResetsPerName}, quota{"reset from " + client.Address, MaxResetsPerAddress}); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		logins, err := loginsOf(tx, name)
		for _, l := range logins {
			if l.Email != "" {
				err = cmp.Or(err, jobs.Queue(tx, ResetMailJob, int64(l.Player), tx.Now()))
			}
		}
		return err
	})
}

// MailReset handles ResetMailJob. The token is made here, so that it is never
// stored in the clear.
func (s *Service) MailReset(ctx context.Context, who int64) error {
	if !s.SendsMail() {
		return errNoMail
	}
	var l login
	token, err := db.Write(ctx, s.db, func(tx *db.Tx) (_ string, err error) {
		if l, err = loginOf(tx, id.Player(who)); err != nil {
			return "", err
		}
		return issue(tx, forReset, l.Player, "", MailedLife)
	})
	if errors.Is(err, errNoLogin) {
		return nil // deleted meanwhile
	}
	if err != nil {
		return err
	}
	// Without a chosen language there is no browser to follow, so the mail has them all.
	languages, body := i18n.Languages(), ""
	if l.Language != "" {
		languages = []i18n.Language{l.Language}
	}
	for _, language := range languages {
		body += language.Say(i18n.M("mail.reset.body").With("Name", l.Nickname).With("Link", s.baseURL+ResetPath+token)) + "\n\n"
	}
	return s.mail.Send(ctx, l.Email, languages[0].Say(i18n.M("mail.reset.subject")), body)
}
