package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

// A BoardFilter says which boards a command is for.
type BoardFilter func(board.Board) bool

// Any is the BoardFilter of every board.
func Any(board.Board) bool { return true }

// Open is the BoardFilter of the boards with a trait that take results.
func Open(has func(standing.Type) bool) BoardFilter {
	return func(b board.Board) bool { return b.TakesResults() && has(b.Type) }
}

// Option declares the option that Find reads.
func (fit BoardFilter) Option() Option {
	return Pick("board", func(c *Call, typed string) ([]Suggestion, error) {
		all, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
		all = slices.DeleteFunc(all, func(b board.View) bool { return !fit(b.Board) })
		return Matching(typed, all, func(b board.View) Suggestion { return Suggestion{b.Slug, b.Name} }), err
	})
}

// Find finds the board that a command names by its slug or its name. It can be
// left out where only one fits.
func (fit BoardFilter) Find(c *Call) (board.View, error) {
	all, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return board.View{}, err
	}
	if typed := c.Text("board"); typed != "" {
		return fit.named(all, typed)
	}
	switch all = slices.DeleteFunc(all, func(b board.View) bool { return !fit(b.Board) }); {
	case len(all) == 0:
		return board.View{}, apperr.NotFound("board_none_fits")
	case len(all) > 1 && !all[1].Archived:
		return board.View{}, apperr.Invalid("board_not_chosen")
	default:
		return all[0], nil
	}
}

func (fit BoardFilter) named(all []board.View, typed string) (board.View, error) {
	i := slices.IndexFunc(all, func(b board.View) bool { return b.Slug == typed })
	if i < 0 {
		i = slices.IndexFunc(all, func(b board.View) bool { return text.Plain(b.Name) == text.Plain(typed) })
	}
	switch {
	case i < 0:
		return board.View{}, board.ErrUnknown.With("Slug", typed)
	case !fit(all[i].Board):
		return board.View{}, cmp.Or(all[i].RequireOpen(), all[i].ErrWrongType())
	}
	return all[i], nil
}

// maxBoardList holds the longest slugs of as many boards as one can be derived from.
const maxBoardList = 3000

// ListOption declares an option that FindList reads. It completes the last board that is typed.
func (fit BoardFilter) ListOption(name string) Option {
	o := Pick(name, func(c *Call, typed string) ([]Suggestion, error) {
		last := strings.LastIndexAny(typed, ",;") + 1
		found, err := fit.Option().Suggest(c, strings.TrimSpace(typed[last:]))
		return Matching("", found, func(s Suggestion) Suggestion {
			if list := strings.TrimSpace(typed[:last] + " " + s.Value); client.Length(list) <= client.MaxChoice {
				return Suggestion{list, list}
			}
			return Suggestion{}
		}), err
	})
	o.MaxLength = maxBoardList
	return o
}

// FindList finds the boards that an option names, with commas or semicolons between them.
func (fit BoardFilter) FindList(c *Call, option string) (found []board.View, err error) {
	all, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return nil, err
	}
	for typed := range strings.SplitSeq(strings.ReplaceAll(c.Text(option), ";", ","), ",") {
		if typed = strings.TrimSpace(typed); typed == "" {
			continue
		}
		b, err := fit.named(all, typed)
		if err != nil {
			return nil, err
		}
		found = append(found, b)
	}
	return found, nil
}

// BoardArg finds the board whose slug is a control's first argument.
func BoardArg(c *Call) (board.View, error) {
	return c.App.Boards.Get(c.Context, c.Actor, c.Ref(c.Arg(0)), community.See)
}
