package bot_test

import (
	"fmt"
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestATaggedReportCountsInItsSplit(t *testing.T) {
	s := started(t, options{})
	s.owner.Run("admin board configure", with("board", "ladder"), with("split-by", "game"))
	reported := s.owner.Run("report match", with("opponent", s.bia), with("outcome", "won"), with("tags", "Catan: Seafarers"))
	s.says(reported, "Seafarers", "↳")
	s.Record(ladder, "Caio > Dora")
	s.says(s.ana.Run("board", with("split", "catan: seafarers")), "Seafarers", "2 on the board")
	s.refuses(s.ana.Run("board", with("split", "Azul")), "Azul")
	Equal(t, len(s.Standings(ladder)), 4)
}

func TestAScoreIsTypedAsPeopleTypeIt(t *testing.T) {
	s := started(t, options{})
	for typed, shown := range map[string]string{"6-4 3-6 7-6(5)": "7-6", "1-1 (4-2)": "in the shoot-out", "w/o": "Forfeit"} {
		s.says(s.owner.Run("report match", with("opponent", s.bia), with("score", typed)), shown)
	}
	s.refuses(s.owner.Run("report match", with("opponent", s.bia), with("score", "6-4 5-5")), "has no winner")

	s.owner.Run("admin board create", with("name", "League"), with("type", "football"))
	s.says(s.owner.Run("mod deduct", with("player", s.bia), with("points", "3"), with("reason", "Late")), "loses 3")
	s.owner.Run("admin board create", with("name", "Pandemic"), with("type", "coop"))
	s.says(s.owner.Run("report coop", with("outcome", "won"), with("teammate1", s.bia)), "🏆")
}

func TestASplitHasPages(t *testing.T) {
	s := started(t, options{})
	s.owner.Run("admin board configure", with("board", "ladder"), with("split-by", "game"))
	for i := range 8 {
		Must(s.Results.Report(t.Context(), s.Operator, ladder, Tagged(fmt.Sprintf("Winner%d > Loser%d", i, i), "game: Go")))(t)
	}
	s.Record(ladder, "Caio > Dora")
	s.says(s.ana.Press(s.ana.Run("board", with("split", "go")).Message, "Next ▶"), "Go", "Loser7", "16 on the board")
}

func TestABoardIsDerivedFromSeveralWithTheFirstOnesSettings(t *testing.T) {
	s := started(t, options{})
	s.owner.Run("admin board configure", with("board", "ladder"), with("system", "glicko2"), with("medals", false))
	s.Record(s.Board(club+"/blitz", standing.Elo, board.Settings{}), "Caio > Dora")
	s.Record(ladder, "Ana > Bia")
	s.refuses(s.owner.Run("admin board derive", with("board", "ladder"), with("name", "All"), with("more-boards", "blitz, Go")), "Go")
	s.owner.Run("admin board derive", with("board", "ladder"), with("name", "All"), with("more-boards", "blitz;"))
	all := Must(s.Boards.Standings(t.Context(), s.Operator, board.Ref{Community: club, Board: "all"}, board.Query{}))(t)
	Equal(t, []any{all.Total, all.Settings.Rating.System, all.Settings.HideMedals}, []any{4, rating.Glicko2, true})
}
