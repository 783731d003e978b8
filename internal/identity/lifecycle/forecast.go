package lifecycle

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
)

// Forecast gives the XP and the balances that the survivors would get.
func (t *mergeGuests) Forecast(tx *db.Tx, a community.Access, log *effect.Log) error {
	for into, guests := range result.NewMerges(t.Pairs...).Selves() {
		if err := xp.ForecastMerge(tx, guests, into, log); err != nil {
			return err
		}
		for _, guest := range guests {
			balance, err := ledger.Book{Tx: tx, Currency: a.ID}.Balance(guest)
			if err != nil {
				return err
			}
			log.Balances[guest], log.Balances[into] = log.Balances[guest]-balance, log.Balances[into]+balance
		}
	}
	return nil
}
