package bot

import (
	"context"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/checklist"
)

// Checklist is the part of Check that is quick, as one line: the first thing that is wrong, if any is.
func (b *Bot) Checklist(ctx context.Context) checklist.Line {
	application, err := b.env.Client.Application(ctx)
	if err != nil {
		cause := i18n.M("checklist.discord.down")
		if refusal, ok := apperr.From(err); ok {
			cause = refusal.Message
		}
		return checklist.Line{State: checklist.Wrong, Message: cause}
	}
	if application.ID != b.env.Client.AppID {
		return checklist.Line{State: checklist.Wrong, Message: i18n.M("check.app_id").With("ID", application.ID)}
	}
	for _, f := range []Finding{b.checkTransport(application), b.checkSignIn(ctx, application)} {
		if f.Severity == Wrong {
			return checklist.Line{State: checklist.Wrong, Message: f.Message}
		}
	}
	return checklist.Line{State: checklist.Fine, Message: i18n.M("checklist.discord.fine").With("Name", application.Name)}
}
