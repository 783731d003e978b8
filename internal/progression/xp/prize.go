package xp

import (
	"errors"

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

// Message words the prize as a sentence.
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
// Imported levels pay none, and nothing is said of Rewbs while the game is off.
func (to *recipient) announcePrize(tx *db.Tx) error {
	before, after := leveling.Level(to.award.Before), leveling.Level(to.award.After())
	if before == after || to.award.Sum(For(leveling.ReasonImported)) != 0 {
		return nil
	}
	switch err := wallet.RequireOn(tx); {
	case errors.Is(err, wallet.ErrOff):
		return nil
	case err != nil:
		return err
	}
	to.award.Prize = Prize{after, wallet.Prizes(before, after), bew.MilestonePacks * len(to.award.Cards)}
	event := notification.Event{Kind: notification.LevelChanged, Result: to.award.Result}
	return notification.Send(tx, event.Nest("Prize", to.award.Prize.Message()), 0, to.total.Player)
}
