package importer_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAnImportAndItsUndoingTellWhomTheyMove(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Member("club", "Ana", community.Ordinary)
		for _, c := range []struct{ file, done, undone string }{
			{"winner,loser\nAna,Bia\n", "because an admin imported results", "because an admin undid an import"},
			{"player,xp\nAna,1500\n", "1,500 XP that you earned elsewhere", "its 1,500 XP were taken back"},
			{"player,balance\nAna,70\n", "an opening balance of 70", "took its 70 back"},
		} {
			imported := Must(s.Imports.Import(t.Context(), s.Operator, request(c.file)))(t)
			s.RequireTold("Ana", c.done)
			Must(s.Imports.Undo(t.Context(), s.Operator, "club", imported.ID))(t)
			s.RequireTold("Ana", c.undone)
		}
	})
}

func TestAScorelineIsReadByItsFilesDecimalMark(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
		const file = "player1;player2;result\nAna;Bia;12.500-900\nCaio;Duda;1.200.000-3\n"
		Must(s.Imports.Import(t.Context(), s.Operator, request(file)))(t)
		Equal(t, s.Table(ladder), "1 Ana 1516, 1 Caio 1516, 3 Bia 1484, 3 Duda 1484")
	})
}
