// Package xp keeps each player's XP, daily missions and property cards.
// They change only through an AwardBatch.
package xp

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A Cause is a settlement, its reversal, or an occasion that is no result.
type Cause struct {
	Result   id.Result
	Revision int
	Reversal bool
	// Occasion stands in for the rest, and is unique: "merge:12".
	Occasion string
}

// An Award is what one cause did for one player. It never changes.
type Award struct {
	Cause
	Player id.Player
	At     time.Time
	// Amount is the sum of the lines.
	Amount leveling.XP
	Detail
}

// Detail is the part of an award that is stored as JSON.
type Detail struct {
	// Before is the player's total just before.
	Before leveling.XP `json:"before"`
	Lines  []Line      `json:"lines,omitempty"`
	// Limit, unless zero, is the day's limit because of which the result paid nothing.
	Limit int `json:"limit,omitempty"`
	// Cards holds the numbers of the property cards that were given.
	Cards []int `json:"cards,omitempty"`
	// Rewbs are a duel's prize, or below zero its reversal.
	Rewbs      money.Amount `json:"rewbs,omitempty"`
	Unrewarded Unrewarded   `json:"unrewarded,omitzero"`
	Prize      Prize        `json:"prize,omitzero"`
	// Day and Tally say what was counted, for a reversal to take off.
	Day   int   `json:"day,omitempty"`
	Tally Tally `json:"tally,omitzero"`
}

// A Line is one item of an award, negative in a reversal.
type Line struct {
	leveling.Line
	// Mission is the code of the mission that pays.
	Mission string `json:"mission,omitempty"`
}

// Name describes what the line is for.
func (l Line) Name() i18n.Message {
	if mission, ok := leveling.MissionByCode(l.Mission); ok {
		return i18n.M("progress.mission_line").Nest("Mission", mission.Name())
	}
	return l.Reason.Name()
}

// ForResult reports whether the line is paid for the result itself, and not for
// a mission or an invite.
func (l Line) ForResult() bool {
	return l.Reason != leveling.ReasonMission && l.Reason != leveling.ReasonInvite
}

// For picks the lines with a reason, for Sum.
func For(reason leveling.Reason) func(Line) bool {
	return func(l Line) bool { return l.Reason == reason }
}

// After is the player's total just after.
func (a Award) After() leveling.XP { return a.Before + a.Amount }

// Sum adds up the lines that keep accepts.
func (a Award) Sum(keep func(Line) bool) (sum leveling.XP) {
	for _, line := range a.Lines {
		if keep(line) {
			sum += line.Amount
		}
	}
	return sum
}

func (a *Award) add(line Line) {
	a.Lines, a.Amount = append(a.Lines, line), a.Amount+line.Amount
}

const awardColumns = `result_id, revision, reversal, occasion, player_id, at, amount, detail`

func (a *Award) fields() []any {
	return []any{&a.Result, &a.Revision, &a.Reversal, &a.Occasion, &a.Player, &a.At, &a.Amount, db.JSON(&a.Detail)}
}

// A heldAward is an award with the player who has it now, after any merge.
type heldAward struct {
	Award
	holder id.Player
}

const heldAwardColumns = awardColumns + `, (SELECT COALESCE(merged_into, id) FROM players WHERE id = player_id)`

func (a *heldAward) fields() []any { return append(a.Award.fields(), &a.holder) }

// EachAward visits the awards of results, each result's in the order they were made.
func EachAward(tx *db.Tx, results []id.Result, visit func(Award)) error {
	return db.Each(tx, (*Award).fields, visit, `
		SELECT `+awardColumns+` FROM xp_awards WHERE result_id = ANY($1) ORDER BY result_id, revision, reversal, player_id`,
		db.List(results))
}

// A Tally is what counts toward a day's limits and missions.
type Tally struct {
	// Matches and Entries count only those that paid.
	Matches int `json:"matches,omitempty"`
	Entries int `json:"entries,omitempty"`
	// ClickedThrough counts those of the Matches that are no real matches.
	ClickedThrough int `json:"clicked_through,omitempty"`
	// Duels counts the staked ones, and Challenges those of them that are real matches.
	Duels      int `json:"duels,omitempty"`
	Challenges int `json:"challenges,omitempty"`
	// Missions is in the order of the day's missions.
	Missions [3]int `json:"missions,omitzero"`
	// Game is the same for the missions of Rewbs.
	Game [3]int `json:"game,omitzero"`
}

// realMatches counts what would pay an invite.
func (t Tally) realMatches() int { return t.Matches - t.ClickedThrough + t.Challenges }

// rewards is the XP of the missions that a day's tally has completed.
func (t Tally) rewards(day int) (sum leveling.XP) {
	for _, mission := range t.missions(day) {
		if mission.Done() {
			sum += mission.Reward
		}
	}
	return sum
}

// missions gives a day's three for matches, and then its three for Rewbs.
func (t Tally) missions(day int) (all [6]Mission) {
	ofMatches, ofGame := leveling.Missions(day), leveling.GameMissions(day)
	for n := range ofMatches {
		all[n] = Mission{ofMatches[n], min(t.Missions[n], ofMatches[n].Goal)}
		all[len(ofMatches)+n] = Mission{ofGame[n], min(t.Game[n], ofGame[n].Goal)}
	}
	return all
}

func (t Tally) plus(other Tally, sign int) Tally {
	t.Duels += sign * other.Duels
	t.Challenges += sign * other.Challenges
	t.Matches += sign * other.Matches
	t.ClickedThrough += sign * other.ClickedThrough
	t.Entries += sign * other.Entries
	for i := range t.Missions {
		t.Missions[i] += sign * other.Missions[i]
		t.Game[i] += sign * other.Game[i]
	}
	return t
}

const day = 24 * time.Hour

// dayOf numbers a UTC day as leveling.Missions does.
func dayOf(t time.Time) int { return int(t.Unix() / int64(day.Seconds())) }
