package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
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
		{"white", white}, {"black", black}, {"result", result}, {TagPrefix + "speed", speed},
	})
	return true
}

func lichessName(player gjson.Result) string {
	if level := player.Get("aiLevel"); level.Exists() {
		return "lichess AI level " + cellOf(level)
	}
	return cmp.Or(cellOf(player.Get("user.name")), cellOf(player.Get("userId")), cellOf(player.Get("name")), "Anonymous")
}

// lichessDraws are the statuses of a game that is drawn if it has no winner.
var lichessDraws = []string{"draw", "stalemate", "outoftime", "timeout", "insufficientmaterialclaim", "variantend"}

// lichessResult gives a status that it does not know as it is, which makes a bad row.
func lichessResult(winner, status string) string {
	switch {
	case winner == "white":
		return "1-0"
	case winner == "black":
		return "0-1"
	case slices.Contains(lichessDraws, fold(status)):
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
	case white == black && chessDraw.MatchString(white):
		return "1/2-1/2"
	default:
		return white + ", " + black
	}
}

// readBGStats reads the export of the BG Stats app, whose plays name their players and their game by id.
func (f *jsonFile) readBGStats(export gjson.Result) {
	players, games := namesByID(export.Get("players")), map[string]gjson.Result{}
	f.each(export.Get("games"), func(_ string, game gjson.Result) { games[cellOf(game.Get("id"))] = game })
	leftOut := 0
	f.each(export.Get("plays"), func(number string, play gjson.Result) {
		game, lines := games[cellOf(play.Get("gameRefId"))], play.Get("playerScores").Array()
		seats, ranked := bgStatsSeats(lines, play.Get("usesTeams").Bool(), game)
		if !ranked || play.Get("ignored").Bool() {
			leftOut++
			return
		}
		uses, date := map[string]int{}, cellOf(play.Get("playDate"))
		for i, seat := range seats {
			name, points := cmp.Or(trim(cellOf(lines[i].Get("anonymousName"))), players[cellOf(lines[i].Get("playerRefId"))]), ""
			if name != "" {
				name = numberedName(name, uses) // the anonymous player can sit twice
			}
			if seat.Score != nil {
				points = typedNumber(seat.Score.Float())
			}
			f.emit("plays", play, []pair{
				{"match", number}, {"date", date}, {TagPrefix + "game", cellOf(game.Get("name"))},
				{"player", name}, {"team", seat.Team}, {"place", strconv.Itoa(seat.Place)}, {"score", points},
			})
		}
	})
	f.notes = append(f.notes, i18n.M("sheet.reading.bg_stats"))
	if leftOut > 0 {
		f.notes = append(f.notes, i18n.M("sheet.reading.plays_left_out").Count(leftOut))
	}
}

// bgStatsSeats places a play's players, and reports whether they played against each other.
func bgStatsSeats(lines []gjson.Result, inTeams bool, game gjson.Result) (seats []Seat, ranked bool) {
	var winners []bool
	teams := map[string]bool{}
	for _, line := range lines {
		seat := Seat{Place: int(line.Get("rank").Int())}
		if points, err := score.Parse(cellOf(line.Get("score"))); err == nil {
			seat.Score = &points
		}
		won := line.Get("winner").Bool()
		if inTeams { // teams may be unnamed, and are then told by who won
			seat.Team = cellOf(line.Get("team")) + map[bool]string{true: "+", false: "-"}[won]
			teams[seat.Team] = true
		}
		seats, winners = append(seats, seat), append(winners, won)
	}
	if len(seats) < 2 || !slices.Contains(winners, true) || len(teams) == 1 {
		return nil, false
	}
	dropOwnScores(seats)
	scored := !slices.ContainsFunc(seats, func(s Seat) bool { return s.Score == nil })
	if !slices.Contains(winners, false) && (game.Get("cooperative").Bool() || !scored ||
		slices.ContainsFunc(seats, func(s Seat) bool { return *s.Score != *seats[0].Score })) {
		return nil, false
	}
	hasRanks := slices.EqualFunc(seats, winners, func(s Seat, won bool) bool { return s.Place > 0 && won == (s.Place == 1) })
	switch highest := game.Get("highestWins"); {
	case hasRanks && !inTeams:
	case !scored:
		placeSeats(seats, winners, 0)
	case highest.Exists() && !highest.Bool():
		placeSeats(seats, winners, -1)
	default:
		placeSeats(seats, winners, 1)
	}
	numbers := map[string]string{}
	for i, seat := range seats {
		if inTeams {
			numbers[seat.Team] = cmp.Or(numbers[seat.Team], strconv.Itoa(len(numbers)+1))
			seats[i].Team = numbers[seat.Team]
		}
	}
	return seats, true
}
