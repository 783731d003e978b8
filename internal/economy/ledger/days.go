package ledger

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// A Flow is what one reason added to a community's wallets in one day, less what it took from them.
type Flow struct {
	flowKey
	Amount money.Amount
}

type flowKey struct {
	currency id.Community
	// Day is as DayOf gives it.
	Day    int
	Reason Reason
}

const flowColumns = `currency, day, reason, amount`

func (f *Flow) fields() []any { return []any{&f.currency, &f.Day, &f.Reason, &f.Amount} }

// DayOf counts UTC days from 1970.
func DayOf(at time.Time) int { return int(at.Unix() / (24 * 60 * 60)) }

// flows sums transfers by day.
type flows map[flowKey]money.Amount

// add leaves out rewbs, which have no page of health, and which every player's transfers would wait for.
func (f flows) add(currency id.Community, t Transfer) {
	key := flowKey{currency, DayOf(t.At), t.Reason}
	switch {
	case currency == 0 || (t.Source > 0) == (t.Destination > 0):
	case t.Destination > 0:
		f[key] += t.Amount
	default:
		f[key] -= t.Amount
	}
}

func addToDays(tx *db.Tx, postings []*Posting) error {
	sums := flows{}
	for _, p := range postings {
		sums.add(p.currency, p.Transfer)
	}
	// In one order, so that two servers' batches cannot wait for each other.
	keys := slices.SortedFunc(maps.Keys(sums), func(a, b flowKey) int {
		return cmp.Or(cmp.Compare(a.currency, b.currency), cmp.Compare(a.Reason, b.Reason))
	})
	return db.Insert(tx, `ledger_days (`+flowColumns+`)`, keys, func(key *flowKey) []any { return (&Flow{*key, sums[*key]}).fields() },
		`ON CONFLICT (currency, day, reason) DO UPDATE SET amount = ledger_days.amount + excluded.amount`)
}

// Flows reads all of a community's, the earliest first. They are a few for each day, however many the transfers are.
func (b Book) Flows() ([]Flow, error) {
	return db.All(b.Tx, (*Flow).fields, `SELECT `+flowColumns+` FROM ledger_days WHERE currency = $1 ORDER BY day`, b.Currency)
}

// audit takes the stored flows from the summed ones, and reports each that leaves a difference.
func (f flows) audit(tx *db.Tx, report func(id.Community, id.Player, i18n.Message)) error {
	err := db.Each(tx, (*Flow).fields, func(stored Flow) { f[stored.flowKey] -= stored.Amount }, `SELECT `+flowColumns+` FROM ledger_days`)
	if err != nil {
		return err
	}
	for key, difference := range f {
		if difference != 0 {
			day := time.Unix(0, 0).UTC().AddDate(0, 0, key.Day).Format(time.DateOnly)
			report(key.currency, 0, i18n.M("audit.ledger_day").With("Day", day).Int("Difference", int(difference)))
		}
	}
	return nil
}
