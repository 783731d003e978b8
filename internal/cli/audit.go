package cli

import (
	"context"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/audit"
)

type auditCommand struct {
	Database
}

func (flags *auditCommand) Run(ctx context.Context, c *console) error {
	report, err := using(ctx, flags.options(c), func(a *app.App) (audit.Report, error) {
		return a.Audit.Run(ctx, actor.CommandLine())
	})
	if err != nil {
		return err
	}
	for _, finding := range report.Findings {
		c.note(finding)
	}
	if report.Problems > 0 {
		return apperr.Conflict("audit_failed").Int("Count", report.Problems)
	}
	c.say(i18n.M("cli.audit.passed").Int("Boards", report.Boards).Int("Results", report.Results))
	return nil
}
