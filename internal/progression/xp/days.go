package xp

import (
	"context"
	"fmt"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
)

type dayRow struct {
	day   int
	tally Tally
}

func (r *dayRow) fields() []any { return []any{&r.day, db.JSON(&r.tally)} }

// mergeDays adds another player's days to the recipient's, pays or takes back the missions
// that come out differently for one player who played it all, and stores the total.
func (to *recipient) mergeDays(tx *db.Tx, from id.Player) error {
	moved := importedSums{days: map[int]daySums{}}
	err := db.Each(tx, (*dayRow).fields, func(r dayRow) {
		moved.days[r.day] = daySums{r.tally, r.tally.rewards(r.day)}
	}, `DELETE FROM xp_days WHERE player_id = $1 RETURNING day, tally`, from)
	if err != nil {
		return err
	}
	awards, err := moved.addDays(tx, to.award)
	if err != nil {
		return err
	}
	t, before := to.total, to.total.XP
	for i := range awards {
		awards[i].Before, t.XP = t.XP, t.XP+awards[i].Amount
	}
	if err := db.Insert(tx, `xp_awards (`+awardColumns+`)`, awards, (*Award).fields, ""); err != nil {
		return err
	}
	outbox := notification.NewOutbox(tx)
	to.passMilestones()
	if err := giveCards(tx, outbox, to); err != nil {
		return err
	}
	if t.XP != before {
		to.notify(outbox, notification.Event{Kind: notification.MissionsRecounted, Detail: fmt.Sprintf("%+d", t.XP-before)})
	}
	if err := outbox.Send(); err != nil {
		return err
	}
	return xptotal.Store(tx, t.Total)
}

// mergeCause is the cause of the awards that correct missions after a player is merged into another.
func mergeCause(from id.Player) Cause { return Cause{Occasion: fmt.Sprint("missions:", from)} }

// CombineMergedDays joins the days that earlier versions kept apart after a merge.
func CombineMergedDays(ctx context.Context, d *db.DB) error {
	type merge struct{ from, into id.Player }
	merges, err := db.Read(ctx, d, func(tx *db.Tx) ([]merge, error) {
		return db.All(tx, func(m *merge) []any { return []any{&m.from, &m.into} }, `
			SELECT id, merged_into FROM players p
			WHERE merged_into IS NOT NULL AND EXISTS (SELECT 1 FROM xp_days WHERE player_id = p.id)`)
	})
	if err != nil {
		return err
	}
	for _, m := range merges {
		err := db.Do(ctx, d, func(tx *db.Tx) error {
			batch, err := NewBatch(tx, mergeCause(m.from), tx.Now(), []id.Player{m.into})
			if err != nil {
				return err
			}
			if err := batch.recipient(m.into).mergeDays(tx, m.from); err != nil {
				return err
			}
			return wallet.SettleLevel(tx, m.into)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
