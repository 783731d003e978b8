package xp

import (
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/propertycard"
	"github.com/placar/placar/internal/site/settings"
)

// An AwardBatch gathers the awards of one cause, and stores them together. It reads
// a few rows for each player, however long their history.
type AwardBatch struct {
	tx     *db.Tx
	cause  Cause
	day    int
	totals map[id.Player]*total
	// recipients are in the order that they were added.
	recipients []*recipient
}

// A recipient is a player as awards name them. After a merge, two share one total.
type recipient struct {
	award Award
	total *total
}

type total struct {
	xptotal.Total
	// today is the tally of the batch's day.
	today Tally
}

// NewBatch locks players for a cause. Limits and missions are those of the day on
// which its result was first approved. Regulars are left out.
func NewBatch(tx *db.Tx, cause Cause, firstApproved time.Time, players []id.Player) (*AwardBatch, error) {
	batch := &AwardBatch{tx: tx, cause: cause, day: dayOf(firstApproved), totals: map[id.Player]*total{}}
	return batch, batch.include(players...)
}

func (batch *AwardBatch) include(players ...id.Player) error {
	if err := player.Lock(batch.tx, players); err != nil {
		return err
	}
	type row struct {
		named id.Player
		total
	}
	return db.Each(batch.tx, func(r *row) []any { return append(r.Fields(), &r.named, db.JSON(&r.today)) }, func(r row) {
		if batch.totals[r.Player] == nil {
			batch.totals[r.Player] = &r.total
		}
		award := Award{Cause: batch.cause, Player: r.named, At: batch.tx.Now()}
		batch.recipients = append(batch.recipients, &recipient{award, batch.totals[r.Player]})
	}, `
		SELECT holder.id, COALESCE(t.XP, 0), COALESCE(t.peak_level, 1), COALESCE(t.real_matches, 0), holder.nickname IS NOT NULL,
		named.id, d.tally
		FROM players named
		JOIN players holder ON holder.id = COALESCE(named.merged_into, named.id)
		LEFT JOIN xp_totals t ON t.player_id = holder.id
		LEFT JOIN xp_days d ON d.player_id = holder.id AND d.day = $2
		WHERE named.id = ANY($1) AND NOT named.regular ORDER BY named.id`, db.List(players), batch.day)
}

func (batch *AwardBatch) recipient(player id.Player) *recipient {
	if i := slices.IndexFunc(batch.recipients, func(to *recipient) bool { return to.award.Player == player }); i >= 0 {
		return batch.recipients[i]
	}
	return nil
}

// Pay pays each player for their performance, as far as the day's limit allows, and
// advances their missions.
func (batch *AwardBatch) Pay(players []id.Player, performances []leveling.Performance) error {
	settings, err := settings.Load(batch.tx)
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
		for n, mission := range leveling.Missions(batch.day) {
			counted.Missions[n] = mission.Advance(performance)
		}
		batch.count(to, counted)
	}
	return err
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
	to.total.today, to.award.Tally, to.award.Day = before.plus(counted, 1), counted, batch.day
	to.total.RealMatches += counted.realMatches()
	for n, mission := range leveling.Missions(batch.day) {
		was, is := before.Missions[n] >= mission.Goal, to.total.today.Missions[n] >= mission.Goal
		if was != is {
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
		if err := notification.Send(batch.tx, event, 0, player); err != nil {
			return err
		}
	}
	return batch.Add(player, leveling.Line{Reason: leveling.ReasonInvite, Amount: signed(leveling.Invite, paid)})
}

// Add gives a player one line of XP, which counts toward no limit or mission.
func (batch *AwardBatch) Add(player id.Player, line leveling.Line) error {
	if batch.recipient(player) == nil {
		// Out of the order of locks, once in an invite's life. A deadlock is retried.
		if err := batch.include(player); err != nil {
			return err
		}
	}
	batch.recipient(player).award.add(Line{Line: line})
	return nil
}

// Store drops the cards that are due, and stores everything.
func (batch *AwardBatch) Store() (awards []Award, err error) {
	var totals []xptotal.Total
	var counted []total
	for _, to := range batch.recipients {
		if len(to.award.Lines) == 0 && to.award.Day == 0 {
			continue
		}
		to.award.Before = to.total.XP
		to.total.XP += to.award.Amount
		if to.award.Cards, err = to.total.giveCards(batch.tx); err != nil {
			return nil, err
		}
		if err := to.announcePrize(batch.tx); err != nil {
			return nil, err
		}
		awards = append(awards, to.award)
		totals = append(slices.DeleteFunc(totals, func(t xptotal.Total) bool { return t.Player == to.total.Player }), to.total.Total)
		if to.award.Tally != (Tally{}) {
			counted = append(counted, *to.total)
		}
	}
	if err := db.Insert(batch.tx, `xp_awards (`+awardColumns+`)`, awards, (*Award).fields, ""); err != nil {
		return awards, err
	}
	if err := xptotal.Store(batch.tx, totals...); err != nil {
		return awards, err
	}
	if err := db.Insert(batch.tx, `xp_days (player_id, day, tally)`, counted, func(t *total) []any {
		return []any{t.Player, batch.day, db.JSON(&t.today)}
	}, replaceDay); err != nil {
		return awards, err
	}
	return awards, batch.payRewbs()
}

var replaceDay = db.Replacing("player_id, day", "tally")

// giveCards gives a card for each milestone that the total passes for the first time.
func (t *total) giveCards(tx *db.Tx) (dropped []int, err error) {
	milestones := leveling.Milestones(t.PeakLevel, leveling.Level(t.XP))
	t.PeakLevel = max(t.PeakLevel, leveling.Level(t.XP))
	for _, milestone := range milestones {
		owned, err := db.Column[int](tx, `SELECT deed FROM cards WHERE player_id = $1`, t.Player)
		if err != nil {
			return nil, err
		}
		card := propertycard.Drop(owned, tx.Roll()).Number
		err = tx.Exec(`INSERT INTO cards (player_id, deed, milestone, at) VALUES ($1, $2, $3, $4)`,
			t.Player, card, milestone, tx.Now())
		if err != nil {
			return nil, err
		}
		if err := notification.Send(tx,
			notification.Event{Kind: notification.CardDropped, Detail: strconv.Itoa(milestone)}, 0, t.Player); err != nil {
			return nil, err
		}
		dropped = append(dropped, card)
	}
	return dropped, nil
}
