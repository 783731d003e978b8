package xp

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A Prize is what a change of level paid in Rewbs. It is zero if the level did not change.
type Prize struct {
	// Level is the new one.
	Level int `json:"level"`
	// Rewbs are below zero for levels that were lost.
	Rewbs money.Amount `json:"rewbs"`
	Packs int          `json:"packs,omitempty"`
}

// Message describes the prize as a sentence.
func (p Prize) Message() i18n.Message {
	sentence := i18n.M("progress.prize")
	switch {
	case p.Rewbs < 0:
		sentence = i18n.M("progress.prize_lost")
	case p.Packs > 0:
		sentence = i18n.M("progress.prize_packs").Count(p.Packs)
	}
	return sentence.Int("Level", p.Level).Int("Rewbs", int(max(p.Rewbs, -p.Rewbs)))
}

// announcePrize puts the prize of any change of level into the recipient's award, and tells them.
// Imported levels pay none.
func (to *recipient) announcePrize(outbox *notification.Outbox) {
	before, after := leveling.Level(to.award.Before), leveling.Level(to.award.After())
	if before == after || to.award.Sum(For(leveling.ReasonImported)) != 0 {
		return
	}
	to.award.Prize = Prize{after, wallet.Prizes(before, after), bew.MilestonePacks * len(to.award.Cards)}
	event := notification.Event{Kind: notification.LevelChanged, Result: to.award.Result}
	to.notify(outbox, event.Nest("Prize", to.award.Prize.Message()))
}

// payRewbs moves the prizes of duels and of levels, once the totals are stored.
func payRewbs(tx *db.Tx, recipients []*recipient) error {
	var changedLevel []id.Player
	for _, to := range recipients {
		if err := to.payDuelPrize(tx); err != nil {
			return err
		}
		if leveling.Level(to.award.Before) != leveling.Level(to.award.After()) {
			changedLevel = append(changedLevel, to.total.Player)
		}
	}
	return wallet.SettleLevel(tx, changedLevel...)
}
