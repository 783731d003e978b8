package board_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/test/realdata"
)

// plainElo is a model of its own: the log loss and the share of winners called, of Elo with a home advantage.
func plainElo(games []realGame, k, advantage float64) (loss, called float64) {
	ratings, decided := map[string]float64{}, 0.0
	for _, g := range games {
		lead := ratings[g.home] - ratings[g.away]
		if !g.neutral {
			lead += advantage
		}
		p := 1 / (1 + math.Pow(10, -lead/400))
		loss -= g.outcome*math.Log(p) + (1-g.outcome)*math.Log(1-p)
		if g.outcome != 0.5 {
			decided++
			if math.Abs(lead) < 1e-9 {
				called += 0.5
			} else if (lead > 0) == (g.outcome == 1) {
				called++
			}
		}
		ratings[g.home] += k * (g.outcome - p)
		ratings[g.away] -= k * (g.outcome - p)
	}
	return loss / float64(len(games)), called / decided
}

type realGame struct {
	home, away string
	neutral    bool
	outcome    float64
}

// readGames takes the headers of the two teams and of their scores.
func readGames(t *testing.T, name string, headers [4]string) (games []realGame) {
	t.Helper()
	for _, r := range realdata.Records(t, name) {
		if r[headers[2]] == "NA" { // yet to be played
			continue
		}
		outcome := float64(cmp.Compare(r.Number(t, headers[2]), r.Number(t, headers[3]))+1) / 2
		games = append(games, realGame{r[headers[0]], r[headers[1]], r["neutral"] == "1" || r["neutral"] == "TRUE", outcome})
	}
	return games
}

func TestATrialOnRealResultsAgreesWithAPlainModel(t *testing.T) {
	for name, headers := range map[string][4]string{
		"nfl_games.csv":             {"team1", "team2", "score1", "score2"},
		"international_results.csv": {"home_team", "away_team", "home_score", "away_score"},
	} {
		games, inUse := readGames(t, name, headers), rating.Settings{K: 20, Advantage: 65}
		trial := standing.NewTrial[string](standing.Rules{Type: standing.Elo}, inUse.Alternatives())
		for _, g := range games {
			home, away := match.Finish{Place: 1}, match.Finish{Side: 1, Place: 1}
			switch g.outcome {
			case 1:
				away.Place++
			case 0:
				home.Place++
			}
			game := standing.Game{Neutral: g.neutral, Seats: []standing.Seat{{Finish: home}, {Finish: away}}}
			if err := trial.Play(game, 1, []string{g.home, g.away}); err != nil {
				t.Fatal(err)
			}
		}
		rows := trial.Predictions()
		for _, row := range rows {

			if row.Settings.K != 0 {
				loss, called := plainElo(games, row.Settings.K, inUse.Advantage)
				if math.Abs(row.LogLoss-loss) > 1e-9 || math.Abs(row.Called-called) > 1e-9 {
					t.Errorf("%s: %+v, want a loss of %v and %v called", name, row, loss, called)
				}
			}
		}
		if len(rows) != 9 || rows[0].Worse || !rows[8].Worse {
			t.Errorf("%s does not tell the rows apart: %v", name, rows)
		}
	}
}
