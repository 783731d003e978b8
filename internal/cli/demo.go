package cli

import (
	"context"
	"os"
	"sync"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
)

type demoCommand struct {
	Hosting
}

func (d *demoCommand) Run(ctx context.Context, c *console) error {
	h, err := d.listen(ctx, c.logger())
	if err != nil {
		return err
	}
	defer h.listener.Close()
	scratch, err := disk.NewScratch(os.TempDir())
	if err != nil {
		return err
	}
	defer scratch.Remove()
	h.database = scratch.Path("placar.db")
	site, err := demo.Open(ctx, h.database)
	if err != nil {
		return err
	}
	defer site.Close()
	if h.discord != nil {
		site.UseRealDiscord(bot.Connect(h.discord))
	}

	var trickle sync.WaitGroup
	defer trickle.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	trickle.Go(func() { site.AddResults(ctx, c.logger()) })

	c.say(i18n.M("cli.serving").With("URL", h.address))
	for _, login := range []i18n.Message{
		i18n.M("cli.demo.admin").With("Name", demo.Admin), i18n.M("cli.demo.player").With("Name", demo.Player),
	} {
		c.say(login.With("URL", h.address+"/login").With("Password", site.Password))
	}
	c.say(i18n.M("cli.demo.api").With("URL", h.address+api.Prefix+"/docs"))
	c.say(i18n.M("cli.demo.key").With("Key", site.Key))
	c.say(i18n.M("cli.demo.public_key").With("Origin", demo.GameOrigin).With("Key", site.PublicKey))
	if err := h.showToPhones(c); err != nil {
		return err
	}
	c.note(i18n.M("cli.demo.throw_away"))
	return h.serve(ctx, site.App)
}
