package result_test

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// figures are each listed standing, and any XP and balance, under a name such as "ladder Ana" or "XP Ana".
type figures map[string]string

func (f figures) setAmount(name string, amount int64) {
	if f[name] = strconv.FormatInt(amount, 10); amount == 0 {
		delete(f, name)
	}
}

func placingOf(b board.Board, position int, value float64, tier string) string {
	return fmt.Sprint(position, " ", b.Show(i18n.English, value), " ", tier)
}

func readFigures(t *testing.T, s *Site) figures {
	t.Helper()
	f := figures{}
	for _, b := range Must(s.Boards.List(t.Context(), s.Operator, "club"))(t) {
		for _, split := range append(Must(s.Boards.Splits(t.Context(), s.Operator, b.Ref()))(t), tag.Tag{}) {
			b.Split = split
			ranking := board.Ranking{Tag: b.SplitParameter()}
			for _, row := range Must(s.Boards.WholeRanking(t.Context(), s.Operator, b.Ref(), ranking))(t).Rows {
				f[b.Slug+b.SplitParameter()+" "+row.Player.Name] = placingOf(b.Board, row.Position, row.Value, row.Tier)
			}
		}
	}
	for _, name := range []string{"Ana", "Bia", "Caio", "Duda", "Guest", "Newcomer"} {
		const ofMember = ` player_id IN (SELECT player_id FROM members WHERE name = $1)`
		f.setAmount("XP "+name, int64(s.Count(`SELECT COALESCE(MAX(xp), 0) FROM xp_totals WHERE`+ofMember, name)))
		f.setAmount("balance "+name, int64(s.Count(`SELECT COALESCE(MAX(balance), 0) FROM wallets WHERE currency <> 0 AND`+ofMember, name)))
	}
	return f
}

// after gives the figures as a preview says that they would be.
func (f figures) after(p preview.Preview) figures {
	f = maps.Clone(f)
	for _, all := range p.Boards {
		for _, m := range all.Rows {
			name := all.Before.Slug + all.Before.SplitParameter() + " " + m.Player.Name
			if f[name] = placingOf(all.After, m.After.Position, m.After.Value, m.After.Tier.Label); m.After.Position == 0 {
				delete(f, name)
			}
		}
	}
	for _, c := range p.Players {
		balance, _ := strconv.ParseInt(f["balance "+c.Player.Name], 10, 64)
		f.setAmount("XP "+c.Player.Name, int64(c.XPAfter))
		f.setAmount("balance "+c.Player.Name, balance+int64(c.Balance))
	}
	return f
}

func TestAPreviewSaysWhatThenHappens(t *testing.T) {
	t.Parallel()
	Each(t, checkPreviews)
}

func TestAPreviewOfLongWorkSaysWhatThenHappens(t *testing.T) {
	t.Parallel()
	s := OpenWith(t, db.Options{Location: dbtest.SQLite(t), ChunkRows: 8}, dbtest.NewClock())
	checkPreviews(t, s)
	s.RequireSound()
}

func TestAPreviewCountsHeadToHead(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	league := s.Board("club/league", standing.League, board.Settings{TieBreaks: []standing.TieBreak{standing.ByHeadToHead}})
	s.Record(league, "Bia 1, Ana 0")
	second := result.Decision{Result: s.Record(league, "Ana 2, Bia 0").ID}
	Equal(t, s.Table(league), "1 Ana 3, 2 Bia 3")
	for _, game := range []string{"Ana 1, Bia 0", "Ana 5, Caio 0"} {
		edit := func(ctx context.Context) error { return Err(s.Results.Edit(ctx, s.Operator, second, Game(game))) }
		said := readFigures(t, s).after(Must(s.Previews.Of(t.Context(), edit))(t))
		Check(t, edit(t.Context()))
		Equal(t, said, readFigures(t, s))
	}
	Equal(t, s.Table(league), "1 Bia 3, 2 Ana 3, 3 Caio 0")
}

func checkPreviews(t *testing.T, s *Site) {
	by := s.Operator
	ladder := s.Board("club/ladder", standing.Elo, board.Settings{Tiers: []board.Tier{{Label: "Top", Position: 1}}})
	arcade := s.Board("club/arcade", standing.Highscore, board.Settings{})
	Must(s.EconomyAdmin.Configure(t.Context(), by, "club", admin.Change{Enabled: new(true), AcceptBeta: true}))(t)
	Must(s.Boards.Update(t.Context(), by, ladder, func(d *board.Details) { d.SplitBy = "game" }))(t)
	Must(s.Boards.Derive(t.Context(), by, board.Ref{Community: "club", Board: "glicko"}, standing.Elo,
		board.Details{Name: "Glicko", Settings: board.Settings{Rating: rating.Settings{System: rating.Glicko2}}},
		board.Derivation{Boards: []string{"ladder"}}))(t)
	ana := s.Member("club", "Ana", community.Ordinary)
	for _, name := range []string{"Bia", "Caio", "Duda"} {
		s.Member("club", name, community.Ordinary)
	}
	var played []result.Decision
	for i, game := range []string{"Ana > Bia", "Caio > Ana", "Guest > Bia", "Bia > Caio", "Ana > Caio", "Ana > Bia", "Duda > Ana"} {
		s.Clock.Advance(time.Second)
		r := Must(s.Results.Report(t.Context(), by, ladder, Tagged(game, fmt.Sprint("game: ", i%2))))(t)
		played = append(played, result.Decision{Result: r.ID})
	}
	score := result.Decision{Result: s.Record(arcade, "Ana 5, Bia 7").ID}
	s.Record(arcade, "Guest 9")
	guest := s.Standings(arcade)[0].Player.ID
	importFile := func(file string) id.Import {
		return Must(s.Imports.Import(t.Context(), by, importer.Request{Board: ladder, File: strings.NewReader(file)}))(t).ID
	}
	games, holdings := importFile("date,winner,loser\n2020-01-01,Bia,Caio\n"), importFile("player,xp,balance\nCaio,900,40\n")

	for _, step := range []struct {
		name string
		run  preview.Operation
	}{
		{"cancel", func(ctx context.Context) error { return Err(s.Results.Cancel(ctx, by, played[0])) }},
		{"edit", func(ctx context.Context) error {
			return Err(s.Results.Edit(ctx, by, played[1], Game("Newcomer > Caio")))
		}},
		{"edit a score", func(ctx context.Context) error { return Err(s.Results.Edit(ctx, by, score, Game("Ana 15, Bia 7"))) }},
		{"merge", func(ctx context.Context) error {
			return Err(s.Merges.Guests(ctx, by, "club", lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Duda"}}))
		}},
		{"undo games", func(ctx context.Context) error { return Err(s.Imports.Undo(ctx, by, "club", games)) }},
		{"undo holdings", func(ctx context.Context) error { return Err(s.Imports.Undo(ctx, by, "club", holdings)) }},
		{"change the system", func(ctx context.Context) error { return Err(s.Boards.Adopt(ctx, by, ladder, "openskill")) }},
		{"hide some", func(ctx context.Context) error {
			return Err(s.Boards.Update(ctx, by, ladder, func(d *board.Details) { d.Settings.MinResults = 2 }))
		}},
		{"ban", func(ctx context.Context) error {
			return Err(s.Memberships.Ban(ctx, by, "club", ana.Player, membership.BanOptions{CancelResults: true}))
		}},
	} {
		const changes = `SELECT (SELECT CAST(SUM(version) AS BIGINT) FROM boards)
			+ (SELECT COUNT(*) FROM log) + (SELECT COUNT(*) FROM players)`
		before, stored := readFigures(t, s), s.Count(changes)
		p := Must(s.Previews.Of(t.Context(), step.run))(t)
		if p.Empty() || s.Count(changes) != stored || !maps.Equal(readFigures(t, s), before) {
			t.Errorf("%s: the preview is empty, or has stored something", step.name)
		}
		Check(t, step.run(t.Context()))
		said, happened := before.after(p), readFigures(t, s)
		if p.BalancesEstimated {
			isBalance := func(name, _ string) bool { return strings.HasPrefix(name, "balance") }
			maps.DeleteFunc(said, isBalance)
			maps.DeleteFunc(happened, isBalance)
		}
		Equal(t, map[string]figures{step.name: said}, map[string]figures{step.name: happened})
	}

	Refused(t, Err(s.Previews.Of(t.Context(), func(ctx context.Context) error {
		return Err(s.Results.Cancel(ctx, s.Player("Bia"), played[3]))
	})), "role_required")
	renamed := Must(s.Previews.Of(t.Context(), func(ctx context.Context) error {
		return Err(s.Boards.Update(ctx, by, ladder, func(d *board.Details) { d.Name = "Blitz" }))
	}))(t)
	Equal(t, renamed.Empty(), true)
}

func TestAPreviewCountsInvites(t *testing.T) {
	s := OpenWith(t, db.Options{Location: dbtest.SQLite(t), ChunkRows: 8}, dbtest.NewClock())
	ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
	for _, invite := range [][2]string{{"Caio", ""}, {"Ana", ""}, {"Bia", "Caio"}, {"Duda", "Caio"}, {"Newcomer", "Caio"}} {
		s.SignUp(invite[0], invite[1])
		s.Member("club", invite[0], community.Ordinary)
	}
	for _, game := range []string{"Ana > Bia", "Bia > Ana", "Ana > Duda", "Duda > Guest"} {
		s.Record(ladder, game)
	}
	guest := Must(s.Communities.Member(t.Context(), s.Operator, "club", community.Who{Name: "Guest"}))(t).ID
	for _, operation := range []preview.Operation{
		func(ctx context.Context) error {
			return Err(s.Merges.Guests(ctx, s.Operator, "club", lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Newcomer"}}))
		},
		func(ctx context.Context) error {
			return Err(s.Memberships.Ban(ctx, s.Operator, "club", s.Player("Ana").Player, membership.BanOptions{CancelResults: true}))
		},
	} {
		said := readFigures(t, s).after(Must(s.Previews.Of(t.Context(), operation))(t))
		Check(t, operation(t.Context()))
		Equal(t, said, readFigures(t, s))
	}
	Equal(t, s.XP("Caio"), leveling.Invite) // Duda's stands, and Bia's was taken back
}
