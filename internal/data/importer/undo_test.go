package importer_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestUndoingLeavesTheBoardAsItWas(t *testing.T) {
	const games, ratings = "date,winner,loser\n2026-01-01,Bia,Ana\n2026-01-02,Caio,Ana\n2026-01-03,Caio,Bia\n2026-01-04,Caio,Bia\n",
		"player,rating\nAna,1700\nDora,1200\n"
	Each(t, func(t *testing.T, s *Site) {
		ctx, ladder := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{})
		last := s.Record(ladder, "Ana > Bia").ID
		Must(s.Imports.Import(ctx, s.Operator, request("player,rating\nBia,1600\n")))(t)
		before := s.Table(ladder)
		first := Must(s.Imports.Import(ctx, s.Operator, request(games)))(t)
		second := Must(s.Imports.Import(ctx, s.Operator, request(ratings)))(t)
		Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: last + 1}, Game("Dora > Ana")))(t)
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: last + 2}))(t)

		Refused(t, Err(s.Imports.Undo(ctx, s.Operator, s.Community("other"), first.ID)), "import_unknown")
		for _, out := range []importer.Outcome{first, second, first} {
			Equal(t, Must(s.Imports.Undo(ctx, s.Operator, "club", out.ID))(t).Added, out.Added)
		}
		Equal(t, s.Table(ladder), before)
		s.RequireSound()

		Equal(t, Must(s.Imports.Import(ctx, s.Operator, request(games)))(t).Results, 4)
		listed := Must(s.Imports.List(ctx, s.Operator, "club", pagination.Request{}))(t).Items
		if len(listed) != 4 || !listed[0].UndoneAt.IsZero() || listed[1].UndoneAt.IsZero() || listed[0].Board != "ladder" {
			t.Errorf("listed %+v", listed)
		}
	})
}

const levels = `[{"page":0,"player":{"id":"100000000000000001","username":"ana","xp":4675,"level":10},` +
	`"role_rewards":[{"rank":5}],"players":[
	{"id":"100000000000000001","username":"ana","xp":4675,"level":10,"detailed_xp":[0,1100,4675]}]},
	{"page":1,"players":[{"id":"100000000000000002","username":"bia","xp":99,"level":0}]},{"page":2,"players":[]}]`

func TestLevelsFromMEE6CountAsRewarded(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, admin := t.Context(), s.Member(s.Community("club"), "boss", community.Admin)
		keeping := func(keep sheet.Keep) importer.Request {
			return importer.Request{
				Board: board.Ref{Community: "club"}, File: strings.NewReader(levels), Options: sheet.Options{Keep: keep},
			}
		}
		Refused(t, Err(s.Imports.Import(ctx, s.Operator, keeping(""))), "sheet_levels_ambiguous")
		Refused(t, Err(s.Imports.Import(ctx, admin, keeping(sheet.KeepXP))), "import_xp_forbidden")
		for keep, want := range map[sheet.Keep][]leveling.XP{sheet.KeepXP: {4675, 99}, sheet.KeepLevels: {leveling.Floor(10), 23}} {
			out := Must(s.Imports.Import(ctx, s.Operator, keeping(keep)))(t)
			Equal(t, Must(s.Imports.Import(ctx, s.Operator, keeping(keep)))(t).Repeated, 2)
			Equal(t, []leveling.XP{s.XP("ana"), s.XP("bia")}, want)
			requireUnrewarded(t, s, "ana")

			Refused(t, Err(s.Imports.Undo(ctx, admin, "club", out.ID)), "import_xp_forbidden")
			Must(s.Imports.Undo(ctx, s.Operator, "club", out.ID))(t)
			Equal(t, s.XP("ana"), 0)
			requireUnrewarded(t, s, "ana")
		}
	})
}

func requireUnrewarded(t *testing.T, s *Site, nickname string) {
	t.Helper()
	who := Must(s.Players.Get(t.Context(), s.Operator, nickname))(t).ID
	Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) (bool, error) {
		Equal(t, Must(wallet.Balance(tx, who))(t), bew.StartingRewbs)
		Equal(t, len(Must(db.Column[int](tx, `SELECT deed FROM cards WHERE player_id = $1`, who))(t)), 0)
		return true, nil
	}))(t)
	s.RequireSound()
}

func TestOpeningBalances(t *testing.T) {
	const saved = `{"users":[{"rank":"1","user_id":"100000000000000001","cash":"700","bank":300,"total":"1000"},
		{"rank":"2","user_id":100000000000000002,"cash":-50,"bank":0,"total":-50},
		{"rank":"3","user_id":"100000000000000003","cash":"Infinity","bank":0,"total":"Infinity"}]}`
	Each(t, func(t *testing.T, s *Site) {
		ctx, admin := t.Context(), s.Member(s.Community("club"), "boss", community.Admin)
		s.Launch("club", nil)
		_, err := s.Imports.Import(ctx, admin, request(saved))
		if bad, ok := errors.AsType[*importer.BadRowsError](err); !ok ||
			!strings.Contains(bad.Problems[0].Cause.Error(), "Infinity") {
			t.Fatalf("got %v", err)
		}
		lenient := request(saved)
		lenient.SkipBadRows = true
		bots := Must(s.Imports.Import(ctx, admin, lenient))(t)
		table := Must(s.Imports.Import(ctx, admin, request("Nome;Saldo\nAna;1.200.000\nBia;30\nplayer_000001;5\n")))(t)
		Equal(t, table.Repeated, 1)
		names := []string{"player_000001", "player_000002", "Ana", "Bia"}
		Equal(t, s.Balances("club", names...), []money.Amount{1000, -50, 1_200_000, 30})
		s.RequireSound()

		s.Give("club", "Ana", -10)
		Must(s.EconomyAdmin.Reset(ctx, admin, "club", community.Who{Name: "Bia"}, "fresh start"))(t)
		Must(s.Imports.Undo(ctx, admin, "club", bots.ID))(t)
		Must(s.Imports.Undo(ctx, admin, "club", table.ID))(t)
		Equal(t, s.Balances("club", names...), []money.Amount{0, 0, -10, 0})
		s.RequireSound()
		Refused(t, Err(s.Imports.Import(ctx, admin, request("player,balance\nAna,1\nANA,2\n"))), "bad_rows")
	})
}
