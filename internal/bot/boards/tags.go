package boards

import (
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
)

// showTagStatistics says how often each value of a board's tags was played and won, by everyone or by one player.
func showTagStatistics(c *command.Call, b board.View) (command.Reply, error) {
	var who community.Who
	if c.Text("player") != "" {
		var err error
		if who, err = c.Who("player"); err != nil {
			return command.Reply{}, err
		}
	}
	s, err := c.App.Boards.TagStatistics(c.Context, c.Actor, b.Ref(), who)
	if err != nil {
		return command.Reply{}, err
	}
	if len(s.Records) == 0 {
		return c.Tell(i18n.M("web.tags.empty"))
	}
	v, title := c.Public(), b.Name
	if s.Player.ID != 0 {
		title += " · " + s.Player.Name
	}
	return command.Reply{Message: v.Embed(command.Crimson, title, tagLines(v, s)...), Public: true}, nil
}

// valuesPerTag leaves room for the other tags.
const valuesPerTag = 10

func tagLines(v command.Localizer, s board.TagStatistics) (lines []string) {
	shown := map[string]int{}
	for _, r := range s.Records {
		if shown[r.Name]++; shown[r.Name] > valuesPerTag {
			continue
		}
		if shown[r.Name] == 1 {
			lines = append(lines, "**"+command.Escape(tag.Title(r.Name))+"**")
		}
		line := i18n.M("bot.tag.played")
		if s.HasWins(r) {
			line = i18n.M("bot.tag.played_won").Int("Won", r.Won)
		}
		lines = append(lines, v.Say(line.With("Value", r.Value).Int("Played", r.Played)))
	}
	return lines
}

func suggestTagNames(c *command.Call, typed string) ([]command.Suggestion, error) {
	all, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
	var names []string
	for _, b := range all {
		names = append(names, b.AskedTags().Names()...)
	}
	slices.Sort(names)
	return command.Matching(typed, slices.Compact(names), asTyped), err
}

func suggestTagValues(c *command.Call, typed string) ([]command.Suggestion, error) {
	values, err := c.App.Boards.SuggestTag(c.Context, c.Actor, c.Access.Slug, tag.Field{Name: c.Text("tag")}, typed)
	return command.Matching("", values, asTyped), err
}

func asTyped(value string) command.Suggestion { return command.Suggestion{Value: value, Label: value} }

// renameTag merges two values only when it is told to, since that cannot be undone.
func renameTag(c *command.Call) (command.Reply, error) {
	var conditions []terms.Condition[tag.Renaming]
	if !c.Switch("merge", false) {
		conditions = append(conditions, board.NoMerge)
	}
	r, err := c.App.Boards.RenameTag(c.Once(), c.Actor, c.Access.Slug, c.Text("tag"), c.Text("value"), c.Text("name"), conditions...)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.tag.renamed").With("Value", r.From.Value).With("To", r.To.Value))
}
