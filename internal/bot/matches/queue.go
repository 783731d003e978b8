package matches

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

func suggestQueues(c *command.Call, typed string) ([]command.Suggestion, error) {
	all, err := c.App.Matches.Queues(c.Context, c.Actor, c.Access.Slug)
	return command.Matching(typed, all, func(q matchmaking.QueueView) command.Suggestion {
		return command.Suggestion{Value: q.Slug, Label: q.Name + " · " + q.Size()}
	}), err
}

// namedQueue finds the queue that a command names, or the only one, or else that of a board.
func namedQueue(c *command.Call) (matchmaking.QueueView, error) {
	all, err := c.App.Matches.Queues(c.Context, c.Actor, c.Access.Slug)
	typed := c.Text("queue")
	named := func(q matchmaking.QueueView) bool { return q.Slug == typed || text.Plain(q.Name) == text.Plain(typed) }
	switch i := slices.IndexFunc(all, named); {
	case err != nil:
		return matchmaking.QueueView{}, err
	case i >= 0:
		return all[i], nil
	case typed != "":
		return matchmaking.QueueView{}, matchmaking.ErrNoQueue.With("Slug", typed)
	case c.Text("board") == "" && len(all) == 1 && !all[0].Automatic:
		return all[0], nil
	}
	// With no board named, one with ratings is meant.
	boards := versus
	if c.Text("board") == "" {
		boards = command.Open(standing.Type.Rated)
	}
	b, err := boards.Find(c)
	if err != nil {
		return matchmaking.QueueView{}, err
	}
	return firstQueue(c, b.Slug)
}

func queueOfBoard(c *command.Call) (matchmaking.QueueView, error) { return firstQueue(c, c.Arg(0)) }

func firstQueue(c *command.Call, board string) (matchmaking.QueueView, error) {
	ref, err := c.App.Matches.QueueOf(c.Context, c.Actor, c.Ref(board))
	if err != nil {
		return matchmaking.QueueView{}, err
	}
	return c.App.Matches.Queue(c.Context, c.Actor, ref)
}

func pressedQueue(c *command.Call) (matchmaking.QueueView, error) {
	return c.App.Matches.Queue(c.Context, c.Actor, matchmaking.QueueRef{Community: c.Access.Slug, Queue: c.Arg(0)})
}

func names(v command.Localizer, people []community.Person) string {
	var said []string
	for _, p := range people {
		said = append(said, v.Name(p))
	}
	return strings.Join(said, " + ")
}

func queueMessage(v command.Localizer, q matchmaking.QueueView) client.Message {
	lines := []string{q.Size() + " · " + command.Escape(q.Board.Name), v.Say(q.Fullness())}
	for _, p := range q.Parties {
		line := "• " + names(v, p.Players)
		if len(p.Missing) > 0 {
			line += " " + v.Say(i18n.M("queue.missing").With("Names", command.Raw(names(v, p.Missing))))
		}
		lines = append(lines, line)
	}
	row := command.Row{v.Button(command.Primary, i18n.M("queue.join"), command.ID("wait", q.Slug))}
	if q.SideSize > 1 {
		row = append(row, v.Button(command.Secondary, i18n.M("queue.with_friends"), command.ID("party", q.Slug)))
	}
	m := v.Embed(command.Crimson, q.Name, lines...)
	m.Rows = []command.Row{append(row, v.Button(command.Secondary, i18n.M("queue.leave"), command.ID("unqueue", q.Slug)))}
	return m
}

// join first asks someone who has been invited whether to join that party. Its second argument is the answer: a leader, or zero.
func join(c *command.Call, q matchmaking.QueueView) (command.Reply, error) {
	if leaders := q.Inviters(c.Player.ID); len(leaders) > 0 && c.Arg(1) == "" {
		var row command.Row
		for _, leader := range leaders[:min(len(leaders), 4)] {
			row = append(row, c.Button(command.Primary, i18n.M("queue.join_party").With("Name", leader.Name), command.ID("wait", q.Slug, leader.ID)))
		}
		return c.Tell(i18n.M("bot.queue.invited"),
			append(row, c.Button(command.Secondary, i18n.M("queue.join_alone"), command.ID("wait", q.Slug, 0))))
	}
	return enter(c, q, matchmaking.Entry{Leader: community.Who{ID: command.Parse[id.Player](c.Arg(1))}})
}

func inviteFriends(c *command.Call, q matchmaking.QueueView) (command.Reply, error) {
	if len(c.Picked) == 0 {
		return c.Tell(i18n.M("queue.friends_hint"), c.People(i18n.M("queue.friends"), command.ID("party", q.Slug), 1, max(1, q.SideSize-1)))
	}
	var e matchmaking.Entry
	for _, user := range c.Picked {
		friend, err := c.PlayerInServer(user)
		if err != nil {
			return command.Reply{}, err
		}
		e.Friends = append(e.Friends, community.Who{ID: friend.ID})
	}
	return enter(c, q, e)
}

func enter(c *command.Call, q matchmaking.QueueView, e matchmaking.Entry) (command.Reply, error) {
	e.Channel = postable(c)
	q, err := c.App.Matches.Join(c.Once(), c.Actor, q.Ref(), e)
	switch {
	case err != nil:
		return command.Reply{}, err
	case q.Match != 0:
		return c.Show(client.Message{Content: c.Say(i18n.M("bot.queue.matched").With("Command", command.Raw(c.Command("match"))))})
	default:
		return c.Show(client.Message{
			Content: c.Say(i18n.M("bot.queue.joined").With("Name", q.Name).
				Int("Others", q.Waiting()-1).Int("Minutes", int(matchmaking.MaxWait.Minutes()))),
			Rows: []command.Row{{c.Button(command.Secondary, i18n.M("queue.leave"), command.ID("unqueue", q.Slug))}},
		})
	}
}

func leave(c *command.Call, q matchmaking.QueueView) (command.Reply, error) {
	if _, err := c.App.Matches.Leave(c.Once(), c.Actor, q.Ref()); err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(i18n.M("queue.left"))})
}
