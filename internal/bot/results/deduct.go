package results

import (
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
)

func deduct(c *command.Call, b board.View) (command.Reply, error) {
	who, err := c.Who("player")
	if err != nil {
		return command.Reply{}, err
	}
	points, err := b.ParseScore(c.Language, c.Text("points"))
	if err != nil {
		return command.Reply{}, err
	}
	d, err := c.App.Boards.Deduct(c.Once(), c.Actor, b.Ref(), who, points, c.Text("reason"), time.Time{})
	if err != nil {
		return command.Reply{}, err
	}
	v := c.Public()
	done := i18n.M("bot.deducted").With("Name", d.Player.Name).With("Points", b.ShowScore(v.Language, d.Points))
	return command.Reply{Message: client.Message{Content: v.Say(done.With("Board", b.Name).With("Reason", d.Reason))}, Public: true}, nil
}
