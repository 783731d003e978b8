// Package boards shows standings: posted, asked for, and one player's.
package boards

import (
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// Area declares the package's commands.
func Area() talk.Area {
	all, versus, rated := talk.BoardFilter(talk.Any), talk.BoardFilter(func(b board.Board) bool { return b.Type.Versus() }), talk.Open(standing.Type.Rated)
	return talk.Area{
		Name: i18n.M("bot.area.boards"),
		Commands: []talk.Command{
			{Path: "board", Run: on(all, showBoard), Public: true, Options: []talk.Option{
				all.Option(), talk.Number("page", 1, maxPage), talk.Number("season", 1, board.MaxSeasons), talk.Switch("picture").As("as_picture"),
			}},
			{Path: "rank", Run: on(all, showRank), Public: true, Options: []talk.Option{all.Option(), talk.User("player")}},
			{Path: "versus", Run: on(versus, showVersus), Public: true, Options: []talk.Option{talk.User("opponent").Needed(), versus.Option(), talk.User("player")}},
			{Path: "teams", Run: on(rated, askTeams), Options: []talk.Option{rated.Option()}},
			{Path: "export", Run: on(all, offerFiles), Options: []talk.Option{all.Option()}},
			{Path: "queue", Run: on(rated, joinQueue), Options: []talk.Option{rated.Option()}},
		},
		Controls: []talk.Control{
			{Name: "page", Run: turnPage},
			{Name: "me", Run: findMe},
			{Name: "claim", Run: claimGuest},
			{Name: "teams", Run: pressed(splitTeams)},
			{Name: "queue", Run: pressed(joinQueue)},
			{Name: "unqueue", Run: pressed(leaveQueue)},
		},
	}
}

type handler func(*talk.Call, board.View) (talk.Reply, error)

// on gives a handler the board that a command names.
func on(fit talk.BoardFilter, run handler) talk.Handler { return talk.With(fit.Find, run) }

// pressed gives a handler the board that a control names.
func pressed(run handler) talk.Handler { return talk.With(talk.BoardArg, run) }
