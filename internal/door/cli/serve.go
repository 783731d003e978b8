package cli

import (
	"context"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/platform/i18n"
)

type serveCommand struct {
	Database
	Hosting
}

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	h, err := s.listen(ctx)
	if err != nil {
		return err
	}
	defer h.listener.Close()
	options := s.options()
	options.Create = true
	a, err := app.Open(ctx, options)
	if err != nil {
		return err
	}
	defer a.Close()
	c.say(i18n.M("cli.serving").With("URL", h.address))
	return h.serve(ctx, a, c.logger())
}
