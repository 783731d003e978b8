// Package tournaments runs tournaments from Discord: their posts, sign-up, and the results of their fixtures.
package tournaments

import (
	"slices"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// Area declares the package's commands.
func Area() command.Area {
	boards := command.Open(standing.Type.Versus)
	which := command.Pick("tournament", suggestTournaments)
	ready, played := command.Pick("fixture", suggestFixtures(false)), command.Pick("fixture", suggestFixtures(true))
	entrants := command.Text("entrants", client.MaxInput)
	later := command.OneOf("later", []fixture.Later{fixture.Reopen, fixture.Keep}, func(l fixture.Later) i18n.Message {
		return i18n.M("tournament." + string(l))
	})
	statuses := []tournament.Status{tournament.Open, tournament.CheckIn, tournament.Running, tournament.Cancelled}
	return command.Area{
		Name: i18n.M("bot.area.tournaments"),
		Commands: []command.Command{
			{Path: "tournament show", Run: command.With(named, show), Public: true, Options: []command.Option{which}},
			{Path: "tournament report", Run: command.With(named, offerNext), Options: []command.Option{which, ready}},
			{Path: "tournament create", Run: command.With(boards.Find, create), Options: []command.Option{
				command.Text("name", tournament.MaxName).As("tournament_name").Require(),
				command.OneOf("format", bracket.Formats(), bracket.Format.Name).Require(), boards.Option(), entrants,
				command.OneOf("seeding", tournament.Seedings(), tournament.Seeding.Name),
				command.Number("capacity", 2, bracket.MaxEntrants), command.Number("team-size", 1, tournament.MaxTeamSize),
				command.Number("best-of", 1, 7), command.Number("groups", 1, bracket.MaxGroups), command.Number("advance", 1, bracket.MaxEntrants),
			}},
			{Path: "tournament add", Run: command.With(named, add), Options: []command.Option{entrants.Require(), which}},
			{Path: "tournament status", Run: command.With(named, setStatus), Options: []command.Option{
				command.OneOf("status", statuses, tournament.Status.Name).Require(), which,
			}},
			{Path: "tournament draw", Run: command.With(named, draw), Options: []command.Option{which}},
			{Path: "tournament post", Run: command.With(named, post), Options: []command.Option{which}},
			{Path: "tournament withdraw", Run: command.With(named, withdraw), Options: []command.Option{
				command.Pick("entrant", suggestEntrants).As("withdrawn").Require(), which, command.Switch("undo").As("reinstate"), later,
			}},
			{Path: "tournament correct", Run: command.With(named, correct), Options: []command.Option{
				played.Require(), which, command.Pick("winner", suggestEntrants), command.Text("score", match.MaxScoreText).As("fixture_score"),
				command.Number("game", 1, 7), command.Switch("undo").As("undo_game"), later, command.PreviewOption(),
			}},
		},
		Controls: []command.Control{
			{Name: "enter", Run: command.With(pressed, signUp)},
			{Name: "checkin", Run: command.With(pressed, checkIn)},
			{Name: "withdraw", Run: command.With(pressed, leave)},
			{Name: "nextfixture", Run: command.With(pressed, offerNext)},
			{Name: "calloff", Run: command.With(pressed, cancel)},
			{Name: "fixture", Run: command.With(pressedFixture, offerOutcomes)},
			{Name: "game", Run: command.With(pressedFixture, reportGame)},
			{Name: "arrive", Run: command.With(pressedFixture, arrive)},
			{Name: results.CountControl, Run: command.With(pressedFixture, count)},
		},
	}
}

func list(c *command.Call) ([]tournament.Summary, error) {
	found, err := c.App.Tournaments.List(c.Context, c.Actor, c.Access.Slug, pagination.Request{Limit: 200})
	return found.Items, err
}

func suggestTournaments(c *command.Call, typed string) ([]command.Suggestion, error) {
	all, err := list(c)
	return command.Matching(typed, all, func(t tournament.Summary) command.Suggestion {
		return command.Suggestion{Value: t.Slug, Label: t.Name + " · " + c.Language.Say(t.Status.Name())}
	}), err
}

// named finds the tournament that a command names. It can be left out where only one is not over, or for the latest.
func named(c *command.Call) (tournament.View, error) {
	all, err := list(c)
	if err != nil {
		return tournament.View{}, err
	}
	slug := c.Text("tournament")
	switch i := slices.IndexFunc(all, func(t tournament.Summary) bool { return text.Plain(t.Name) == text.Plain(slug) }); {
	case slices.ContainsFunc(all, func(t tournament.Summary) bool { return t.Slug == slug }):
	case slug != "" && i >= 0:
		slug = all[i].Slug
	case slug != "":
	case len(all) == 0:
		return tournament.View{}, apperr.NotFound("tournament_none")
	case len(all) > 1 && (all[1].Status.Upcoming() || all[1].Status == tournament.Running):
		return tournament.View{}, apperr.Invalid("tournament_not_chosen")
	default:
		slug = all[0].Slug
	}
	return c.App.Tournaments.Get(c.Context, c.Actor, tournament.Ref{Community: c.Access.Slug, Tournament: slug})
}

// pressed finds the tournament whose slug is a control's first argument.
func pressed(c *command.Call) (tournament.View, error) {
	return c.App.Tournaments.Get(c.Context, c.Actor, tournament.Ref{Community: c.Access.Slug, Tournament: c.Arg(0)})
}

// tell answers an operation with a sentence, unless it failed.
func tell(c *command.Call, done i18n.Message, err error) (command.Reply, error) {
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(done)})
}
