package result_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// pair drafts Ana against Bia, with places if they are not zero.
func pair(first, second int) result.Draft {
	draft := Game("Ana > Bia")
	draft.Seats[0].Place, draft.Seats[1].Place = first, second
	return draft
}

func TestSetsDecideTheWinnerAndAreKept(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		tennis := s.Board("club/tennis", standing.League, board.Settings{})
		for _, c := range []struct {
			typed  string
			places [2]int
			want   string
		}{
			{typed: "6-4 3-6 7-6(5)", want: "6-4 3-6 7-6(5) | 2 1 won"},
			{typed: " 9:11, 11x9 ,7–11", want: "9-11 11-9 7-11 | 1 2 lost"},
			{typed: "6/4 4/6 [10-8]", want: "6-4 4-6 [10-8] | 2 1 won"},
			{typed: "6-4 2-2 RET", want: "6-4 2-2 ret. | 1 0 won"},
			{typed: "6-4 2-1 ret.", places: [2]int{2, 1}, want: "6-4 2-1 ret. | 2 3 lost"},
			{typed: "W/O", want: " | <nil> <nil> won"},
			{typed: "w.o.", places: [2]int{2, 1}, want: " | <nil> <nil> lost"},
			{typed: "6-4 4-6 ret.", want: "retirement_unclear"},
			{typed: "6-4 6-4", places: [2]int{2, 1}, want: "sets_contradicted"},
			{typed: "6-4 5-5", want: "set_level"},
			{typed: "6-4 6", want: "sets_invalid"},
			{typed: "6-46-4", want: "sets_invalid"},
			{typed: "ret.", want: "sets_invalid"},
			{typed: strings.Repeat("1-0 ", match.MaxSets+1), want: "too_many_sets"},
		} {
			draft := pair(c.places[0], c.places[1])
			draft.Sets = c.typed
			r, err := s.Results.Report(t.Context(), s.Operator, tennis, draft)
			if !strings.Contains(c.want, "|") {
				Refused(t, err, c.want)
				continue
			}
			Check(t, err)
			r = Must(s.Results.Get(t.Context(), s.Operator, r.ID))(t)
			Equal(t, fmt.Sprint(r.Sets, " | ", r.Seats[0].Score, " ", r.Seats[1].Score, " ", r.Outcome(r.Seats[0])), c.want)
		}
	})
}

func TestAForfeitIsALossThatMovesNoRatingAndPaysNothing(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ladder := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{})
		league := s.Board("club/league", standing.League, board.Settings{ForfeitScore: new(2 * score.One)})
		s.Member("club", "Ana", community.Ordinary)
		s.Launch("club", nil)
		forfeit := pair(0, 0)
		forfeit.Seats[1].Forfeited = true
		played := s.Record(ladder, "Ana > Bia")
		Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: played.ID}, forfeit))(t)
		Must(s.Results.Report(ctx, s.Operator, league, forfeit))(t)
		forfeit.Seats[0].Forfeited = true
		Must(s.Results.Report(ctx, s.Operator, league, forfeit))(t)

		Equal(t, s.Table(ladder), "1 Ana 1500, 1 Bia 1500")
		Equal(t, s.Table(league), "1 Ana 3, 2 Bia 0")
		ana, bia := s.Standings(league)[0], s.Standings(league)[1]
		Equal(t, fmt.Sprint(ana.Scored, ana.Conceded, ana.Lost, bia.Scored, bia.Conceded, bia.Lost), "2 2 1 0 4 2")
		Equal(t, int(s.XP("Ana"))+s.Count(`SELECT COALESCE(SUM(balance), 0) FROM wallets WHERE currency <> 0`), 0)
		s.RequireSound()

		forfeit.Seats[0].Score = new(score.One)
		Refused(t, Err(s.Results.Report(ctx, s.Operator, league, forfeit)), "forfeit_with_score")
		restored := Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: played.ID}, Game("Ana > Bia")))(t)
		Equal(t, restored.Payout(played.Seats[0].Player.ID).Total(), played.Payout(played.Seats[0].Player.ID).Total())
	})
}

func TestAShootOutIsADrawWithAWinner(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, cup := t.Context(), s.Board("club/cup", standing.League, board.Settings{})
		report := func(game, goals string) (result.Receipt, error) {
			draft := Game(game)
			draft.ShootOut = goals
			return s.Results.Report(ctx, s.Operator, cup, draft)
		}
		r := Must(report("Ana 1, Bia 1", "2 x 4"))(t)
		Equal(t, []bool{r.GoesThrough(r.Seats[0]), r.GoesThrough(r.Seats[1])}, []bool{false, true})
		Equal(t, s.Table(cup), "1 Ana 1, 1 Bia 1")
		Refused(t, Err(report("Ana 2, Bia 1", "4-2")), "shootout_without_draw")
		Refused(t, Err(report("Ana 1, Bia 1", "4-4")), "shootout_invalid")
	})
}

func TestEndingsComeInWithAFileAndGoOutWithOne(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		endings := func(slug string, file io.Reader) (found []string) {
			Must(s.Imports.Import(ctx, s.Operator, importer.Request{Board: board.Ref{Community: "club", Board: slug}, File: file}))(t)
			for _, r := range Must(s.Results.List(ctx, s.Operator, "club", result.Filter{Board: slug}))(t).Items {
				found = append(found, i18n.English.Say(r.Ending(0)))
			}
			return found
		}
		Equal(t, endings("tennis", strings.NewReader("winner,loser,score\nAna,Bia,4-6 3-6\nAna,Bia,6-1 0-1 RET\nBia,Ana,W/O\n")),
			[]string{"Forfeit", "6-1 0-1 ret.", "6-4 6-3"})
		Equal(t, endings("cup", strings.NewReader("home,away,result\nAna,Bia,1-1 (4-2 pen.)\n")), []string{"4-2 in the shoot-out"})
		var exported bytes.Buffer
		Check(t, s.Exports.Results(ctx, s.Operator, board.Ref{Community: "club", Board: "tennis"}, tabular.CSV, &exported))
		Equal(t, endings("again", &exported), []string{"Forfeit", "6-1 0-1 ret.", "6-4 6-3"})
	})
}
