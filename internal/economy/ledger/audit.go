package ledger

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// Sums is what the transfers of each currency add up to in each account.
type Sums map[id.Community]map[Account]money.Amount

// Audit walks the ledger, and reports each balance that is not the sum of its
// lines and each time that spending went below zero. Since every transfer takes
// from one account what it gives another, the sums then total zero.
func Audit(tx *db.Tx, report func(currency id.Community, player id.Player, finding i18n.Message)) (Sums, error) {
	type row struct {
		Transfer
		currency id.Community
	}
	type finding struct {
		currency id.Community
		account  Account
		message  i18n.Message
	}
	var findings []finding
	sums, days := Sums{}, flows{}
	err := db.Each(tx, func(r *row) []any { return append(r.fields(), &r.ID, &r.currency) }, func(r row) {
		if sums[r.currency] == nil {
			sums[r.currency] = map[Account]money.Amount{}
		}
		days.add(r.currency, r.Transfer)
		sum := sums[r.currency]
		sum[r.Source] -= r.Amount
		sum[r.Destination] += r.Amount
		if r.Source > 0 && sum[r.Source] < 0 && !r.Reason.overdraws() {
			findings = append(findings, finding{r.currency, r.Source, i18n.M("audit.overspent").Int("Transfer", int(r.ID))})
		}
	}, `SELECT `+columns+`, id, currency FROM transfers ORDER BY id`)
	for _, f := range findings {
		report(f.currency, id.Player(f.account), f.message)
	}
	if err != nil {
		return nil, err
	}
	if err := auditWallets(tx, sums, report); err != nil {
		return nil, err
	}
	return sums, days.audit(tx, report)
}

func auditWallets(tx *db.Tx, sums Sums, report func(id.Community, id.Player, i18n.Message)) error {
	type wallet struct {
		currency id.Community
		account  Account
		balance  money.Amount
	}
	stored := Sums{}
	err := db.Each(tx, func(w *wallet) []any { return []any{&w.currency, &w.account, &w.balance} }, func(w wallet) {
		if stored[w.currency] == nil {
			stored[w.currency] = map[Account]money.Amount{}
		}
		stored[w.currency][w.account] = w.balance
	}, `SELECT currency, player_id, balance FROM wallets`)
	for _, currency := range keys(stored, sums) {
		for _, account := range keys(stored[currency], sums[currency]) {
			if got, want := stored[currency][account], sums[currency][account]; account > 0 && got != want {
				report(currency, id.Player(account), i18n.M("audit.balance").Int("Stored", int(got)).Int("Summed", int(want)))
			}
		}
	}
	return err
}

func keys[K ~int64, V any](a, b map[K]V) []K {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}
