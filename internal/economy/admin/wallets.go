package admin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
)

// WalletsTask tells, halves or resets all the wallets of a community.
var WalletsTask = task.NewKind[allWallets]("economy.wallets")

type allWallets struct {
	// Notice says what is done, too. It goes to those whom that concerns, with the detail.
	Notice notification.Kind
	Detail string
	// Cause is that of the transfers, if there are any.
	Cause string
	After id.Player
}

// rowsPerWallet counts its transfer and its notice, with their indexes.
const rowsPerWallet = 8

func (t *allWallets) Step(tx *db.Tx, a community.Access) (bool, error) {
	book, limit := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}, max(1, tx.ChunkRows()/rowsPerWallet)
	holdings, err := book.Holdings(t.After, limit)
	if err != nil || len(holdings) == 0 {
		return true, err
	}
	t.After = holdings[len(holdings)-1].Player
	return len(holdings) < limit, t.apply(book, holdings)
}

func (t *allWallets) apply(book ledger.Book, holdings []ledger.Holding) error {
	var told []id.Player
	for _, h := range holdings {
		if h.Balance > 0 || h.Balance < 0 && t.Notice == notification.BalanceReset {
			told = append(told, h.Player)
		}
	}
	event := notification.Event{Kind: t.Notice, Community: book.Currency, Detail: t.Detail}
	if err := notification.Send(book.Tx, event, book.By.Player, told...); err != nil {
		return err
	}
	switch t.Notice {
	case notification.BalanceHalved:
		return book.Halve(holdings, t.Cause)
	case notification.BalanceReset:
		return book.Reset(holdings, t.Cause, t.Detail)
	default:
		return nil
	}
}
