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
	"github.com/placar/placar/internal/rules/score"
)

// divider parts a line of the form: a name, a place or score, and perhaps a team.
const divider = " | "

// byScore reports whether a result's seats are edited by their scores, and not their places.
func byScore(r result.Receipt) bool {
	return !r.Board.Type.Together() && !slices.ContainsFunc(r.Seats, func(s result.Seat) bool { return s.Score == nil })
}

func startEdit(c *command.Call, r result.Receipt) (command.Reply, error) {
	if err := r.Allow(result.Edit); err != nil {
		return command.Reply{}, err
	}
	if r.Ending(0).ID != "" { // which the lines have no room for
		return command.Reply{}, apperr.Invalid("edit_ending_on_site")
	}
	lines := make([]string, len(r.Seats))
	for i, seat := range r.Seats {
		lines[i] = seat.Player.Name + divider + strconv.Itoa(seat.Place)
		if byScore(r) {
			lines[i] = seat.Player.Name + divider + r.Board.TypeScore(c.Language, *seat.Score)
		}
		if seat.Team != "" || strings.Contains(seat.Player.Name, "|") {
			lines[i] += divider + strings.ReplaceAll(seat.Team, "|", "/")
		}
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
	fields := []command.Field{seats, note}
	if r.Board.Type.Gallery() {
		fields = fields[1:]
	}
	return c.Form(i18n.M("bot.edit.title").With("ID", fmt.Sprint(r.ID)), command.ID("edit", r.ID, r.Revision, c.Previewing()), fields...)
}

func finishEdit(c *command.Call, r result.Receipt) (command.Reply, error) {
	draft := result.Draft{Mode: r.Mode, Neutral: r.Neutral, Note: c.Text("note")}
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
	if previewing := c.Arg(2) == "true"; previewing {
		return c.Preview(func(ctx context.Context) error {
			_, err := c.App.Results.Edit(ctx, c.Actor, decision(r, ""), draft)
			return err
		})
	}
	r, err := c.App.Results.Edit(c.Once(), c.Actor, decision(r, ""), draft)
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
	if byScore(r) {
		seat.Score = new(score.Score)
		*seat.Score, err = r.Board.ParseScore(c.Language, value)
	} else if seat.Place, err = number.Whole(c.Language, "place", value); err != nil || seat.Place == 0 {
		err = apperr.Invalid("edit_line_invalid").With("Line", text.Quote(line))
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
