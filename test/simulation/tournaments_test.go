package simulation

import (
	"context"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bracket"
	. "github.com/placar/placar/test/apptest"
)

var tournamentStages = [][]bracket.Stage{
	{{Format: bracket.SingleElimination, ThirdPlace: true}},
	{{Format: bracket.SingleElimination, FinalBestOf: 3}},
	{{Format: bracket.DoubleElimination}},
	{{Format: bracket.Swiss, Rounds: 2}},
	{{Format: bracket.RoundRobin, Groups: 2, Advance: 1}, {Format: bracket.SingleElimination}},
}

func (g *games) tournaments() (views []tournament.View) {
	for _, t := range Must(g.Tournaments.List(g.ctx, g.Operator, lan, pagination.Request{Limit: pagination.MaxLimit}))(g.t).Items {
		views = append(views, Must(g.Tournaments.GetByID(g.ctx, g.Operator, t.ID))(g.t))
	}
	return views
}

// recentTournament is one of the latest few.
func (g *games) recentTournament() (v tournament.View, found bool) {
	listed := Must(g.Tournaments.List(g.ctx, g.Operator, lan, pagination.Request{Limit: 3}))(g.t).Items
	if len(listed) == 0 {
		return v, false
	}
	return Must(g.Tournaments.GetByID(g.ctx, g.Operator, pick(g.world, listed).ID))(g.t), true
}

func (g *games) startTournament() {
	if g.Count(`SELECT COUNT(*) FROM tournaments WHERE status = 'running'`) >= 3 {
		return
	}
	g.cups++
	n := tournament.NewTournament{Slug: fmt.Sprint("cup", g.cups), Board: "cups", Status: tournament.Running}
	n.Name, n.Stages, n.Prizes = "Cup", pick(g.world, tournamentStages), []tournament.Prize{{Place: 1, Amount: 100}, {Place: 2, Amount: 31}}
	names := slices.Concat(g.members, g.guestNames)
	for _, i := range g.Perm(len(names))[:4+g.IntN(3)] {
		n.Entrants = append(n.Entrants, tournament.Entry{Who: community.Who{Name: names[i]}})
	}
	try(g, func(ctx context.Context) (tournament.View, error) {
		return g.Tournaments.Create(ctx, g.Operator, lan, n)
	})
}

func (g *games) reportFixture() {
	v, found := g.recentTournament()
	if !found || len(v.Ready()) == 0 {
		return
	}
	f, by, r := pick(g.world, v.Ready()), g.Operator, tournament.Report{WinningSide: 1 + g.IntN(2)}
	if g.oneIn(10) {
		r = tournament.Report{Forfeited: []bool{g.oneIn(2), true}}
	} else if g.oneIn(10) {
		by = g.anyMember()
	}
	g.onFixture(g.Tournaments.Report, by, v, f.ID, r)
}

func (g *games) onFixture(do func(context.Context, actor.Actor, tournament.Ref, id.Fixture, tournament.Report) (result.Receipt, error),
	by actor.Actor, v tournament.View, f id.Fixture, r tournament.Report,
) {
	try(g, func(ctx context.Context) (result.Receipt, error) { return do(ctx, by, v.Ref(), f, r) })
}

func (g *games) anyLater() fixture.Later {
	return pick(g.world, []fixture.Later{"", fixture.Reopen, fixture.Keep})
}

func (g *games) correctFixture() {
	v, _ := g.recentTournament()
	played := where(v.Fixtures, func(f tournament.Fixture) bool { return len(f.Games) > 0 })
	if len(played) == 0 {
		return
	}
	f, r := pick(g.world, played), tournament.Report{WinningSide: 1 + g.IntN(2), Later: g.anyLater()}
	if g.oneIn(3) {
		g.onFixture(g.Tournaments.Undo, g.Operator, v, f.ID, r)
	} else {
		g.onFixture(g.Tournaments.Correct, g.Operator, v, f.ID, r)
	}
}

func (g *games) withdraw() {
	v, found := g.recentTournament()
	if !found {
		return
	}
	e := pick(g.world, v.Entrants)
	change := tournament.EntrantChange{Withdrawn: new(!e.Withdrawn()), Later: g.anyLater()}
	try(g, func(ctx context.Context) (tournament.View, error) {
		return g.Tournaments.ChangeEntrant(ctx, g.Operator, v.Ref(), e.ID, change)
	})
}

// checkPrizes requires that what has been paid, less what has been taken back, is just what today's placings win.
func (g *games) checkPrizes() {
	won := 0
	for _, v := range g.tournaments() {
		for _, award := range v.Awards {
			won += int(award.Amount)
		}
		g.counts["checks of a tournament that is "+string(v.Status)]++
	}
	agree(g.world, "prizes", g.Count(`SELECT CAST(COALESCE(SUM(CASE reason WHEN 'prize' THEN amount ELSE -amount END), 0) AS BIGINT)
		FROM transfers WHERE reason LIKE 'prize%'`), won)
}
