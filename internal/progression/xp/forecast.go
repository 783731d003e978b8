package xp

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/leveling"
)

// A Reversal works out what reversing many awards would take, and only reads.
type Reversal struct {
	days map[playerDay]reversedDay
}

type reversedDay struct {
	tally Tally
	xp    leveling.XP
}

// Add counts an award that stands, for the player who holds it now.
func (r *Reversal) Add(holder id.Player, a Award) {
	if r.days == nil {
		r.days = map[playerDay]reversedDay{}
	}
	key := playerDay{holder, a.Day}
	r.days[key] = reversedDay{r.days[key].tally.plus(a.Tally, 1), r.days[key].xp + a.Sum(Line.ForResult)}
}

// Log adds what each player would lose, the missions that no longer hold included.
func (r *Reversal) Log(tx *db.Tx, log *effect.Log) error {
	for key, reversed := range r.days {
		log.XP[key.player] -= reversed.xp
		db.Lookup(tx, (*dayRow).fields, func(stored dayRow) {
			log.XP[key.player] += stored.tally.plus(reversed.tally, -1).rewards(key.day) - stored.tally.rewards(key.day)
		}, `SELECT day, tally FROM xp_days WHERE player_id = $1 AND day = $2`, key.player, key.day)
	}
	return tx.Flush()
}

// ForecastMerge adds to a log what merging some players into another would do: their XP moves, and
// missions count as if one player had played it all.
func ForecastMerge(tx *db.Tx, merged []id.Player, into id.Player, log *effect.Log) error {
	stored, err := xptotal.XP(tx, merged)
	if err != nil {
		return err
	}
	for who, amount := range stored {
		log.XP[who], log.XP[into] = log.XP[who]-amount, log.XP[into]+amount
	}
	together := map[int]Tally{}
	err = db.Each(tx, (*dayRow).fields, func(r dayRow) {
		together[r.day] = together[r.day].plus(r.tally, 1)
		log.XP[into] -= r.tally.rewards(r.day)
	}, `SELECT day, tally FROM xp_days WHERE player_id = ANY($1)`, db.List(append(slices.Clip(merged), into)))
	for day, tally := range together {
		log.XP[into] += tally.rewards(day)
	}
	return err
}

// LeftWithoutRealMatch lists those whose every real match would be reversed.
func (r *Reversal) LeftWithoutRealMatch(tx *db.Tx) (players []id.Player, err error) {
	lost := map[id.Player]int{}
	for key, reversed := range r.days {
		lost[key.player] += reversed.tally.realMatches()
	}
	err = db.Each(tx, (*xptotal.Total).Fields, func(t xptotal.Total) {
		if t.RealMatches > 0 && t.RealMatches <= lost[t.Player] {
			players = append(players, t.Player)
		}
	}, `SELECT `+xptotal.Columns+` FROM xp_totals WHERE player_id = ANY($1)`, db.List(slices.Collect(maps.Keys(lost))))
	return players, err
}
