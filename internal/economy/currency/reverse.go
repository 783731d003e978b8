package currency

import (
	"slices"

	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
)

// Reverse takes back exactly what a game's payouts in effect paid, into debt if
// need be, and sets their status in g.Earlier.
func Reverse(tx *db.Tx, g Game) error {
	if !slices.ContainsFunc(g.Earlier, func(p Payout) bool { return p.Status == InEffect }) {
		return nil
	}
	if err := player.Lock(tx, g.Players); err != nil {
		return err
	}
	if err := g.deleteMeetings(tx); err != nil {
		return err
	}
	for i := range g.Earlier {
		if p := &g.Earlier[i]; p.Status == InEffect {
			if err := g.reverse(tx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g Game) reverse(tx *db.Tx, p *Payout) error {
	waived, err := g.waives(tx, *p)
	if err != nil {
		return err
	}
	p.Status = Waived
	if !waived {
		p.Status = TakenBack
		reversal := g.posting(tx, *p, ledger.Transfer{Amount: -p.Total(), Reason: ledger.Reversal, Undoes: p.Transfer})
		if err := ledger.PostAll(tx, reversal); err != nil {
			return err
		}
	}
	if err := addToDays(tx, map[memberDay]money.Amount{p.memberDay(): -p.Total()}); err != nil {
		return err
	}
	return tx.Exec(`UPDATE payouts SET fate = $4 WHERE result_id = $1 AND revision = $2 AND player_id = $3`,
		p.Result, p.Revision, p.Player, p.Status)
}

// waives reports whether the wallet has been reset since a payout, which is then not taken back.
func (g Game) waives(tx *db.Tx, p Payout) (bool, error) {
	var resets int
	_, err := tx.Row(`SELECT resets FROM wallets WHERE currency = $1 AND player_id = $2`, g.Access.ID, p.Player).Find(&resets)
	return resets > p.Resets, err
}

// ForecastReverse adds to a log what Reverse would take.
func ForecastReverse(tx *db.Tx, g Game, log *effect.Log) error {
	for _, p := range g.Earlier {
		waived, err := g.waives(tx, p)
		if err != nil {
			return err
		}
		if p.Status == InEffect && !waived {
			log.Balances[p.CurrentPlayer] -= p.Total()
		}
	}
	return nil
}
