package results

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// divider parts a line of the form: a name, a place or score, and perhaps a team.
const divider = " | "

// byScore reports whether a result's seats are edited by their scores, and not their places.
func byScore(r result.Receipt) bool {
	if r.Board.Type.Together() || retired(r) {
		return false
	}
	return r.Board.Type.Tabled() || !slices.ContainsFunc(r.Seats, func(s result.Seat) bool { return s.Score == nil })
}

// retired reports whether a side gave up, so that the places must say who won.
func retired(r result.Receipt) bool {
	sets, _ := match.ParseSets(r.Sets) // which is empty if there are none
	return sets.Retired
}

// forfeitMark stands in a line for the place or score of someone who did not come.
const forfeitMark = "w/o"

// editLine leaves the place or score empty where the sets or a forfeit decide it.
func editLine(c *command.Call, r result.Receipt, seat result.Seat) string {
	var value string
	switch {
	case seat.Forfeited:
		value = forfeitMark
	case match.IsForfeit(r.Seats), r.Sets != "" && !retired(r):
	case byScore(r):
		value = r.Board.TypeScore(c.Language, *seat.Score)
	default:
		value = strconv.Itoa(seat.Place)
	}
	line := seat.Player.Name + divider + value
	if seat.Team != "" || strings.Contains(seat.Player.Name, "|") {
		line += divider + strings.ReplaceAll(seat.Team, "|", "/")
	}
	return line
}

// endingFields are for the sets and the shoot-out, where the result has them or its board asks for them.
func endingFields(r result.Receipt) (fields []command.Field) {
	add := func(name string, label i18n.Message, value string) {
		fields = append(fields, command.Field{Name: name, Label: label, Value: value, MaxLength: match.MaxScoreText, Optional: true})
	}
	if r.Sets != "" || r.Board.Settings.Sets {
		add("sets", i18n.M("bot.edit.sets"), r.Sets)
	}
	if r.ShootOut != "" || r.Board.Type.Tabled() && !r.Board.Settings.Sets {
		add("shootout", i18n.M("bot.edit.shootout"), r.ShootOut)
	}
	return fields
}

func startEdit(c *command.Call, r result.Receipt) (command.Reply, error) {
	if err := r.Allow(result.Edit); err != nil {
		return command.Reply{}, err
	}
	lines := make([]string, len(r.Seats))
	for i, seat := range r.Seats {
		lines[i] = editLine(c, r, seat)
	}
	seats := command.Field{
		Name: "seats", Label: i18n.M("bot.edit.places"), Value: strings.Join(lines, "\n"), MaxLength: client.MaxInput, Long: true,
	}
	if byScore(r) {
		seats.Label = i18n.M("bot.edit.scores")
	}
	if client.Length(seats.Value) > client.MaxInput {
		return command.Reply{}, apperr.TooLarge("edit_on_site")
	}
	note := noteField()
	note.Value = r.Note
	fields := slices.Concat([]command.Field{seats}, endingFields(r), []command.Field{note})
	if r.Board.Type.Gallery() {
		fields = fields[1:]
	}
	return c.Form(i18n.M("bot.edit.title").With("ID", fmt.Sprint(r.ID)), command.ID("edit", r.ID, r.Revision, c.Previewing()), fields...)
}

func finishEdit(c *command.Call, r result.Receipt) (command.Reply, error) {
	draft := result.Draft{Mode: r.Mode, Neutral: r.Neutral, Note: c.Text("note"), Sets: c.Text("sets"), ShootOut: c.Text("shootout")}
	if r.Board.Type.Gallery() {
		draft.Seats = []result.DraftSeat{{Who: community.Who{ID: r.Seats[0].Player.ID}}}
	}
	for line := range strings.Lines(c.Text("seats")) {
		if line = strings.TrimSpace(line); line != "" {
			seat, err := readSeat(c, r, line)
			if err != nil {
				return command.Reply{}, err
			}
			draft.Seats = append(draft.Seats, seat)
		}
	}
	c.Values["preview"] = c.Arg(2) // as the command had it
	question, asked, err := c.AskFirst(func(ctx context.Context) error {
		_, err := c.App.Results.Edit(ctx, c.Actor, decision(r, ""), draft)
		return err
	})
	if asked || err != nil {
		return question, err
	}
	r, err = c.App.Results.Edit(c.Once(), c.Actor, decision(r, ""), draft)
	if err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: card(c.Public(), r, ""), Public: true}, nil
}

// readSeat reads from the right, since a name may hold the divider. It keeps what the form does not show.
func readSeat(c *command.Call, r result.Receipt, line string) (seat result.DraftSeat, err error) {
	parts := strings.Split(line, "|")
	if len(parts) < 2 {
		return seat, apperr.Invalid("edit_line_invalid").With("Line", text.Quote(line))
	}
	if len(parts) > 2 {
		parts, seat.Team = parts[:len(parts)-1], strings.TrimSpace(parts[len(parts)-1])
	}
	name, value := strings.TrimSpace(strings.Join(parts[:len(parts)-1], "|")), strings.TrimSpace(parts[len(parts)-1])
	switch {
	case value == "":
	case slices.Contains([]string{forfeitMark, "wo", "w.o.", "w.o"}, strings.ToLower(value)):
		seat.Forfeited = true
	case byScore(r):
		seat.Score = new(score.Score)
		*seat.Score, err = r.Board.ParseScore(c.Language, value)
	default:
		if seat.Place, err = number.Whole(c.Language, "place", value); err != nil || seat.Place == 0 {
			err = apperr.Invalid("edit_line_invalid").With("Line", text.Quote(line))
		}
	}
	if err != nil {
		return seat, err
	}
	if i := slices.IndexFunc(r.Seats, func(s result.Seat) bool { return text.Key(s.Player.Name) == text.Key(name) }); i >= 0 {
		seat.ID, seat.Monopolies, seat.Eliminated = r.Seats[i].Player.ID, r.Seats[i].Monopolies, r.Seats[i].Eliminated
		return seat, nil
	}
	// Found first, so that a slip of the hand does not become a guest.
	m, err := c.App.Communities.Member(c.Context, c.Actor, c.Access.Slug, community.Who{Name: name})
	seat.ID = m.ID
	return seat, err
}
