package admin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// maxTagOption is the longest list of tags, or of a tag's values, in characters.
const maxTagOption = 1000

// deriveBoard starts from the type and the settings of the first source.
func deriveBoard(c *command.Call, source board.View) (command.Reply, error) {
	tags, _, err := source.AskedTags().OfResult().ParseLine(c.Text("tags"), 0)
	if err != nil {
		return command.Reply{}, err
	}
	ref, err := freeRef(c)
	if err != nil {
		return command.Reply{}, err
	}
	others, err := command.BoardFilter(command.Any).FindList(c, "more-boards")
	if err != nil {
		return command.Reply{}, err
	}
	from := board.Derivation{Boards: []string{source.Slug}, Tags: tags, SideSize: c.Int("side-size", 0)}
	for _, other := range others {
		from.Boards = append(from.Boards, other.Slug)
	}
	t := cmp.Or(standing.Type(c.Text("type")), source.Type)
	details := board.Details{Name: c.Text("name"), Settings: source.SettingsForDerived(t)}
	b, err := c.App.Boards.Derive(c.Once(), c.Actor, ref, t, details, from)
	if err != nil {
		return command.Reply{}, err
	}
	return postNewBoard(c, b)
}

// askForTag adds, changes or removes one of the tags that a board's reports ask for.
func askForTag(c *command.Call, b board.View) (command.Reply, error) {
	name, err := tag.CheckName("tag", c.Text("tag"))
	if err != nil {
		return command.Reply{}, err
	}
	return update(c, b, i18n.M("bot.admin.configured"), func(d *board.Details) {
		fields := slices.Clone(d.Settings.Tags)
		i := slices.IndexFunc(fields, func(f tag.Field) bool { return f.Name == name })
		if i < 0 {
			i, fields = len(fields), append(fields, tag.Field{Name: name})
		}
		f := &fields[i]
		f.Required, f.OfSeat = c.Switch("required", f.Required), c.Switch("per-player", f.OfSeat)
		switch values := c.Text("values"); values {
		case "":
		case "-":
			f.Choices = nil
		default:
			f.Choices = strings.Split(strings.Trim(values, "; "), ";")
		}
		if c.Switch("remove", false) {
			fields = slices.Delete(fields, i, i+1)
		}
		d.Settings.Tags = fields
	})
}
