package matches

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/urls"
)

func createQueue(c *command.Call, b board.View) (command.Reply, error) {
	n := matchmaking.NewQueue{Board: b.Slug, Channel: postable(c), Plan: matchmaking.Plan{Name: c.Text("name"), Settings: matchmaking.Settings{
		Sides: c.Int("sides", 0), SideSize: c.Int("side-size", 0), Teams: matchmaking.Teams(c.Text("teams")),
		Maps: matchmaking.ParseMaps(c.Text("maps")), MapChoice: matchmaking.MapChoice(c.Text("map-by")),
		ReadyCheck: new(c.Switch("ready-check", true)), Voice: c.Switch("voice", false), Role: c.Text("role"),
	}}}
	q, err := c.App.Matches.CreateQueue(c.Once(), c.Actor, c.Access.Slug, n)
	if err != nil {
		return command.Reply{}, err
	}
	m := client.Message{
		Content: c.Say(i18n.M("bot.queue.made").With("Name", q.Name)),
		Rows:    []command.Row{c.Link(i18n.M("bot.queue.settings"), urls.Queue(q.Ref())+"/settings")},
	}
	// The queue is made, so a failure to ask Discord only means that nothing more is said.
	if in, err := c.App.Servers.Survey(c.Context, c.Actor, c.Access.Slug); err == nil {
		need := matchmaking.Need{Channel: n.Channel, Thread: true, Voice: q.Voice}
		if refusal, lacks := apperr.From(cmp.Or(need.Obstacles(in.Server)...)); lacks {
			m.Content += "\n" + c.Say(refusal.Message)
			m.Rows = append(m.Rows, command.Row{discord.NewLinkButton(c.Language.Say(i18n.M("queue.grant")),
				c.Client.GrantURL(c.Server, q.Permissions()))})
		}
	}
	return command.Reply{Message: m}, nil
}

func postQueue(c *command.Call, q matchmaking.QueueView) (command.Reply, error) {
	if !c.CanPost {
		return command.Reply{}, command.ErrCannotPost
	}
	if _, err := c.App.Matches.PostQueue(c.Once(), c.Actor, q.Ref(), c.Channel); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.queue.made").With("Name", q.Name))
}

func deleteQueue(c *command.Call, q matchmaking.QueueView) (command.Reply, error) {
	if err := c.App.Matches.DeleteQueue(c.Once(), c.Actor, q.Ref()); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("queue.deleted"))
}

func liftPause(c *command.Call) (command.Reply, error) {
	who, err := c.Who("member")
	if err == nil {
		err = c.App.Matches.LiftPause(c.Once(), c.Actor, c.Access.Slug, who)
	}
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("queue.pause_lifted"))
}

func suggestMatches(c *command.Call, typed string) ([]command.Suggestion, error) {
	found, err := c.App.Matches.Matches(c.Context, c.Actor, c.Access.Slug,
		matchmaking.Filter{UnderWay: true, Page: pagination.Request{Limit: 200}})
	return command.Matching(typed, found.Items, func(m matchmaking.MatchView) command.Suggestion {
		words := []string{fmt.Sprint("#", m.ID), c.Language.Say(m.Status.Name()), "·"}
		for _, s := range m.Seats {
			words = append(words, s.Player.Name)
		}
		return command.Suggestion{Value: fmt.Sprint(m.ID), Label: strings.Join(words, " ")}
	}), err
}

func namedMatch(c *command.Call) (matchmaking.MatchView, error) {
	return get(c, strings.TrimPrefix(c.Text("match"), "#"))
}

func decide(c *command.Call, m matchmaking.MatchView) (command.Reply, error) {
	if c.Switch("cancel", false) {
		return showPrivately(c)(c.App.Matches.Cancel(c.Once(), c.Actor, m.Ref()))
	}
	r, err := typedReport(c, m)
	if r.Winner = c.Int("winner", 0); err != nil {
		return command.Reply{}, err
	}
	return showPrivately(c)(c.App.Matches.Decide(c.Once(), c.Actor, m.Ref(), r))
}

func substitute(c *command.Call, m matchmaking.MatchView) (command.Reply, error) {
	out, errOut := c.Who("out")
	in, errIn := c.Who("in")
	if err := cmp.Or(errOut, errIn); err != nil {
		return command.Reply{}, err
	}
	return showPrivately(c)(c.App.Matches.Substitute(c.Once(), c.Actor, m.Ref(), out, in))
}
