package shop

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/cosmetic"
	"github.com/placar/placar/internal/rules/money"
)

// Audit checks that each community holds in escrow exactly its leading bids, and
// that each member looks as what they wear.
func Audit(tx *db.Tx, sums ledger.Sums, report func(id.Community, id.Player, i18n.Message)) error {
	type row struct {
		community id.Community
		leading   money.Amount
	}
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.community, &r.leading} }, `
		SELECT community_id, (SELECT CAST(COALESCE(SUM(bid), 0) AS BIGINT) FROM auctions a
		WHERE a.community_id = e.community_id AND status = 'open')
		FROM economies e ORDER BY community_id`)
	for _, r := range rows {
		if held := sums[r.community][ledger.Escrow]; held != r.leading {
			report(r.community, 0, i18n.M("audit.escrow").Int("Held", int(held)).Int("Leading", int(r.leading)))
		}
	}
	if err != nil {
		return err
	}
	return auditLooks(tx, report)
}

func auditLooks(tx *db.Tx, report func(id.Community, id.Player, i18n.Message)) error {
	type row struct {
		community id.Community
		player    id.Player
		cosmetic.Look
	}
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.community, &r.player, &r.Emoji, &r.Color} }, `
		SELECT community_id, player_id, emoji, color FROM looks
		UNION SELECT community_id, player_id, '', '' FROM items i
		WHERE NOT EXISTS (SELECT 1 FROM looks l WHERE l.community_id = i.community_id AND l.player_id = i.player_id)`)
	for _, r := range rows {
		items, err := itemsOf(tx, r.community, r.player)
		if err != nil {
			return err
		}
		if lookOf(items) != r.Look {
			report(r.community, r.player, i18n.M("audit.look"))
		}
	}
	return err
}
