package xp

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// Unrewarded is what the levels of imported XP did not give, since they were
// rewarded where they were earned.
type Unrewarded struct {
	Cards int          `json:"cards,omitempty"`
	Rewbs money.Amount `json:"rewbs,omitempty"`
	// Peak is the level up to which cards had dropped before.
	Peak int `json:"peak"`
}

// Import gives a player, who is no regular, XP that was earned elsewhere.
func Import(tx *db.Tx, occasion string, player id.Player, amount leveling.XP) error {
	batch, to, err := openImported(tx, Cause{Occasion: occasion}, player, amount)
	if err != nil {
		return err
	}
	t := to.total
	to.award.Unrewarded = t.skipLevelRewards(t.XP, t.XP+amount)
	if _, err := batch.Store(); err != nil {
		return err
	}
	if err := wallet.Withhold(tx, t.Player, to.award.Unrewarded.Rewbs); err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.XPImported}.Int("XP", int(amount)), 0, t.Player)
}

// skipLevelRewards counts the levels between two amounts of XP as rewarded.
func (t *total) skipLevelRewards(from, to leveling.XP) Unrewarded {
	before, after := leveling.Level(from), leveling.Level(to)
	waived := Unrewarded{
		Cards: len(leveling.Milestones(t.PeakLevel, after)), Rewbs: wallet.Prizes(before, after), Peak: t.PeakLevel,
	}
	t.PeakLevel = max(t.PeakLevel, after)
	return waived
}

// UndoImport takes back the XP that an occasion gave a player, and lets its levels be earned.
func UndoImport(tx *db.Tx, occasion string, player id.Player) error {
	a, err := db.One(tx, (*Award).fields, `
		SELECT `+awardColumns+` FROM xp_awards
		WHERE result_id = 0 AND revision = 0 AND reversal = FALSE AND occasion = $1 AND player_id = $2`, occasion, player)
	if err != nil {
		return db.Missing(err, nil)
	}
	batch, to, err := openImported(tx, Cause{Occasion: occasion, Reversal: true}, a.Player, -a.Amount)
	if err != nil {
		return err
	}
	to.total.PeakLevel = max(a.Unrewarded.Peak, leveling.Level(to.total.XP-a.Amount))
	if _, err := batch.Store(); err != nil {
		return err
	}
	if err := wallet.Withhold(tx, to.total.Player, -a.Unrewarded.Rewbs); err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.XPImportUndone}.Int("XP", int(a.Amount)), 0, to.total.Player)
}

func openImported(tx *db.Tx, cause Cause, player id.Player, amount leveling.XP) (*AwardBatch, *recipient, error) {
	batch, err := NewBatch(tx, cause, tx.Now(), []id.Player{player})
	if err != nil {
		return nil, nil, err
	}
	err = batch.Add(player, leveling.Line{Reason: leveling.ReasonImported, Amount: amount})
	return batch, batch.recipient(player), err
}
