package matches

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/web/urls"
)

// What fits under a message.
const (
	buttonsPerRow = 5
	maxPicks      = 4 * buttonsPerRow
)

// A card is a match's message as it is written.
type card struct {
	command.Localizer
	matchmaking.MatchView
}

// matchMessage calls a match's players, and has the buttons of its step.
func matchMessage(v command.Localizer, m matchmaking.MatchView) (message client.Message, err error) {
	c, color := card{v, m}, command.Gold
	lines := []string{v.Say(m.Prompt())}
	switch {
	case m.Status == matchmaking.Reported:
		color = command.Green
	case m.Status.Over():
		color = command.Grey
	default:
		lines[0] += " " + v.Say(i18n.M("bot.match.deadline").With("When", command.Raw(command.When(m.Deadline))))
	}
	if m.Status == matchmaking.Invited && !m.StartsAt.IsZero() {
		lines = append(lines, v.Say(i18n.M("web.tournament.starts_at"))+fmt.Sprintf(": <t:%d:f>", m.StartsAt.Unix()))
	}
	if m.Map != "" {
		lines = append(lines, v.Say(i18n.M("match.map").With("Name", m.Map)))
	}
	votes, err := c.outcome()
	if err != nil {
		return message, err
	}
	title := v.Language.Say(m.Title()) + " · " + cmp.Or(m.Name, m.Board.Name)
	message = v.Embed(color, title, slices.Concat(lines, votes, []string{""}, c.people())...)
	message.Rows = c.rows()
	if !m.Status.Over() {
		var players []id.Player
		for _, s := range m.Seats {
			players = append(players, s.Player.ID)
		}
		message.Users, err = v.Pings(players...)
		message.Content = strings.Join(message.Mentions(), " ")
	}
	return message, err
}

// outcome gives the votes so far, or what the result paid.
func (c card) outcome() (lines []string, err error) {
	if c.Result != 0 {
		r, err := c.App.Results.Get(c.Context, actor.Timer(), c.Result)
		return results.SeatLines(c.Localizer, r), err
	}
	for _, count := range c.Counts() {
		lines = append(lines, fmt.Sprintf("🗳 %s · %d/%d", c.Say(c.Describe(c.Language, count.Outcome)), len(count.Voters), len(c.Seats)))
	}
	return lines, nil
}

func (c card) people() (lines []string) {
	if c.Result != 0 {
		return nil
	}
	seats := func(all []matchmaking.Seat) string {
		var said []string
		for _, s := range all {
			said = append(said, c.mark(s)+c.Name(s.Player))
		}
		return strings.Join(said, ", ")
	}
	chances := c.Chances()
	for i, side := range c.Sides() {
		line := seats(side)
		if c.Settings.SideSize > 1 {
			line = c.Say(c.SideName(i+1)) + ": " + line
		}
		if chances != nil {
			line += fmt.Sprintf(" (%.0f%%)", 100*chances[i])
		}
		if len(side) > 0 {
			lines = append(lines, line)
		}
	}
	for _, s := range c.Seats {
		if s.Leaving && c.Status == matchmaking.Playing {
			lines = append(lines, c.Say(c.SubstitutionOf(s)))
		}
	}
	return append(lines, seats(c.Side(0)))
}

func (c card) mark(s matchmaking.Seat) string {
	switch {
	case c.Status == matchmaking.ReadyCheck && s.Ready:
		return "✅ "
	case c.Status == matchmaking.ReadyCheck:
		return "⏳ "
	case s.Captain:
		return "👑 "
	default:
		return ""
	}
}

func (c card) button(style discord.ButtonStyle, label i18n.Message, action ...any) discord.InteractiveComponent {
	return c.Button(style, label, command.ID("match", append([]any{c.ID}, action...)...))
}

func inRows(buttons command.Row) []command.Row {
	return slices.Collect(slices.Chunk(buttons, buttonsPerRow))
}

func (c card) rows() []command.Row {
	var row command.Row
	switch c.Status {
	case matchmaking.Invited, matchmaking.ReadyCheck:
		yes, no := c.Answers()
		row = command.Row{c.button(command.Success, yes, "ready"), c.button(command.Secondary, no, "decline")}
	case matchmaking.Picking:
		return c.pickRows()
	case matchmaking.Mapping:
		for _, name := range c.Maps {
			row = append(row, c.button(command.Secondary, c.MapLabel(name), "map", slices.Index(c.Settings.Maps, name)))
		}
		return inRows(row)
	case matchmaking.Scheduled, matchmaking.Playing, matchmaking.Disputed:
		return append(inRows(c.voteButtons()), inRows(c.playingButtons())...)
	case matchmaking.Reported:
		if c.Rematch == 0 && c.Night == 0 {
			row = append(row, c.button(command.Secondary, c.RematchLabel(), "rematch"))
		}
		row = append(row, c.Link(i18n.M("bot.result.receipt"), urls.Result(c.Result))...)
	case matchmaking.Cancelled, matchmaking.Lapsed:
	}
	if c.Status.Over() && c.QueueSlug != "" {
		row = append(row, c.Button(command.Primary, i18n.M("match.queue_again"), command.ID("wait", c.QueueSlug)))
	}
	return []command.Row{row}
}

func (c card) pickRows() []command.Row {
	if c.WantsCaptains() {
		return []command.Row{{c.button(command.Primary, i18n.M("match.volunteer"), "volunteer")}}
	}
	var row command.Row
	pickable := c.Pickable(c.Turn())
	for _, s := range pickable[:min(len(pickable), maxPicks)] {
		row = append(row, c.button(command.Secondary, i18n.M("match.player").With("Name", s.Player.Name), "pick", s.Player.ID))
	}
	if len(pickable) > maxPicks {
		return append(inRows(row), c.People(i18n.M("bot.match.pick_other"), command.ID("match", c.ID, "pick"), 1, 1))
	}
	return inRows(row)
}

func (c card) voteButtons() (row command.Row) {
	if !c.NeedsScores() {
		for side := 1; side <= c.Settings.Sides; side++ {
			row = append(row, c.button(command.Primary, i18n.M("match.outcome.won").Nest("Side", c.SideName(side)).With("Score", ""), "won", side))
		}
		row = append(row, c.button(command.Secondary, i18n.M("tournament.drawn_game"), "draw"))
	}
	row = append(row, c.button(command.Secondary, i18n.M("bot.tournament.give_score"), "score"))
	for _, count := range c.Counts() {
		if count.HasScore() && len(row) < 3*buttonsPerRow {
			row = append(row, c.button(command.Success, i18n.M("match.agree").Nest("Outcome", c.Describe(c.Language, count.Outcome)),
				"agree", terms.Of(count.Outcome)))
		}
	}
	return row
}

func (c card) playingButtons() command.Row {
	row := command.Row{c.button(command.Secondary, i18n.M("match.vote_cancel"), "cancel")}
	if c.Status == matchmaking.Scheduled {
		row = command.Row{c.button(command.Secondary, i18n.M("match.call_off"), "decline")}
	}
	if c.Status != matchmaking.Disputed {
		row = append(row, c.button(command.Secondary, i18n.M("match.code"), "code"))
	}
	for _, step := range c.SubstitutionSteps() {
		row = append(row, c.button(command.Secondary, step.Name(), "substitution", step))
	}
	return append(row, c.Link(i18n.M("bot.open"), urls.Match(c.Ref()))...)
}
