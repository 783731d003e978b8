package boards

import (
	"github.com/placar/placar/internal/door/discord/client"
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/queue"
	"github.com/placar/placar/internal/platform/i18n"
)

func joinQueue(c *talk.Call, b board.View) (talk.Reply, error) {
	ticket, err := c.App.Queues.Join(c.Once(), c.Actor, b.Ref(), c.Channel)
	switch {
	case err != nil:
		return talk.Reply{}, err
	case ticket.Paired:
		return c.Tell(i18n.M("bot.queue.paired"))
	default:
		return c.Tell(i18n.M("bot.queue.joined").With("Board", b.Name).Int("Others", ticket.Others).Int("Minutes", int(queue.MaxWait.Minutes())),
			talk.Row{c.Button(talk.Quiet, i18n.M("bot.queue.leave"), talk.ID("unqueue", b.Slug))})
	}
}

func leaveQueue(c *talk.Call, b board.View) (talk.Reply, error) {
	if err := c.App.Queues.Leave(c.Once(), c.Actor, b.Ref()); err != nil {
		return talk.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(i18n.M("bot.queue.left"))})
}
