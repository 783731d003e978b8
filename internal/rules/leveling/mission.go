package leveling

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Performance is what one player did in one approved result.
type Performance struct {
	Finish
	Match           bool // false for a solo entry
	Sides, TeamSize int
	Mode            string
	// ClickedThrough marks a match in which the player did next to nothing. It pays, but pays no invite.
	ClickedThrough bool
	// DailyRun marks the table that was the player's run of the day.
	DailyRun bool
}

// A Mission pays Reward once in its day, when Goal performances have counted.
type Mission struct {
	Code   string // stored
	Goal   int
	Reward XP
	task   task
}

// A task is a kind of performance, and the words that ask for it.
type task struct {
	name   i18n.Message
	counts func(Performance) bool
	// event stands in for counts in a mission of Rewbs.
	event GameEvent
	// mode is that of the Casual table which it needs, if it needs one.
	mode string
}

func (t task) at(mode string) task {
	t.mode = mode
	return t
}

func inMatch(name i18n.Message, counts func(Performance) bool) task {
	return task{name: name, counts: func(f Performance) bool { return f.Match && counts(f) }}
}

var (
	play     = task{name: i18n.M("xp.mission.play"), counts: func(Performance) bool { return true }}
	win      = inMatch(i18n.M("xp.mission.win"), func(f Performance) bool { return f.Won })
	topThree = inMatch(i18n.M("xp.mission.top_three"), func(f Performance) bool { return f.Place <= 3 })
	monopoly = inMatch(i18n.M("xp.mission.monopoly"), func(f Performance) bool { return f.Monopolies > 0 })
	survive  = inMatch(i18n.M("xp.mission.survive"), Performance.survived)
	teamUp   = inMatch(i18n.M("xp.mission.team"), func(f Performance) bool { return f.TeamSize > 1 }).at("teams")
	crowd    = inMatch(i18n.M("xp.mission.crowd"), func(f Performance) bool { return f.Sides >= 4 })
	short    = inMatch(i18n.M("xp.mission.short"), func(f Performance) bool { return f.Mode == "short" }).at("short")
)

// A day takes one mission from each slot. The slots' lengths share no factor,
// so every combination comes up.
var slots = [3][]Mission{
	{
		{"play_1", 1, 20, play},
		{"play_3", 3, 40, play},
		{"play_2", 2, 30, play},
	},
	{
		{"win_1", 1, 40, win},
		{"win_2", 2, 60, win},
	},
	{
		{"top_three_2", 2, 30, topThree},
		{"monopoly_1", 1, 40, monopoly},
		{"team_1", 1, 40, teamUp},
		{"survive_3", 3, 40, survive},
		{"crowd_1", 1, 50, crowd},
		{"top_three_4", 4, 50, topThree},
		{"short_1", 1, 30, short},
	},
}

// Missions are everyone's on a day, counted from 1 January 1970 in UTC: one to
// play, one to win, and one other.
func Missions(day int) [3]Mission { return pick(slots, day) }

func pick(from [3][]Mission, day int) (missions [3]Mission) {
	for i, slot := range from {
		missions[i] = slot[uint(day)%uint(len(slot))]
	}
	return missions
}

// MissionByCode finds the mission that a stored line names.
func MissionByCode(code string) (Mission, bool) {
	for _, slot := range slices.Concat(slots[:], gameSlots[:]) {
		for _, mission := range slot {
			if mission.Code == code {
				return mission, true
			}
		}
	}
	return Mission{}, false
}

// Advance is how much nearer to its goal a performance brings the mission.
func (m Mission) Advance(performance Performance) int {
	if m.task.counts(performance) {
		return 1
	}
	return 0
}

// Name says what to do.
func (m Mission) Name() i18n.Message { return m.task.name.Count(m.Goal) }

// Event is what a mission of Rewbs counts. It is zero for one that counts matches.
func (m Mission) Event() GameEvent { return m.task.event }

// Mode is that of the Casual table which counts for the mission, or empty if any does.
func (m Mission) Mode() string { return m.task.mode }
