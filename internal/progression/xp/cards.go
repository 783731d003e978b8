package xp

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/propertycard"
)

// passMilestones notes the milestones that the recipient's total has now passed for the first time.
func (to *recipient) passMilestones() {
	level := leveling.Level(to.total.XP)
	to.milestones = leveling.Milestones(to.total.PeakLevel, level)
	to.total.PeakLevel = max(to.total.PeakLevel, level)
}

type cardRow struct {
	owner             id.Player
	number, milestone int
}

// giveCards gives each recipient a card for each of their milestones.
func giveCards(tx *db.Tx, outbox *notification.Outbox, recipients ...*recipient) error {
	var owners []id.Player
	for _, to := range recipients {
		if len(to.milestones) > 0 {
			owners = append(owners, to.total.Player)
		}
	}
	if len(owners) == 0 {
		return nil
	}
	owned := map[id.Player][]int{}
	err := db.Each(tx, func(c *cardRow) []any { return []any{&c.owner, &c.number} },
		func(c cardRow) { owned[c.owner] = append(owned[c.owner], c.number) },
		`SELECT player_id, deed FROM cards WHERE player_id = ANY($1)`, db.List(owners))
	if err != nil {
		return err
	}
	var given []cardRow
	for _, to := range recipients {
		for _, milestone := range to.milestones {
			owner := to.total.Player
			number := propertycard.Drop(owned[owner], tx.Roll()).Number
			owned[owner], to.award.Cards = append(owned[owner], number), append(to.award.Cards, number)
			given = append(given, cardRow{owner, number, milestone})
			to.notify(outbox, notification.Event{Kind: notification.CardDropped, Detail: strconv.Itoa(milestone)})
		}
	}
	return db.Insert(tx, `cards (player_id, deed, milestone, at)`, given, func(c *cardRow) []any {
		return []any{c.owner, c.number, c.milestone, tx.Now()}
	}, "")
}
