package billing

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// Audit ties every credit of bought rewbs to one payment and its buyer, and
// reports each payment that has credited other than its bundle and its refunds call for.
func Audit(tx *db.Tx, report func(i18n.Message)) error {
	type credit struct {
		note string
		to   id.Player
	}
	type row struct {
		credit
		amount money.Amount
	}
	posted := map[credit]money.Amount{}
	err := db.Each(tx, func(r *row) []any {
		return []any{&r.note, &r.to, &r.amount}
	}, func(r row) { posted[r.credit] += r.amount }, `
		SELECT t.note, COALESCE(p.merged_into, p.id), CASE WHEN t.destination > 0 THEN t.amount ELSE -t.amount END
		FROM transfers t JOIN players p ON p.id = CASE WHEN t.destination > 0 THEN t.destination ELSE t.source END
		WHERE t.reason IN ($1, $2)`, ledger.Bought, ledger.Repaid)
	if err != nil {
		return err
	}
	all, err := orders(tx, `WHERE EXISTS (SELECT 1 FROM payments WHERE order_id = o.id) ORDER BY o.id`)
	if err != nil {
		return err
	}
	for _, o := range all {
		for _, p := range o.Payments {
			c, owed := credit{noteOf(o.Provider, p.External), o.Player}, o.Bundle.owed(p.Returned)
			if posted[c] != owed.Rewbs || p.Rewbs != owed.Rewbs || p.Packs != owed.Packs {
				report(i18n.M("audit.payment").With("Payment", c.note).Int("Owed", int(owed.Rewbs)).Int("Posted", int(posted[c])))
			}
			delete(posted, c)
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(posted), func(a, b credit) int { return cmp.Compare(a.note, b.note) }) {
		report(i18n.M("audit.credit_unpaid").With("Payment", c.note).Int("Posted", int(posted[c])))
	}
	return nil
}
