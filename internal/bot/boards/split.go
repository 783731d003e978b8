package boards

import (
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
)

func splitOption(boards command.BoardFilter) command.Option {
	return command.Pick("split", func(c *command.Call, typed string) ([]command.Suggestion, error) {
		b, err := boards.Find(c)
		if err != nil {
			return nil, err
		}
		splits, err := c.App.Boards.Splits(c.Context, c.Actor, b.Ref())
		return command.Matching(typed, splits, func(t tag.Tag) command.Suggestion {
			return command.Suggestion{Value: t.Value, Label: t.Value}
		}), err
	})
}

// askedSplit names the split that a command asks for, or else the whole board.
func askedSplit(c *command.Call, b board.View) (board.Ref, error) {
	ref, value := b.Ref(), c.Text("split")
	switch {
	case value == "":
	case b.SplitBy == "":
		return ref, apperr.Invalid("board_has_no_splits").With("Board", b.Name)
	default:
		ref.Tag = tag.Tag{Name: b.SplitBy, Value: value}.Parameter()
	}
	return ref, nil
}

func turnSplitPage(c *command.Call) (command.Reply, error) {
	b, err := c.App.Boards.GetByID(c.Context, c.Actor, command.Parse[id.Board](c.Arg(0)))
	if err != nil {
		return command.Reply{}, err
	}
	splits, err := c.App.Boards.Splits(c.Context, c.Actor, b.Ref())
	if err != nil {
		return command.Reply{}, err
	}
	i := slices.IndexFunc(splits, func(t tag.Tag) bool { return t.ID == command.Parse[id.Tag](c.Arg(6)) })
	if i < 0 || b.Community != c.Access.ID {
		return command.Reply{}, command.ErrStale
	}
	return turnTo(c, b, splits[i].Parameter())
}
