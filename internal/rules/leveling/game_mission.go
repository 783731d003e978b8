package leveling

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A GameEvent is something that a player did in Rewbs, which its own missions count.
type GameEvent int

// The events.
const (
	DuelFought GameEvent = iota + 1 // a staked one
	DuelWon
	StageWon // of the journey
	RunFinished
)

// A day takes one mission from each: for duels, for the journey and for the daily run.
var gameSlots = [3][]Mission{
	{
		{"duel_3", 3, 20, task{name: i18n.M("xp.mission.duel"), event: DuelFought}},
		{"duel_win_3", 3, 30, task{name: i18n.M("xp.mission.duel_win"), event: DuelWon}},
		{"duel_4", 4, 30, task{name: i18n.M("xp.mission.duel"), event: DuelFought}},
	},
	{
		{"journey_1", 1, 20, task{name: i18n.M("xp.mission.journey"), event: StageWon}},
		{"journey_2", 2, 30, task{name: i18n.M("xp.mission.journey"), event: StageWon}},
	},
	{
		{"daily_run_1", 1, 30, task{name: i18n.M("xp.mission.daily_run"), event: RunFinished}},
	},
}

// GameMissions are everyone's in Rewbs on a day, beside Missions.
func GameMissions(day int) [3]Mission { return pick(gameSlots, day) }

// CountEvents is how much nearer some events bring each of a day's GameMissions.
func CountEvents(day int, events ...GameEvent) (counted [3]int) {
	for i, mission := range GameMissions(day) {
		if slices.Contains(events, mission.task.event) {
			counted[i] = 1
		}
	}
	return counted
}
