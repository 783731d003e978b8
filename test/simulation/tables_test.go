package simulation

import (
	"context"
	"errors"
	"slices"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/casualgame"
	. "github.com/placar/placar/test/apptest"
)

// A tableModel is the one Casual table that is open. The model does not play it: it
// takes the places at the end, and requires that they pay once.
type tableModel struct {
	seated []*person
	// view is the table as one of them last saw it.
	view casual.View
	// shopped holds the rounds in which each of them has changed their team.
	shopped [2]map[int]bool
}

func (w *world) playTable() {
	switch {
	case w.seated == nil:
		w.openTable()
	case !w.view.Deadline.IsZero() && w.oneIn(30):
		w.wait(w.view.Deadline.Sub(w.Clock.Now()))
	default:
		w.move()
	}
}

func (w *world) openTable() {
	host, friend := w.twoMembers()
	opened, ok := call(w, nil, func(ctx context.Context) (casual.View, error) {
		return w.Tables.Open(ctx, w.actors[host], casual.Options{Mode: casualgame.Short, Seats: 4})
	})
	if !ok {
		return
	}
	w.seated, w.shopped = []*person{host}, [2]map[int]bool{{}, {}}
	if w.oneIn(2) && took(w, nil, func(ctx context.Context) (casual.View, error) {
		return w.Tables.Join(ctx, w.actors[friend], opened.Code, 0)
	}) {
		w.seated = append(w.seated, friend)
	}
	w.view = Must(w.Tables.Start(w.ctx, w.actors[host], opened.Code))(w.t)
}

// move is made by the first whom the table waits for, and brings them back if they were away.
func (w *world) move() {
	for i, p := range w.seated {
		by, code := w.actors[p], w.view.Code
		if w.view.Seats[i].Away && !w.view.Seats[i].Eliminated {
			w.see(call(w, nil, func(ctx context.Context) (casual.View, error) { return w.Tables.Join(ctx, by, code, 0) }))
			return
		}
		if !w.view.Seats[i].Deciding {
			continue
		}
		if w.view.Hand == nil || w.view.Hand.Seat != i+1 {
			w.view = w.At(by, code)
		}
		move := w.view.Hand.Advice()
		if len(w.view.Hand.Team) > 0 && w.oneIn(3) {
			move = casualgame.Move{Version: move.Version, Action: casualgame.Ready}
		}
		after, moved := call(w, nil, func(ctx context.Context) (casual.View, error) { return w.Tables.Move(ctx, by, code, i+1, move) })
		if moved && slices.Contains([]casualgame.Action{casualgame.Buy, casualgame.Sell, casualgame.Merge}, move.Action) {
			w.shopped[i][w.view.Round] = true
		}
		w.see(after, moved)
		return
	}
	w.seated = nil // whoever is left in it is a regular
}

func (w *world) watchTable() {
	if w.seated == nil {
		return
	}
	v, err := w.Tables.Get(w.ctx, w.actors[w.seated[0]], w.view.Code)
	if errors.Is(err, casual.ErrUnknown) { // cleared away
		w.seated = nil
		return
	}
	w.see(Must(v, err)(w.t), true)
}

func (w *world) see(v casual.View, seen bool) {
	if !seen {
		return
	}
	if w.view = v; v.Phase != casual.Over {
		return
	}
	if v.Result != 0 {
		g := gameOfTable(v)
		for i := range w.seated {
			if !v.Seats[i].Away {
				g.sides[i].players, g.sides[i].clickedThrough = w.seated[i:i+1], len(w.shopped[i]) < 2
			}
		}
		w.settleTable(v, g)
		w.counts["tables played out"]++
	}
	w.seated = nil
}

// gameOfTable has the places of a table that is over, and no players yet.
func gameOfTable(v casual.View) *game {
	g := &game{short: true}
	for _, seat := range v.Seats {
		g.sides = append(g.sides, side{score: -seat.Place, monopolies: seat.Monopolies, eliminated: seat.Eliminated})
	}
	return g
}

func (w *world) settleTable(v casual.View, g *game) {
	w.results[g], w.games = v.Result, append(w.games, g)
	w.approve(g, Must(w.Results.Get(w.ctx, w.Operator, v.Result))(w.t).ApprovedAt)
}
