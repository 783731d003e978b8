package collection

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// Audit checks that every bew is spelled right and has a living owner, that every
// team holds only what its owner has, and that the cards in hands are those drawn.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	drawn, err := readHand(tx, `SELECT card, COUNT(*) FROM draws GROUP BY card`)
	if err != nil {
		return err
	}
	held, err := readHand(tx, `SELECT card, CAST(SUM(copies) AS BIGINT) FROM hands GROUP BY card`)
	if err != nil {
		return err
	}
	for _, card := range battle.Cards() {
		if drawn[card] != held[card] {
			report(0, i18n.M("audit.cards").Nest("Card", card.Name()).Int("Drawn", drawn[card]).Int("Held", held[card]))
		}
	}
	type row struct {
		spelling string
		owner    id.Player
		owned    bool
	}
	var strays []row
	err = db.Each(tx, func(r *row) []any { return []any{&r.spelling, &r.owner, &r.owned} }, func(r row) {
		if _, err := bew.Parse(r.spelling); err != nil || !r.owned {
			strays = append(strays, r)
		}
	}, `SELECT b.id, p.id, p.nickname IS NOT NULL AND NOT p.regular AND EXISTS (SELECT 1 FROM collectors WHERE player_id = p.id)
		FROM bews b JOIN players p ON p.id = b.owner_id`)
	for _, r := range strays {
		report(r.owner, i18n.M("audit.bew").With("ID", r.spelling))
	}
	if err != nil || len(strays) > 0 {
		return err // a team with one of them could not be read
	}
	return auditTeams(tx, report)
}

func auditTeams(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	owners, err := db.Column[id.Player](tx, `SELECT DISTINCT owner_id FROM bews ORDER BY 1`)
	for _, owner := range owners {
		team, err := TeamOf(tx, owner)
		if err == nil && len(team.Bews) > 0 {
			err = CheckTeam(tx, owner, team)
		}
		if refusal, ok := apperr.From(err); ok {
			report(owner, i18n.M("audit.team").Nest("Reason", refusal.Message))
		} else if err != nil {
			return err
		}
	}
	return err
}
