// Package matches gets members a game in Discord: queues, challenges, and the message that takes a match to its result.
package matches

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/standing"
)

var versus = command.Open(standing.Type.Versus)

// Area declares the package's commands.
func Area() command.Area {
	queue, match := command.Pick("queue", suggestQueues), command.Pick("match", suggestMatches)
	settings := []command.Option{
		command.Number("side-size", 1, pickup.MaxSideSize).As("queue_side_size"), command.Number("sides", 2, pickup.MaxSides),
		command.OneOf("teams", matchmaking.AllTeams(), matchmaking.Teams.Name).As("queue_teams"),
		command.Text("maps", matchmaking.MaxMaps*matchmaking.MaxMapName),
		command.OneOf("map-by", matchmaking.MapChoices(), matchmaking.MapChoice.Name),
		command.Switch("ready-check"), command.Switch("voice"), command.Role("role").As("queue_role"),
	}
	return command.Area{
		Name: i18n.M("bot.area.matches"),
		Commands: []command.Command{
			{Path: "queue", Run: command.With(namedQueue, join), Options: []command.Option{versus.Option(), queue}},
			{Path: "challenge", Run: command.With(versus.Find, challenge), Options: []command.Option{
				command.User("opponent").Require(), versus.Option(), command.Text("at", len(time.DateTime)),
			}},
			{Path: "match", Run: showOwn},
			{Path: "mod decide", Run: command.With(namedMatch, decide), Options: []command.Option{
				match.Require(), command.Number("winner", 1, pickup.MaxSides).As("winning_side"),
				command.Text("score", maxScore).As("sides_score"), command.Switch("cancel").As("cancel_match"),
			}},
			{Path: "mod substitute", Run: command.With(namedMatch, substitute), Options: []command.Option{
				match.Require(), command.User("out").Require(), command.User("in").Require(),
			}},
			{Path: "mod unpause", Run: liftPause, Options: []command.Option{command.User("member").Require()}},
			{Path: "admin queue create", Run: command.With(versus.Find, createQueue), Options: slices.Concat(
				[]command.Option{command.Text("name", matchmaking.MaxName).As("queue_name").Require(), versus.Option()}, settings)},
			{Path: "admin queue post", Run: command.With(namedQueue, postQueue), Options: []command.Option{queue.Require()}},
			{Path: "admin queue delete", Run: command.With(namedQueue, deleteQueue), Options: []command.Option{queue.Require()}},
		},
		Controls: []command.Control{
			{Name: "queue", Run: command.With(queueOfBoard, join)},
			{Name: "wait", Run: command.With(pressedQueue, join)},
			{Name: "party", Run: command.With(pressedQueue, inviteFriends)},
			{Name: "unqueue", Run: command.With(pressedQueue, leave)},
			{Name: "match", Run: command.With(pressedMatch, press)},
		},
	}
}

// Posted is the message of a queue or of a match, and whether it is still worth sending.
func Posted(v command.Localizer, in community.Community, p guild.Post) (client.Message, bool, error) {
	if p.Kind == guild.QueuePost {
		q, err := v.App.Matches.QueueByID(v.Context, actor.Timer(), in.Slug, id.Queue(p.Subject))
		return queueMessage(v, q), true, err
	}
	m, err := v.App.Matches.Match(v.Context, actor.Timer(), matchmaking.MatchRef{Community: in.Slug, ID: id.Match(p.Subject)})
	if err != nil {
		return client.Message{}, false, err
	}
	message, err := matchMessage(v, m)
	return message, !m.Status.Over(), err
}

// postable is the call's channel, if the bot could keep a message up to date there.
func postable(c *command.Call) string {
	if c.CanPost {
		return c.Channel
	}
	return ""
}
