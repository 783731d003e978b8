package xp

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
)

// An AwardBatch gathers the awards of one cause.
type AwardBatch struct {
	totals *Totals
	cause  Cause
	// recipients are in the order that they were added.
	recipients []*recipient
}

// A recipient is a player as awards name them. After a merge, two share one total.
type recipient struct {
	award Award
	total *total
	// milestones are those that the award passes for the first time, each of which gives a card.
	milestones []int
}

// NewBatch is LoadTotals for a single cause.
func NewBatch(tx *db.Tx, cause Cause, firstApproved time.Time, players []id.Player) (*AwardBatch, error) {
	totals, err := LoadTotals(tx, firstApproved, players)
	if err != nil {
		return nil, err
	}
	return totals.NewBatch(cause, players), nil
}

// include adds players whose totals are loaded.
func (batch *AwardBatch) include(players ...id.Player) {
	for _, player := range slices.Compact(slices.Sorted(slices.Values(players))) {
		if t := batch.totals.byNamed[player]; t != nil {
			award := Award{Cause: batch.cause, Player: player, At: batch.totals.tx.Now()}
			batch.recipients = append(batch.recipients, &recipient{award: award, total: t})
		}
	}
}

func (batch *AwardBatch) recipient(player id.Player) *recipient {
	if i := slices.IndexFunc(batch.recipients, func(to *recipient) bool { return to.award.Player == player }); i >= 0 {
		return batch.recipients[i]
	}
	return nil
}

// Pay pays each player for their performance, as far as the day's limit allows, and
// advances their missions.
func (batch *AwardBatch) Pay(players []id.Player, performances []leveling.Performance) {
	settings := batch.totals.settings
	for i, performance := range performances {
		to := batch.recipient(players[i])
		if to == nil {
			continue
		}
		var counted Tally
		switch {
		case performance.Match && to.total.today.Matches >= settings.MatchesPerDay:
			to.award.Limit = settings.MatchesPerDay
		case performance.Match:
			counted.Matches = 1
			if performance.ClickedThrough {
				counted.ClickedThrough = 1
			}
			for _, line := range leveling.Match(performance.Finish) {
				to.award.add(Line{Line: line})
			}
		case to.total.today.Entries >= leveling.EntriesPerDay:
			to.award.Limit = leveling.EntriesPerDay
		default:
			counted.Entries = 1
			to.award.add(Line{Line: leveling.Line{Reason: leveling.ReasonEntry, Amount: leveling.Entry}})
		}
		for n, mission := range leveling.Missions(batch.totals.day) {
			counted.Missions[n] = mission.Advance(performance)
		}
		if performance.DailyRun {
			counted.Game = leveling.CountEvents(batch.totals.day, leveling.RunFinished)
		}
		batch.count(to, counted)
	}
}

// Reverse takes back what awards paid for their result, and the room that they
// took in their day.
func (batch *AwardBatch) Reverse(awards []Award) {
	for _, award := range awards {
		if award.Day == 0 {
			continue // an inviter's, who had no seat
		}
		to := batch.recipient(award.Player)
		for _, line := range award.Lines {
			if line.ForResult() {
				line.Amount = -line.Amount
				to.award.add(line)
			}
		}
		to.award.Rewbs -= award.Rewbs
		batch.count(to, Tally{}.plus(award.Tally, -1))
	}
}

// count adds to a player's day. A mission is paid for as long as its count is at
// its goal, whichever results make it up.
func (batch *AwardBatch) count(to *recipient, counted Tally) {
	before := to.total.today
	to.total.today, to.award.Tally, to.award.Day = before.plus(counted, 1), counted, batch.totals.day
	to.total.RealMatches += counted.realMatches()
	were := before.missions(batch.totals.day)
	for n, mission := range to.total.today.missions(batch.totals.day) {
		if is := mission.Done(); is != were[n].Done() {
			to.award.add(Line{leveling.Line{Reason: leveling.ReasonMission, Amount: signed(mission.Reward, is)}, mission.Code})
		}
	}
}

func signed(amount leveling.XP, paid bool) leveling.XP {
	if paid {
		return amount
	}
	return -amount
}

// RealMatches gives, for each player whose count of real matches this cause has
// changed, whether they have one now.
func (batch *AwardBatch) RealMatches() map[id.Player]bool {
	changed := map[id.Player]bool{}
	for _, to := range batch.recipients {
		if to.award.Tally.realMatches() != 0 {
			changed[to.total.Player] = to.total.RealMatches > 0
		}
	}
	return changed
}

// PayInvite pays one side of an invite, or takes it back and says so. The player need
// not have sat in the result.
func (batch *AwardBatch) PayInvite(player id.Player, paid bool) error {
	if !paid {
		event := notification.Event{Kind: notification.InviteReversed}.Int("XP", int(leveling.Invite))
		if err := notification.Send(batch.totals.tx, event, 0, player); err != nil {
			return err
		}
	}
	return batch.Add(player, leveling.Line{Reason: leveling.ReasonInvite, Amount: signed(leveling.Invite, paid)})
}

// Add gives a player one line of XP, which counts toward no limit or mission.
func (batch *AwardBatch) Add(player id.Player, line leveling.Line) error {
	if batch.recipient(player) == nil {
		// Out of the order of locks, once in an invite's life. A deadlock is retried.
		if err := batch.totals.load(player); err != nil {
			return err
		}
		batch.include(player)
	}
	batch.recipient(player).award.add(Line{Line: line})
	return nil
}

// Store is Totals.Store for a batch from NewBatch. It gives the awards.
func (batch *AwardBatch) Store() ([]Award, error) {
	if err := batch.totals.Store(); err != nil {
		return nil, err
	}
	return batch.Awards(), nil
}

// Awards gives the awards, which are complete once they are stored.
func (batch *AwardBatch) Awards() (awards []Award) {
	for _, to := range batch.awarded() {
		awards = append(awards, to.award)
	}
	return awards
}

// awarded gives the recipients for whom there is something to store.
func (batch *AwardBatch) awarded() []*recipient {
	return slices.DeleteFunc(slices.Clone(batch.recipients), func(to *recipient) bool {
		return len(to.award.Lines) == 0 && to.award.Day == 0
	})
}
