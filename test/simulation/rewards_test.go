package simulation

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

// rewards is what the model knows of a person's journey, album and daily runs.
type rewards struct {
	stagesWon int
	// stageWins counts each day's wins, of any stage.
	stageWins map[int]int
	everOwned []bew.ID
	pagesPaid []string
	runDays   []int
}

// journeyXP is that of the days' missions, which ask for one win and for two in turn.
func (r *rewards) journeyXP() (total int) {
	for day, wins := range r.stageWins {
		if wins > day%2 {
			total += []int{20, 30}[day%2]
		}
	}
	return total
}

// fightStage tries the next stage, one that was won before, or one that is still locked.
func (w *world) fightStage() {
	p := pick(w, w.members)
	stage := min(max(1, p.stagesWon+pick(w, []int{-1, 0, 1, 1, 1, 2})), journeystage.Count)
	fought, ok := call(w, refusals{"stage_locked": stage > p.stagesWon+1}, func(ctx context.Context) (duel.Duel, error) {
		return w.Journeys.Fight(ctx, w.actors[p], journeystage.Number(stage), nil)
	})
	if !ok || fought.Sides[0].Stars == 0 {
		return
	}
	if stage > p.stagesWon {
		prize := 30 + 10*((stage-1)/6)
		if stage%6 == 0 {
			prize *= 3
		}
		p.stagesWon, p.rewbs = stage, p.rewbs+prize
		w.counts["stages won for the first time"]++
	}
	if p.stageWins == nil {
		p.stageWins = map[int]int{}
	}
	p.stageWins[dayOf(w.Clock.Now())]++
	p.peakLevel = max(p.peakLevel, w.level(p))
}

func (w *world) takeAlbumPrizes() {
	p := pick(w, w.members)
	var distinct []bew.ID
	for _, which := range p.everOwned {
		if !slices.Contains(distinct, which) {
			distinct = append(distinct, which)
		}
	}
	due := where(bew.Album(distinct), func(page bew.AlbumPage) bool { return page.Complete() && !slices.Contains(p.pagesPaid, page.Code) })
	if !took(w, refusals{"album_no_prize": len(due) == 0}, func(ctx context.Context) (money.Amount, error) {
		return w.Collections.TakeAlbumPrizes(ctx, w.actors[p])
	}) {
		return
	}
	for _, page := range due {
		p.pagesPaid, p.rewbs = append(p.pagesPaid, page.Code), p.rewbs+30*len(page.Entries)
		w.counts["album pages paid"]++
	}
}

// playDailyRun plays a whole run, or finds the one that is over. A cancelled run is not played again.
func (w *world) playDailyRun() {
	p, today := pick(w, w.members), dayOf(w.Clock.Now())
	v, ok := call(w, nil, func(ctx context.Context) (casual.View, error) {
		return w.Tables.Play(ctx, w.actors[p], casual.Options{Mode: casualgame.Daily})
	})
	if !ok {
		return
	}
	played := slices.Contains(p.runDays, today)
	if agree(w, "whether the day's run is over", v.Phase == casual.Over, played); played {
		return
	}
	for v.Phase != casual.Over {
		code, move := v.Code, v.Hand.Advice()
		if len(v.Hand.Team) > 0 {
			move = casualgame.Move{Version: move.Version, Action: casualgame.Ready}
		}
		call(w, nil, func(ctx context.Context) (casual.View, error) { return w.Tables.Move(ctx, w.actors[p], code, 1, move) })
		v = Must(w.Tables.Get(w.ctx, w.actors[p], code))(w.t)
	}
	g := gameOfTable(v)
	g.dailyRun, g.sides[0].players, g.sides[0].clickedThrough = true, []*person{p}, true
	w.settleTable(v, g)
	p.runDays = append(p.runDays, today)
	w.counts["daily runs"]++
}
