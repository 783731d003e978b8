package board_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func tagged(s *Site, t *testing.T, ref board.Ref, game, tags string) result.Receipt {
	t.Helper()
	s.Clock.Advance(time.Second)
	return Must(s.Results.Report(t.Context(), s.Operator, ref, Tagged(game, tags)))(t)
}

func derive(s *Site, t *testing.T, slug string, kind standing.Type, from board.Derivation) board.Ref {
	t.Helper()
	ref := board.Ref{Community: "club", Board: slug}
	Must(s.Boards.Derive(t.Context(), s.Operator, ref, kind, board.Details{Name: slug}, from))(t)
	return ref
}

func splitBy(s *Site, t *testing.T, ref board.Ref, name string) {
	t.Helper()
	Must(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.SplitBy = name }))(t)
}

func in(ref board.Ref, tag string) board.Ref {
	ref.Tag = tag
	return ref
}

func TestADerivedBoardCoversThePastAndFollowsItsSources(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		monday, friday := s.Board("club/monday", standing.Elo, board.Settings{}), s.Board("club/friday", standing.League, board.Settings{})
		first := tagged(s, t, monday, "Ana > Bia", "game: Catan")
		tagged(s, t, monday, "Ana+Caio 5, Bia+Dora 2", "game: Azul")
		tagged(s, t, friday, "Bia 2, Caio 1", "Game: CATAN")
		both := []string{"monday", "friday"}
		catan := derive(s, t, "catan", standing.Elo, board.Derivation{Boards: both, Tags: map[string]string{"game": "catan"}})
		doubles := derive(s, t, "doubles", standing.League, board.Derivation{Boards: both, SideSize: 2})
		goals := derive(s, t, "goals", standing.Classic, board.Derivation{Boards: both})
		Equal(t, s.Table(catan), "1 Ana 1516, 2 Bia 1501, 3 Caio 1483")
		Equal(t, s.Table(doubles), "1 Ana 3, 1 Caio 3, 3 Bia 0, 3 Dora 0")
		Equal(t, s.Table(goals), "1 Caio 6, 2 Ana 5, 3 Bia 4, 4 Dora 2")

		latest := tagged(s, t, friday, "Dora 9, Edu 0", "game: Catan")
		for _, r := range []result.Receipt{latest, Must(s.Results.Get(ctx, s.Operator, latest.ID))(t)} {
			Equal(t, len(r.Elsewhere), 2)
			Equal(t, r.Elsewhere[0].Board.ShowMove(i18n.English, r.Elsewhere[0].Seats[0]), "1500 → 1516")
			Equal(t, r.Elsewhere[1].Board.ShowMove(i18n.English, r.Elsewhere[1].Seats[0]), "2 → 11")
		}
		Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: first.ID}, Tagged("Ana > Bia", "game: Azul")))(t)
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: latest.ID}))(t)
		Equal(t, s.Table(catan), "1 Bia 1516, 2 Caio 1484")
		Equal(t, len(Must(s.Results.List(ctx, s.Operator, "club", result.Filter{Board: "goals"}))(t).Items), 2)

		Refused(t, Err(s.Results.Report(ctx, s.Operator, catan, Game("Ana > Bia"))), "board_derived")
		Refused(t, Err(s.Boards.SetRating(ctx, s.Operator, catan, community.Who{Name: "Ana"}, 1, time.Time{})), "board_derived")
	})
}

func TestASourceThatCannotBeRankedIsRefused(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		for _, kind := range []standing.Type{standing.Elo, standing.Time, standing.Classic, standing.Image} {
			s.Board("club/"+string(kind), kind, board.Settings{})
		}
		derive(s, t, "derived", standing.Elo, board.Derivation{Boards: []string{"elo"}})
		for code, from := range map[string]board.Derivation{
			"source_times":        {Boards: []string{"elo", "time"}},
			"source_has_no_sides": {Boards: []string{"classic"}},
			"source_pictures":     {Boards: []string{"image"}},
			"source_derived":      {Boards: []string{"derived"}},
			"source_unknown":      {Boards: []string{"new"}},
			"source_count":        {},
			"out_of_range":        {Boards: []string{"elo"}, SideSize: -1},
			"tag_name_invalid":    {Boards: []string{"elo"}, Tags: map[string]string{"a:b": "c"}},
		} {
			ref := board.Ref{Community: "club", Board: "new"}
			Refused(t, Err(s.Boards.Derive(t.Context(), s.Operator, ref, standing.Elo, board.Details{Name: "New"}, from)), code)
		}
		Equal(t, s.Count(`SELECT COUNT(*) FROM boards`), 5)
	})
}

func TestASplitBoardRanksEachValue(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, games := t.Context(), s.Board("club/games", standing.Elo, board.Settings{})
		tagged(s, t, games, "Ana > Bia", "game: Catan")
		s.Record(games, "Caio > Ana")
		splitBy(s, t, games, "Game")
		tagged(s, t, games, "Bia > Ana", "game: Azul")
		tagged(s, t, games, "Caio > Dora", "game: Katan")
		catan := in(games, "game:catan")
		Equal(t, s.Table(catan), "1 Ana 1516, 2 Bia 1484")
		Equal(t, s.Table(in(games, "game:Azul")), "1 Bia 1516, 2 Ana 1484")
		Equal(t, len(Must(s.Boards.Career(ctx, s.Operator, catan, community.Who{Name: "Ana"}, 0))(t).Chart), 1)
		week := board.Ranking{Period: period.Request{Period: period.Week}}
		Equal(t, Must(s.Boards.WholeRanking(ctx, s.Operator, catan, week))(t).Total, 2)
		Equal(t, len(Must(s.Boards.List(ctx, s.Operator, "club"))(t)), 1)

		Must(s.Boards.RenameTag(ctx, s.Operator, "club", "game", "Katan", "Catan"))(t)
		Must(s.Boards.Update(ctx, s.Operator, games, func(d *board.Details) { d.Settings.Rating.K = 10 }))(t)
		Must(s.Memberships.Ban(ctx, s.Operator, "club", s.Standings(catan)[3].Player.ID, membership.BanOptions{}))(t)
		Equal(t, s.Table(catan), "1 Ana 1505, 1 Caio 1505, 3 Bia 1495")
		Equal(t, tag.Set(Must(s.Boards.Splits(ctx, s.Operator, games))(t)).String(), "game: Azul; game: Catan")
		for typed, code := range map[string]string{"game:Katan": "tag_unknown", "map:Dust": "board_not_split", "Catan": "tag_malformed"} {
			Refused(t, Err(s.Boards.Standings(ctx, s.Operator, in(games, typed), board.Query{})), code)
		}

		s.RequireSound()
		splitBy(s, t, games, "")
		s.Wait(time.Second)
		Equal(t, s.Count(`SELECT COUNT(*) FROM boards`), 1)
		Equal(t, s.Count(`SELECT COUNT(*) FROM (SELECT board_id FROM history UNION SELECT board_id FROM standings) used`), 1)
	})
}

func TestImportsAndArchivesCarryTagsToDerivedBoards(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, games := t.Context(), s.Board("club/games", standing.Elo, board.Settings{})
		splitBy(s, t, games, "game")
		catan := derive(s, t, "catan", standing.Elo, board.Derivation{Boards: []string{"games"}, Tags: map[string]string{"game": "Catan"}})
		tagged(s, t, games, "Ana > Bia", "game: Catan")
		file := "date,jogo,winner,loser,map\n2020-01-01,catan,Caio,Dora,Island\n2020-01-02,Azul,Dora,Ana,\n"
		imported := Must(s.Imports.Import(ctx, s.Operator, importer.Request{Board: games, File: strings.NewReader(file)}))(t)
		const want = "1 Caio 1516, 1 Ana 1516, 3 Dora 1484, 3 Bia 1484"
		Equal(t, s.Table(catan), want)

		var exported, archived bytes.Buffer
		Check(t, s.Exports.Results(ctx, s.Operator, catan, tabular.CSV, &exported))
		copied := board.Ref{Community: "club", Board: "copied"}
		Must(s.Imports.Import(ctx, s.Operator, importer.Request{Board: copied, File: &exported}))(t)
		Equal(t, s.Table(copied), want)
		oldest := Must(s.Results.List(ctx, s.Operator, "club", result.Filter{Board: "copied"}))(t).Items[1]
		Equal(t, oldest.Tags.String(), "game: Catan; map: Island")

		splitBy(s, t, copied, "map")
		splitBy(s, t, copied, "") // which leaves rows that no archive may hold
		Check(t, s.Archives.Export(ctx, s.Operator, "club", &archived))
		Must(s.Archives.Import(ctx, s.Operator, bytes.NewReader(archived.Bytes()), "moved"))(t)
		moved := board.Ref{Community: "moved", Board: "games"}
		tagged(s, t, moved, "Ana > Caio", "game: Catan")
		Equal(t, s.Table(in(moved, "game:Catan")), "1 Ana 1532, 2 Caio 1500, 3 Dora 1484, 3 Bia 1484")

		Must(s.Imports.Undo(ctx, s.Operator, "club", imported.ID))(t)
		Equal(t, s.Table(catan), "1 Ana 1516, 2 Bia 1484")
		Equal(t, s.Table(in(games, "game:Azul")), "")
	})
}

func TestTheAuditComparesADerivedBoardWithItsSources(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		games := s.Board("club/games", standing.Elo, board.Settings{})
		tagged(s, t, games, "Ana > Bia", "game: Catan")
		tagged(s, t, games, "Ana > Bia", "game: Azul")
		derive(s, t, "catan", standing.Elo, board.Derivation{Boards: []string{"games"}, Tags: map[string]string{"game": "Catan"}})
		const swap = `UPDATE result_tags SET tag_id = 3 - tag_id`
		s.Tamper(swap)
		Equal(t, Must(s.Audit.Run(t.Context(), s.Operator))(t).Problems, 2)
		s.Tamper(swap)
	})
}
