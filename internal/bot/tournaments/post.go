package tournaments

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/web/urls"
)

// How many lines of each list a tournament's message has.
const (
	mostEntrants = 40
	mostReady    = 12
	mostPlacings = 8
)

// Posted is the message of a tournament or of a fixture, and whether it is still worth sending.
func Posted(v command.Localizer, p guild.Post) (client.Message, bool, error) {
	if p.Kind == guild.TournamentPost {
		t, err := v.App.Tournaments.GetByID(v.Context, actor.Timer(), id.Tournament(p.Subject))
		if err != nil {
			return client.Message{}, false, err
		}
		return message(v, t), t.Status != tournament.Cancelled, nil
	}
	t, err := v.App.Tournaments.GetByFixture(v.Context, actor.Timer(), id.Fixture(p.Subject))
	if errors.Is(err, tournament.ErrNoFixture) {
		return client.Message{Content: v.Say(tournament.ErrNoFixture.Message)}, false, nil
	} else if err != nil {
		return client.Message{}, false, err
	}
	f, err := t.Fixture(id.Fixture(p.Subject))
	if err != nil {
		return client.Message{}, false, err
	}
	m, err := fixtureMessage(v, pairing{t, f})
	return m, f.Status == bracket.Ready && t.Status == tournament.Running, err
}

func show(c *command.Call, t tournament.View) (command.Reply, error) {
	return command.Reply{Message: message(c.Public(), t), Public: true}, nil
}

func name(e tournament.Entrant) string {
	return "**" + command.Escape(client.Cut(e.Name(), command.MaxName)) + "**"
}

// message is the sign-up, and once the tournament has started its bracket.
func message(v command.Localizer, t tournament.View) client.Message {
	lines := []string{v.Say(t.Status.Name()) + " · " + v.Say(t.Stages[0].Format.Name()) + " · " + command.Escape(t.Board.Name)}
	if t.Description != "" {
		lines = append(lines, command.Escape(client.Cut(t.Description, 500)))
	}
	m := v.Embed(command.Crimson, t.Name, slices.Concat(lines, []string{""}, listed(v, t))...)
	m.Rows = []command.Row{slices.Concat(buttons(v, t), v.Link(i18n.M("bot.open"), urls.Tournament(t.Ref())))}
	if t.Started() {
		picture := images.OfTournament(v.Language, t)
		m.File = &client.File{Name: "bracket.png", Description: t.Name, Key: picture.Key(), Make: func() ([]byte, error) {
			return v.Painter.Bracket(v.Context, picture)
		}}
	}
	return m
}

func listed(v command.Localizer, t tournament.View) (lines []string) {
	switch t.Status {
	case tournament.Finished:
		for _, p := range t.State.Placings[:min(len(t.State.Placings), mostPlacings)] {
			lines = append(lines, fmt.Sprintf("`%d` %s", p.Place, name(t.Entrant(p.Entrant))))
		}
	case tournament.Running:
		ready := t.Ready()
		for _, f := range ready[:min(len(ready), mostReady)] {
			lines = append(lines, "▶ "+pairing{t, f}.line(v))
		}
	default:
		all := slices.Concat(t.Entrants, t.Others)
		lines = append(lines, v.Say(i18n.M("tournament.entrants").Count(len(all))))
		for i, e := range all[:min(len(all), mostEntrants)] {
			line := fmt.Sprintf("`%d` %s", i+1, name(e))
			if i >= len(t.Entrants) {
				line += " ⏳"
			} else if t.Status == tournament.CheckIn {
				line += " ✅"
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func buttons(v command.Localizer, t tournament.View) (row command.Row) {
	if t.TakesSignUps() {
		row = append(row, v.Button(command.Primary, i18n.M("tournament.join"), command.ID("enter", t.Slug)))
	}
	if t.Status == tournament.CheckIn {
		row = append(row, v.Button(command.Success, i18n.M("tournament.check_in"), command.ID("checkin", t.Slug)))
	}
	if t.Status == tournament.Running {
		row = append(row, v.Button(command.Primary, i18n.M("web.tournament.own_next"), command.ID("nextfixture", t.Slug)))
	}
	if t.Status.Upcoming() || t.Status == tournament.Running {
		row = append(row, v.Button(command.Secondary, i18n.M("tournament.leave"), command.ID("withdraw", t.Slug)))
	}
	return row
}

// fixtureMessage calls a fixture's players to play it, and later says how it ended.
func fixtureMessage(v command.Localizer, g pairing) (m client.Message, err error) {
	lines := []string{command.Escape(g.Of.Name) + " · " + g.line(v)}
	if !g.TakesGame() || g.Of.Status != tournament.Running {
		return client.Message{Content: lines[0]}, nil
	}
	row := command.Row{v.Button(command.Primary, i18n.M("tournament.report"), command.ID("fixture", g.ID))}
	if !g.StartsAt.IsZero() {
		lines = append(lines, v.Say(i18n.M("web.tournament.starts_at"))+": "+command.When(g.StartsAt))
	}
	if !g.Deadline.IsZero() && !g.Overdue {
		lines = append(lines, v.Say(i18n.M("web.tournament.deadline"))+": "+command.When(g.Deadline))
		row = append(row, v.Button(command.Secondary, i18n.M("tournament.arrive"), command.ID("arrive", g.ID)))
	}
	var players []id.Player
	for side, e := range g.sides() {
		if g.IsPresent(side) {
			lines = append(lines, v.Say(i18n.M("tournament.is_here").With("Name", e.Name())))
		}
		for _, p := range e.Players {
			players = append(players, p.ID)
		}
	}
	if m.Users, err = v.Pings(players...); err != nil {
		return m, err
	}
	m.Content, m.Rows = strings.Join(append(lines, strings.Join(m.Mentions(), " ")), "\n"), []command.Row{row}
	return m, nil
}
