package board_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/realdata"
)

func readCSV(t *testing.T, name string) (content []byte, rows []map[string]string) {
	t.Helper()
	content = Must(os.ReadFile(realdata.Path(t, name)))(t)
	records := Must(csv.NewReader(bytes.NewReader(content)).ReadAll())(t)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return content, rows
}

func TestABoardGivesThePublishedNFLRatings(t *testing.T) {
	starts, _ := readCSV(t, "nfl_initial_elos.csv")
	file, games := readCSV(t, "nfl_games.csv")
	seasonStart := func(year int) time.Time { return time.Date(year, time.June, 1, 0, 0, 0, 0, time.UTC) }
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("nfl/elo", standing.Elo, board.Settings{Rating: rating.Settings{
			K: 20, Advantage: 65, Margin: true, Pull: &rating.Pull{Share: 1.0 / 3, Mean: new(1505.0)},
		}})
		for year := 1921; year <= 2020; year++ {
			Must(s.Boards.EndSeason(t.Context(), s.Operator, ref, seasonStart(year)))(t)
		}
		for _, set := range []struct {
			team   string
			year   int
			rating float64
		}{
			{"CBD", 1925, 1502.032}, {"RAC", 1926, 1403.384}, {"LOU", 1926, 1307.201}, {"CIB", 1927, 1362.919},
			{"MNN", 1929, 1306.702}, {"BFF", 1929, 1331.943}, {"LAR", 1944, 1373.977}, {"PHI", 1944, 1497.988},
			{"ARI", 1945, 1353.939}, {"PIT", 1945, 1353.939}, {"CLE", 1999, 1300},
		} {
			Must(s.Boards.SetRating(t.Context(), s.Operator, ref,
				community.Who{Name: set.team}, set.rating, seasonStart(set.year)))(t)
		}
		for _, content := range [][]byte{starts, file} {
			Must(s.Imports.Import(t.Context(), s.Operator, importer.Request{Board: ref, File: bytes.NewReader(content)}))(t)
		}

		var receipts []result.Receipt
		for more := true; more; {
			list := Must(s.Results.List(t.Context(), s.Operator, "nfl",
				result.Filter{Page: pagination.Request{Limit: pagination.MaxLimit, Offset: len(receipts)}}))(t)
			receipts, more = append(receipts, list.Items...), list.More
		}
		slices.Reverse(receipts)
		Equal(t, len(receipts), 16810)
		slices.SortStableFunc(games, func(a, b map[string]string) int { return strings.Compare(a["date"], b["date"]) })
		for i, game := range games {
			seats := receipts[i].Settlement().Seats
			for column, got := range map[string][2]float64{
				"elo1": {*seats[0].Before, 0.001}, "elo2": {*seats[1].Before, 0.001}, "elo_prob1": {seats[0].Expected, 0.00001},
			} {
				if want := Must(strconv.ParseFloat(game[column], 64))(t); math.Abs(got[0]-want) > got[1] {
					t.Fatalf("%s, %s against %s: %s is %v, want %v", game["date"],
						game["team1"], game["team2"], column, got[0], want)
				}
			}
		}
	})
}
