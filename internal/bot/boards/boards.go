// Package boards shows standings: posted, asked for, and one player's.
package boards

import (
	"time"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// Area declares the package's commands.
func Area() command.Area {
	all, versus := command.BoardFilter(command.Any), command.BoardFilter(func(b board.Board) bool {
		return b.Type.Versus()
	})
	forecast := command.BoardFilter(func(b board.Board) bool { return b.Type.Rated() && !b.Archived })
	return command.Area{
		Name: i18n.M("bot.area.boards"),
		Commands: []command.Command{
			{Path: "board", Run: on(all, showBoard), Public: true, Options: []command.Option{
				all.Option(), command.Number("page", 1, maxPage),
				command.Number("season", 1, board.MaxSeasons), command.Switch("picture").As("as_picture"),
				command.OneOf("period", period.Periods(), period.Period.Name), command.Number("ago", 0, period.MaxAgo),
				command.Text("from", len(time.DateOnly)).As("first_day"), command.Text("to", len(time.DateOnly)).As("last_day"),
				command.OneOf("sort", standing.Sorts(), standing.Sort.Name), splitOption(all),
			}},
			{Path: "rank", Run: on(all, showRank), Public: true, Options: []command.Option{all.Option(), command.User("player"), splitOption(all)}},
			{
				Path: "versus", Run: on(versus, showVersus), Public: true,
				Options: []command.Option{command.User("opponent").Require(), versus.Option(), command.User("player")},
			},
			{Path: "tag stats", Run: on(all, showTagStatistics), Public: true, Options: []command.Option{
				all.Option(), command.User("player").As("stats_player"),
			}},
			{Path: "tag rename", Run: renameTag, Options: []command.Option{
				command.Pick("tag", suggestTagNames).Require(), command.Pick("value", suggestTagValues).As("tag_value").Require(),
				command.Pick("name", suggestTagValues).As("new_tag_value").Require(), command.Switch("merge"),
			}},
			{Path: "teams", Run: on(forecast, askTeams), Options: []command.Option{forecast.Option()}},
			{Path: "export", Run: on(all, offerFiles), Options: []command.Option{all.Option()}},
		},
		Controls: []command.Control{
			{Name: "page", Run: pressed(turnPage)},
			{Name: "split-page", Run: turnSplitPage},
			{Name: "me", Run: pressed(findMe)},
			{Name: "claim", Run: claimGuest},
			{Name: "teams", Run: pressed(splitTeams)},
		},
	}
}

type handler func(*command.Call, board.View) (command.Reply, error)

// on gives a handler the board that a command names.
func on(fit command.BoardFilter, run handler) command.Handler { return command.With(fit.Find, run) }

// pressed gives a handler the board that a control names.
func pressed(run handler) command.Handler { return command.With(command.BoardArg, run) }
