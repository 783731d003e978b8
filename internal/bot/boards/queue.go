package boards

import (
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/i18n"
)

func joinQueue(c *command.Call, b board.View) (command.Reply, error) {
	ticket, err := c.App.Queues.Join(c.Once(), c.Actor, b.Ref(), c.Channel)
	switch {
	case err != nil:
		return command.Reply{}, err
	case ticket.Paired:
		return c.Tell(i18n.M("bot.queue.paired"))
	default:
		return c.Tell(i18n.M("bot.queue.joined").With("Board", b.Name).
			Int("Others", ticket.Others).Int("Minutes", int(matchmaking.MaxWait.Minutes())),
			command.Row{c.Button(command.Secondary, i18n.M("bot.queue.leave"), command.ID("unqueue", b.Slug))})
	}
}

func leaveQueue(c *command.Call, b board.View) (command.Reply, error) {
	if err := c.App.Queues.Leave(c.Once(), c.Actor, b.Ref()); err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(i18n.M("bot.queue.left"))})
}
