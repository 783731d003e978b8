package importer_test

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/realdata"
)

func request(file string) importer.Request {
	return importer.Request{Board: board.Ref{Community: "club", Board: "ladder"}, File: strings.NewReader(file)}
}

func TestRealHistoryGivesTheKnownRatings(t *testing.T) {
	for file, want := range map[string]struct {
		results int
		ratings map[string]float64
	}{
		"international_results.csv": {44840, map[string]float64{"Brazil": 2061.2435, "France": 2033.1508, "Argentina": 2010.8080}},
		"terraforming_mars.tsv": {101, map[string]float64{
			"Lindsey": 1610.0534, "Victor": 1510.9674, "Amy": 1467.2479, "Landon": 1411.7312,
		}},
	} {
		t.Run(file, func(t *testing.T) {
			content := Must(os.ReadFile(realdata.Path(t, file)))(t)
			Each(t, func(t *testing.T, s *Site) {
				out := Must(s.Imports.Import(t.Context(), s.Operator, request(string(content))))(t)
				if out.Results != want.results {
					t.Errorf("imported %d results, want %d", out.Results, want.results)
				}
				for _, row := range out.Top.Rows[:len(want.ratings)] {
					if rating := want.ratings[row.Player.Name]; math.Abs(row.Value-rating) > 0.0001 {
						t.Errorf("%s has %.4f, want %.4f", row.Player.Name, row.Value, rating)
					}
				}
			})
		})
	}
}

func TestImportingAgainAddsOnlyWhatIsNew(t *testing.T) {
	const dated, undated = "date,winner,loser\n2026-03-09,Ana,Bia\n2026-03-09,Ana,Bia\n", "winner,loser\nAna,Bia\nBia,Caio\n"
	Each(t, func(t *testing.T, s *Site) {
		for _, step := range []struct {
			file            string
			added, repeated int
		}{
			{dated, 2, 0},
			{strings.ToUpper(dated), 0, 2},
			{dated + "2026-03-09,Ana,Bia\n2026-01-01,Bia,Ana\n", 2, 2},
			{undated, 2, 0},
			{undated + "Ana,Bia\n", 1, 2},
			{"winner,loser\nBia,Caio\n", 1, 0},
			{"player,rating\nAna,1700\n", 1, 0},
			{"player,rating\nAna,1700\n", 0, 1},
		} {
			out := Must(s.Imports.Import(t.Context(), s.Operator, request(step.file)))(t)
			if out.Results+out.Ratings != step.added || out.Repeated != step.repeated {
				t.Errorf("%q added %d and repeated %d, want %d and %d", step.file,
					out.Results+out.Ratings, out.Repeated, step.added, step.repeated)
			}
		}
	})
}

func TestBadRowsAreAllReportedAndNothingIsStored(t *testing.T) {
	const file = "date,winner,loser\n2026-03-01,Ana,Bia\n2026-03-02,Ana,ANA\n2999-03-03,Ana,Bia\n2026-03-04,Aná,Bia\n"
	Each(t, func(t *testing.T, s *Site) {
		_, err := s.Imports.Import(t.Context(), s.Operator, request(file))
		Refused(t, err, "bad_rows")
		bad, _ := errors.AsType[*importer.BadRowsError](err)
		if p := bad.Problems; len(p) != 2 || p[0].Line != 3 || p[0].Cause.Code != "player_twice" ||
			p[1].Line != 4 || p[1].Cause.Code != "date_in_future" {
			t.Errorf("problems: %+v", p)
		}

		lenient := request(file)
		lenient.SkipBadRows = true
		out := Must(s.Imports.Import(db.DryRun(t.Context()), s.Operator, lenient))(t)
		if out.Results != 2 || len(out.Skipped) != 2 || len(out.Top.Rows) != 3 || len(out.Warnings) != 1 {
			t.Errorf("outcome: %+v", out)
		}
		_, err = s.Communities.Get(t.Context(), s.Operator, "club", community.See)
		Refused(t, err, "community_unknown")
	})
}

func TestEverySampleImportsWithNoFlagButItsType(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Wait(90 * 24 * time.Hour) // past their last dates
		for file, want := range map[string]struct {
			kind    standing.Type
			results int
			leader  string
		}{
			"club.pgn": {"", 2, "Leão, Tomás"}, "doubles.csv": {"", 5, "lee"}, "table_night.csv": {"", 3, "Ana"},
			"tenis_de_mesa.csv": {"", 5, "Otávio Reis"},
			"time_trials.csv":   {standing.Time, 6, "Dora"}, "winner_loser.csv": {"", 9, "Ana"},
		} {
			r := request(string(Must(os.ReadFile(realdata.Path(t, "samples/"+file)))(t)))
			r.Board.Board, r.Type = text.Slug(file), want.kind
			out := Must(s.Imports.Import(t.Context(), s.Operator, r))(t)
			if leader := out.Top.Rows[0].Player.Name; out.Results != want.results || leader != want.leader {
				t.Errorf("%s gave %d results led by %s, want %+v", file, out.Results, leader, want)
			}
		}
	})
}

func TestAResultKeepsAllThatItsRowsSay(t *testing.T) {
	const file = "match,player,team,place,monopolies,eliminated,note\n1,Ana,,1,,,\n1,Bia,,2,,,\n2,Ana,Red,2,0,yes,late\n" +
		"2,Bia,Blue,1,3,no,\n"
	Each(t, func(t *testing.T, s *Site) {
		Must(s.Imports.Import(t.Context(), s.Operator, request(file)))(t)
		r := Must(s.Results.Get(t.Context(), s.Operator, 2))(t)
		if ana, bia := r.Seats[0], r.Seats[1]; r.Note != "late" || ana.Team != "Red" ||
			!ana.Eliminated || bia.Monopolies != 3 || bia.Place != 1 {
			t.Errorf("stored %q and %+v", r.Note, r.Seats)
		}
	})
}

func TestAnImportStoppedHalfwayLeavesNoTrace(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, stop := context.WithCancel(t.Context())
		r := request("winner,loser\n" + strings.Repeat("Ana,Bia\n", 3000))
		ctx = progress.With(ctx, func(done, _ int) {
			if done == 0 {
				return
			}
			// Reads go on meanwhile, and see nothing of it.
			Equal(t, Must(s.Imports.Progress(t.Context(), s.Operator, "club"))(t),
				progress.State{Running: true, Done: done, Total: 3000})
			stop()
		})
		s.Community("club")
		if _, err := s.Imports.Import(ctx, s.Operator, r); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		Equal(t, len(Must(s.Boards.List(t.Context(), s.Operator, "club"))(t)), 0)
		Equal(t, len(Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) ([]int64, error) {
			return db.Column[int64](tx, `SELECT id FROM players WHERE nickname IS NULL`)
		}))(t)), 0)
		Equal(t, Must(s.Imports.Progress(t.Context(), s.Operator, "club"))(t).Running, false)
	})
}

func BenchmarkImportInternationalResults(b *testing.B) {
	content := string(Must(os.ReadFile(realdata.Path(b, "international_results.csv")))(b))
	for b.Loop() {
		s := Open(b, dbtest.SQLite(b), dbtest.NewClock())
		Must(s.Imports.Import(b.Context(), s.Operator, request(content)))(b)
	}
}

func TestTheLowestScoreCanWin(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		importAs := func(slug string, kind standing.Type, best sheet.Best, file string) (importer.Outcome, error) {
			r := request(file)
			r.Board.Board, r.Type, r.Options.Best = slug, kind, best
			return s.Imports.Import(t.Context(), s.Operator, r)
		}
		const hearts = "Ana,Bia\n40,12"
		made := Must(importAs("new", "", sheet.Lowest, hearts))(t)
		Equal(t, made.Top.LowestWins(), true)
		Equal(t, made.Top.Rows[0].Player.Name, "Bia")

		Must(importAs("old", "", "", "winner,loser\nCaio,Duda"))(t)
		kept := Must(importAs("old", "", sheet.Lowest, hearts))(t)
		Equal(t, kept.Top.LowestWins(), false)
		Equal(t, i18n.English.Say(kept.Games[0].Sentence), "Bia beat Ana 12–40")

		Must(importAs("arcade", standing.Highscore, "", "player,score\nAna,5"))(t)
		_, err := importAs("arcade", "", sheet.Lowest, "player,score\nAna,7")
		Equal(t, apperr.Code(err), "import_best_differs")
	})
}
