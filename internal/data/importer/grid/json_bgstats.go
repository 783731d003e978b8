package grid

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// A bgSeat is one player's line of a play in the BG Stats app.
type bgSeat struct {
	name  string
	team  int // from 1, or 0 in a play without teams
	rank  int
	won   bool
	score string // empty if there is none
	// points are the score, signed so that more is better.
	points score.Score
}

// readBGStats reads the app's export, whose plays name their players and their game by id.
func (f *jsonFile) readBGStats(export gjson.Result) {
	players, games := namesByID(export.Get("players")), map[string]gjson.Result{}
	f.each(export.Get("games"), func(_ string, game gjson.Result) { games[cellOf(game.Get("id"))] = game })
	// The app need not know that a game is co-operative, and then has its plays as draws. One that nobody has lost may be so.
	isLost := map[string]bool{}
	f.each(export.Get("plays"), func(_ string, play gjson.Result) {
		if id := cellOf(play.Get("gameRefId")); !isLost[id] {
			isLost[id] = isContest(bgSeats(play, games[id], players), true)
		}
	})
	leftOut := 0
	f.each(export.Get("plays"), func(number string, play gjson.Result) {
		id := cellOf(play.Get("gameRefId"))
		game := games[id]
		seats := bgSeats(play, game, players)
		if play.Get("ignored").Bool() || !isContest(seats, game.Get("cooperative").Bool() || !isLost[id]) {
			leftOut++
			return
		}
		for i, place := range bgPlaces(seats) {
			team := ""
			if seats[i].team > 0 {
				team = strconv.Itoa(seats[i].team)
			}
			f.emit("plays", play, []pair{
				{"match", number}, {"date", cellOf(play.Get("playDate"))}, {field.TagPrefix + "game", cellOf(game.Get("name"))},
				{"player", seats[i].name}, {"team", team}, {"place", strconv.Itoa(place)}, {"score", seats[i].score},
			})
		}
	})
	f.notes = append(f.notes, i18n.M("sheet.reading.bg_stats"))
	if leftOut > 0 {
		f.notes = append(f.notes, i18n.M("sheet.reading.plays_left_out").Count(leftOut))
	}
}

// bgSeats has no scores where teammates each have their own, which is then not their side's.
func bgSeats(play, game gjson.Result, players map[string]string) (seats []bgSeat) {
	uses, teams, haveOwnScores := map[string]int{}, map[string]bgSeat{}, false
	for _, line := range play.Get("playerScores").Array() {
		seat := bgSeat{rank: int(line.Get("rank").Int()), won: line.Get("winner").Bool()}
		if name := cmp.Or(trim(cellOf(line.Get("anonymousName"))), players[cellOf(line.Get("playerRefId"))]); name != "" {
			seat.name = numberedName(name, uses) // the anonymous player can sit twice
		}
		if points, err := score.Parse(cellOf(line.Get("score"))); err == nil {
			seat.score, seat.points = notation.FormatNumber(points.Float()), points
		}
		if game.Get("highestWins").Type == gjson.False {
			seat.points = -seat.points
		}
		if play.Get("usesTeams").Bool() {
			key := cellOf(line.Get("team")) + strconv.FormatBool(seat.won) // teams may be unnamed, and are then told by who won
			seat.team, seat.rank = cmp.Or(teams[key].team, len(teams)+1), 0
			teams[key] = cmp.Or(teams[key], seat)
			haveOwnScores = haveOwnScores || teams[key].score != seat.score
		}
		seats = append(seats, seat)
	}
	for i := 0; haveOwnScores && i < len(seats); i++ {
		seats[i].score = ""
	}
	return seats
}

// isContest reports whether someone won against someone else, or all drew on points. The app saves 0 where none were counted.
func isContest(seats []bgSeat, isCooperative bool) bool {
	hasRivals := len(seats) > 1 && slices.ContainsFunc(seats, func(s bgSeat) bool { return s.team != 1 })
	switch {
	case !hasRivals || !slices.ContainsFunc(seats, func(s bgSeat) bool { return s.won }):
		return false
	case slices.ContainsFunc(seats, func(s bgSeat) bool { return !s.won }):
		return true
	default:
		return !isCooperative && !slices.ContainsFunc(seats, func(s bgSeat) bool { return s.points == 0 || s.score != seats[0].score })
	}
}

// bgPlaces goes by the app's ranks if they bear out its winners. Otherwise the winners are first, and the others follow by points.
func bgPlaces(seats []bgSeat) []int {
	areRanked := !slices.ContainsFunc(seats, func(s bgSeat) bool { return s.rank <= 0 || s.won != (s.rank == 1) })
	areScored := !slices.ContainsFunc(seats, func(s bgSeat) bool { return s.score == "" })
	var losing []score.Score
	for _, seat := range seats {
		if areScored && !seat.won {
			losing = append(losing, -seat.points)
		}
	}
	slices.Sort(losing)
	places := make([]int, len(seats))
	for i, seat := range seats {
		switch better, _ := slices.BinarySearch(losing, -seat.points); {
		case areRanked:
			places[i] = seat.rank
		case seat.won:
			places[i] = 1
		default:
			places[i] = 2 + better
		}
	}
	return places
}
