package grid

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// periodsOf reads openfootball's score, which is given at half time, at full time, after extra time and on penalties.
func periodsOf(periods gjson.Result) []pair {
	last := periods.Get("et")
	if !last.IsArray() {
		last = periods.Get("ft")
	}
	values := []pair{{"score 1", cellOf(last.Get("0"))}, {"score 2", cellOf(last.Get("1"))}}
	if goals := periods.Get("p"); goals.IsArray() {
		return append(values, pair{"shootout 1", cellOf(goals.Get("0"))}, pair{"shootout 2", cellOf(goals.Get("1"))})
	}
	return values
}

// readChessGame reads a game as lichess or chess.com export it, to the same row as their PGN gives.
func (f *jsonFile) readChessGame(game gjson.Result, table string) bool {
	if !strings.Contains(game.Raw, `"white"`) {
		return false
	}
	var at int64
	var white, black, result, speed string
	switch players := game.Get("players"); {
	case players.Get("white").IsObject() && game.Get("createdAt").Type == gjson.Number:
		at, speed = game.Get("createdAt").Int()/1000, cellOf(game.Get("speed"))
		white, black = lichessName(players.Get("white")), lichessName(players.Get("black"))
		result = lichessResult(cellOf(game.Get("winner")), cellOf(game.Get("status")))
	case game.Get("white.result").Exists() && game.Get("end_time").Type == gjson.Number:
		at, speed = game.Get("end_time").Int(), cellOf(game.Get("time_class"))
		white, black = cellOf(game.Get("white.username")), cellOf(game.Get("black.username"))
		result = chessComResult(cellOf(game.Get("white.result")), cellOf(game.Get("black.result")))
	default:
		return false
	}
	f.emit(table, game, []pair{
		{"date", time.Unix(at, 0).UTC().Format(time.RFC3339)},
		{"white", white}, {"black", black}, {"result", result}, {field.TagPrefix + "speed", speed},
	})
	return true
}

func lichessName(player gjson.Result) string {
	if level := player.Get("aiLevel"); level.Exists() {
		return "lichess AI level " + cellOf(level)
	}
	return cmp.Or(cellOf(player.Get("user.name")), cellOf(player.Get("userId")), cellOf(player.Get("name")), "Anonymous")
}

// lichessResult gives a status that it does not know as it is, which makes a bad row.
func lichessResult(winner, status string) string {
	switch {
	case winner == "white":
		return "1-0"
	case winner == "black":
		return "0-1"
	case notation.IsDrawnStatus(status):
		return "1/2-1/2"
	case slices.Contains([]string{"created", "started", "aborted", "noStart"}, status):
		return "*"
	default:
		return status
	}
}

func chessComResult(white, black string) string {
	switch {
	case white == "win" && black != "win":
		return "1-0"
	case black == "win" && white != "win":
		return "0-1"
	case white == black && notation.ParseChessEnding(white) == notation.Drawn:
		return "1/2-1/2"
	default:
		return white + ", " + black
	}
}
