package auth

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// The jobs that mail a link, each for a player. Its token is made by the job, so that it is never stored in the clear.
const (
	ResetMailJob jobs.Kind = "account.reset_mail"
	// AddressResetMailJob is ResetMailJob for every login of the player's address, in one mail.
	AddressResetMailJob jobs.Kind = "account.address_reset_mail"
	ConfirmMailJob      jobs.Kind = "account.confirm_mail"
)

// MaxResetsInAMail is how many of an address's logins get a link when it asks for a reset.
const MaxResetsInAMail = 100

// SendsMail reports whether AskReset and AskConfirmation can work.
func (s *Accounts) SendsMail() bool { return s.mail != nil }

var errNoMail = apperr.Conflict("mail_off")

// MailJobs gives the handlers of the jobs that send mail.
func (s *Accounts) MailJobs() map[jobs.Kind]jobs.Handler {
	return map[jobs.Kind]jobs.Handler{
		ResetMailJob: s.mailing(func(tx *db.Tx, to login) (mailDraft, error) { return s.resetMail(tx, to) }),
		AddressResetMailJob: s.mailing(func(tx *db.Tx, to login) (mailDraft, error) {
			logins, err := loginsOf(tx, text.Key(to.Email), MaxResetsInAMail)
			if err != nil {
				return mailDraft{}, err
			}
			return s.resetMail(tx, logins...)
		}),
		ConfirmMailJob: s.mailing(s.confirmationMail),
	}
}

func queueMail(tx *db.Tx, job jobs.Kind, to id.Player, client Client) error {
	if err := tx.Exec(`UPDATE logins SET mail_language = $2 WHERE player_id = $1`, to, client.Language); err != nil {
		return err
	}
	return jobs.Queue(tx, job, int64(to), tx.Now())
}

// A mailDraft is a mail that is not yet in any language.
type mailDraft struct {
	subject    i18n.Message
	paragraphs []i18n.Message
}

// mailing makes a job that sends a player a letter, in the language that they chose or else that of the request.
func (s *Accounts) mailing(compose func(*db.Tx, login) (mailDraft, error)) jobs.Handler {
	return func(ctx context.Context, who int64) error {
		if !s.SendsMail() {
			return errNoMail
		}
		var to login
		l, err := db.Write(ctx, s.db, func(tx *db.Tx) (l mailDraft, err error) {
			if to, err = loginOf(tx, id.Player(who)); err != nil {
				return l, err
			}
			return compose(tx, to)
		})
		if errors.Is(err, errNoLogin) {
			return nil // deleted meanwhile
		}
		if err != nil {
			return err
		}
		language := cmp.Or(to.Language, to.mailLanguage)
		var body strings.Builder
		for _, paragraph := range l.paragraphs {
			body.WriteString(language.Say(paragraph) + "\n\n")
		}
		return s.mail.Send(ctx, to.Email, language.Say(l.subject), body.String())
	}
}

func (s *Accounts) resetMail(tx *db.Tx, logins ...login) (mailDraft, error) {
	l := mailDraft{subject: i18n.M("mail.reset.subject")}
	for _, to := range logins {
		token, err := tokenRow{purpose: forReset, player: to.Player, detail: text.Key(to.Email)}.issue(tx, MailedLife)
		if err != nil {
			return l, err
		}
		link := s.baseURL + secret.Link(ResetPath+token)
		l.paragraphs = append(l.paragraphs, i18n.M("mail.reset.link").With("Name", to.Nickname).With("Link", link))
	}
	l.paragraphs = append(l.paragraphs, i18n.M("mail.reset.not_you"))
	return l, nil
}

func (s *Accounts) confirmationMail(tx *db.Tx, to login) (mailDraft, error) {
	token, err := tokenRow{purpose: forConfirm, player: to.Player, detail: text.Key(to.Email)}.issue(tx, ConfirmLife)
	return mailDraft{i18n.M("mail.confirm.subject"), []i18n.Message{
		i18n.M("mail.confirm.link").With("Name", to.Nickname).With("Link", s.baseURL+secret.Link(ConfirmPath+token)),
		i18n.M("mail.confirm.not_you"),
	}}, err
}
