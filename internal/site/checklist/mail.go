package checklist

import (
	"context"
	"fmt"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/site/settings"
)

// sendTimeout is how long a test message may take.
const sendTimeout = 20 * time.Second

func (s *Service) checkMail(ctx context.Context) Line {
	if err := s.mail.Check(ctx); err != nil {
		return Line{Wrong, errMail(err).Message}
	}
	return Line{Fine, i18n.M("checklist.mail.fine")}
}

func errMail(cause error) *apperr.Error {
	return apperr.Conflict("mail_failed").With("Cause", text.Safe(fmt.Sprintf("%.300s", cause)))
}

// SendTestMail mails the operator at once, and gives their address, or the mail server's refusal.
func (s *Service) SendTestMail(ctx context.Context, by actor.Actor, l i18n.Language) (to string, err error) {
	if err := by.RequireOperator(actor.Members); err != nil {
		return "", err
	}
	own, err := s.accounts.Get(ctx, by)
	switch {
	case err != nil:
		return "", err
	case s.mail == nil:
		return "", apperr.Conflict("mail_not_set_up")
	case own.Email == "":
		return "", apperr.Conflict("own_email_missing")
	}
	if _, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) { return true, settings.RequireLive(tx) }); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	if err := s.mail.Send(ctx, own.Email, l.Say(i18n.M("mail.test.subject")), l.Say(i18n.M("mail.test.body"))+"\n"); err != nil {
		return "", errMail(err)
	}
	return own.Email, nil
}
