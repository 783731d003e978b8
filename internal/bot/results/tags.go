package results

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/i18n"
)

// tagsOption completes the value that is being typed, among those that the board's tags have had.
func tagsOption(boards command.BoardFilter) command.Option {
	o := command.Pick("tags", func(c *command.Call, typed string) ([]command.Suggestion, error) {
		b, err := boards.Find(c)
		if err != nil {
			return nil, err
		}
		before, f, part := b.AskedTags().Next(typed)
		if !b.AskedTags().Has(f.Name) {
			return nil, nil
		}
		values, err := c.App.Boards.SuggestTag(c.Context, c.Actor, c.Access.Slug, f, part)
		if before == "" || strings.HasSuffix(strings.TrimSpace(before), ";") {
			before = strings.TrimSpace(before+" "+f.Name) + ":"
		}
		return command.Matching("", values, func(value string) command.Suggestion {
			if line := strings.TrimSpace(before) + " " + value; client.Length(line) <= client.MaxChoice {
				return command.Suggestion{Value: line, Label: line}
			}
			return command.Suggestion{}
		}), err
	})
	o.MaxLength = maxTagLine
	return o
}

const maxTagLine = 1000 // characters

// WithTags adds the field of tags to a form, if the board asks for any.
func WithTags(b board.View, fields ...command.Field) []command.Field {
	asked := b.AskedTags()
	if len(asked) == 0 {
		return fields
	}
	return append(fields, command.Field{
		Name: "tags", Label: i18n.M("bot.report.tags").With("Names", strings.Join(asked.Names(), "; ")), MaxLength: maxTagLine,
		Optional: !slices.ContainsFunc(asked, func(f tag.Field) bool { return f.Required }),
	})
}

// readTags puts the tags that were typed into a draft that has its seats.
func readTags(c *command.Call, b board.View, draft *result.Draft) error {
	ofResult, ofSeats, err := b.AskedTags().ParseLine(c.Text("tags"), len(draft.Seats))
	draft.Tags = ofResult
	for i, tags := range ofSeats {
		draft.Seats[i].Tags = tags
	}
	return err
}

// maxElsewhere keeps a card within Discord's limit. The receipt has the rest.
const maxElsewhere = 3

// elsewhereLines say what a result does on derived boards and in splits.
func elsewhereLines(v command.Localizer, r result.Receipt) (lines []string) {
	for _, o := range r.Elsewhere[:min(len(r.Elsewhere), maxElsewhere)] {
		moves := make([]string, len(o.Seats))
		for i, change := range o.Seats {
			moves[i] = r.Seats[i].Player.Name + " " + o.Board.ShowMove(v.Language, change)
		}
		lines = append(lines, client.Cut("↳ "+command.Escape(o.Board.Name+": "+strings.Join(moves, ", ")), 150))
	}
	return lines
}
