// Package effect collects what an operation does to players' XP and balances, while it is tried for a preview.
package effect

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A Log holds each player's change. Outside a preview there is none.
type Log struct {
	XP map[id.Player]leveling.XP
	// Balances are in the community's own currency.
	Balances map[id.Player]money.Amount
	// Forecasts stand in for the tasks that the operation started.
	Forecasts []Forecast
}

// A Forecast adds to a log what some long work would do. It only reads, and sees nothing of the operation.
type Forecast func(*db.Tx, *Log) error

// Start gives a transaction an empty log.
func Start(tx *db.Tx) *Log {
	log := &Log{XP: map[id.Player]leveling.XP{}, Balances: map[id.Player]money.Amount{}}
	db.Attach(tx, log)
	return log
}

// Of gives a transaction's log, or nil.
func Of(tx *db.Tx) *Log { return db.Attached[Log](tx) }

// Players lists, once each, those whose XP or balance has changed.
func (l *Log) Players() []id.Player {
	players := slices.AppendSeq(slices.Collect(maps.Keys(l.XP)), maps.Keys(l.Balances))
	slices.Sort(players)
	return slices.DeleteFunc(slices.Compact(players), func(who id.Player) bool { return l.XP[who] == 0 && l.Balances[who] == 0 })
}
