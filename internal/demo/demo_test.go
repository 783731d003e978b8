package demo_test

import (
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestTheDemoHasSomeOfEverything(t *testing.T) {
	ctx, operator := t.Context(), actor.CommandLine()
	site := Must(demo.Open(ctx, dbtest.SQLite(t)))(t)
	defer site.Close()
	Check(t, site.Jobs.RunDue(ctx))

	shown := map[standing.Type]bool{}
	for _, slug := range []string{"tabletop", "resenha"} {
		for _, b := range Must(site.Boards.List(ctx, actor.Actor{}, slug))(t) {
			shown[b.Type] = true
			if top := Must(site.Boards.Standings(ctx, actor.Actor{}, b.Ref(), board.Query{}))(t); top.Total < 3 {
				t.Errorf("%s has %d standings", b.Slug, top.Total)
			}
		}
		for _, status := range []result.Status{result.Pending, result.Cancelled} {
			if found := Must(site.Results.List(ctx, operator, slug, result.Filter{Status: status}))(t); len(found.Items) == 0 {
				t.Errorf("%s has no %s result", slug, status)
			}
		}
	}
	if len(shown) != len(standing.Types()) {
		t.Errorf("the types of board are only %v", shown)
	}
	if arena := Must(site.Duels.Standings(ctx, pagination.Request{}))(t); arena.Total < 2 {
		t.Errorf("the Arena has %d standings", arena.Total)
	}
	Equal(t, Must(site.Boards.Standings(ctx, actor.Actor{}, casual.Board(), board.Query{}))(t).Total, 5)
	if listed := Must(site.Market.Browse(ctx, market.Filter{}))(t); len(listed.Items) == 0 {
		t.Error("the market is empty")
	}
	Equal(t, Must(site.Billing.Orders(ctx, operator, pagination.Request{}))(t).Items[0].Status, billing.Active)
	Equal(t, Must(site.Imports.List(ctx, operator, "tabletop", pagination.Request{}))(t).Items[0].Results, 24)
	Equal(t, Must(site.Keys.List(ctx, operator, "tabletop"))(t)[0].Grant.Suspended(), true)
	Equal(t, len(Must(site.Tournaments.List(ctx, operator, "tabletop", pagination.Request{}))(t).Items), 5)
	games := Must(site.Matches.Overview(ctx, operator, "tabletop"))(t)
	Equal(t, []int{len(games.Queues), len(games.Matches), len(games.Nights)}, []int{2, 2, 2})
	if report := Must(site.Audit.Run(ctx, operator))(t); report.Problems > 0 {
		t.Errorf("the audit found %v", report.Findings)
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		Check(b, Must(demo.Open(b.Context(), dbtest.SQLite(b)))(b).Close())
	}
}
