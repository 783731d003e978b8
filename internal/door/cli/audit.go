package cli

import (
	"context"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/audit"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

type auditCommand struct {
	Database
}

func (flags *auditCommand) Run(ctx context.Context, c *console) error {
	report, err := using(ctx, flags.options(c), func(a *app.App) (audit.Report, error) { return a.Audit.Run(ctx, actor.CommandLine()) })
	if err != nil {
		return err
	}
	for _, finding := range report.Findings {
		c.note(finding)
	}
	if report.Faults > 0 {
		return fault.Conflict("audit_failed").Int("Count", report.Faults)
	}
	c.say(i18n.M("cli.audit.passed").Int("Boards", report.Boards).Int("Results", report.Results))
	return nil
}
