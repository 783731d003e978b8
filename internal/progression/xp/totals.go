package xp

import (
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/site/settings"
)

// Totals are the XP of some players, loaded once for any number of causes and stored together.
// They take a few rows for each player, however long their history.
type Totals struct {
	tx       *db.Tx
	day      int
	settings settings.Settings
	// byNamed leads from any id that a player has had to the one total, which is in byHolder.
	byNamed, byHolder map[id.Player]*total
	batches           []*AwardBatch
}

type total struct {
	xptotal.Total
	// today is the tally of the day that the totals were loaded for.
	today Tally
}

// LoadTotals locks players and reads their XP. Limits and missions are those of the day on
// which the results were first approved. Regulars are left out.
func LoadTotals(tx *db.Tx, firstApproved time.Time, players []id.Player) (t *Totals, err error) {
	t = &Totals{tx: tx, day: dayOf(firstApproved), byNamed: map[id.Player]*total{}, byHolder: map[id.Player]*total{}}
	if t.settings, err = settings.Load(tx); err != nil {
		return nil, err
	}
	return t, t.load(players...)
}

func (t *Totals) load(players ...id.Player) error {
	if err := player.Lock(t.tx, players); err != nil {
		return err
	}
	type row struct {
		named id.Player
		total
	}
	return db.Each(t.tx, func(r *row) []any { return append(r.Fields(), &r.named, db.JSON(&r.today)) }, func(r row) {
		if t.byHolder[r.Player] == nil {
			t.byHolder[r.Player] = &r.total
		}
		t.byNamed[r.named] = t.byHolder[r.Player]
	}, `
		SELECT holder.id, COALESCE(t.xp, 0), COALESCE(t.peak_level, 1), COALESCE(t.real_matches, 0), holder.nickname IS NOT NULL,
			named.id, d.tally
		FROM players named
		JOIN players holder ON holder.id = COALESCE(named.merged_into, named.id)
		LEFT JOIN xp_totals t ON t.player_id = holder.id
		LEFT JOIN xp_days d ON d.player_id = holder.id AND d.day = $2
		WHERE named.id = ANY($1) AND NOT named.regular`, db.List(players), t.day)
}

// NewBatch starts the awards of the next cause, for some of the players.
func (t *Totals) NewBatch(cause Cause, players []id.Player) *AwardBatch {
	batch := &AwardBatch{totals: t, cause: cause}
	batch.include(players...)
	t.batches = append(t.batches, batch)
	return batch
}

// Store adds the awards of every batch to the totals, in order, gives the cards and prizes that are due, and stores it all.
func (t *Totals) Store() error {
	var awarded []*recipient
	for _, batch := range t.batches {
		awarded = append(awarded, batch.awarded()...)
	}
	for _, to := range awarded {
		to.award.Before = to.total.XP
		to.total.XP += to.award.Amount
		to.passMilestones()
	}
	outbox := notification.NewOutbox(t.tx)
	if err := giveCards(t.tx, outbox, awarded...); err != nil {
		return err
	}
	if !t.settings.RewbsOff {
		for _, to := range awarded {
			to.announcePrize(outbox)
		}
	}
	if err := outbox.Send(); err != nil {
		return err
	}
	if err := t.storeRows(awarded); err != nil {
		return err
	}
	return payRewbs(t.tx, awarded)
}

func (t *Totals) storeRows(awarded []*recipient) error {
	awards := make([]Award, len(awarded))
	totals, days := map[id.Player]xptotal.Total{}, map[id.Player]Tally{}
	for i, to := range awarded {
		awards[i], totals[to.total.Player] = to.award, to.total.Total
		if to.award.Tally != (Tally{}) {
			days[to.total.Player] = to.total.today
		}
	}
	if err := db.Insert(t.tx, `xp_awards (`+awardColumns+`)`, awards, (*Award).fields, ""); err != nil {
		return err
	}
	if err := xptotal.Store(t.tx, slices.Collect(maps.Values(totals))...); err != nil {
		return err
	}
	return db.Insert(t.tx, `xp_days (player_id, day, tally)`, slices.Sorted(maps.Keys(days)), func(player *id.Player) []any {
		return []any{*player, t.day, db.JSON(new(days[*player]))}
	}, replaceDay)
}

var replaceDay = db.Replacing("player_id, day", "tally")

// notify tells the recipient something, unless they are a guest and so have no inbox.
func (to *recipient) notify(outbox *notification.Outbox, event notification.Event) {
	if to.total.Ranked {
		outbox.Add(event, 0, to.total.Player)
	}
}
