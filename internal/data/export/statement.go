package export

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/tabular"
)

type line struct {
	id, undoes      int64
	at              time.Time
	reason, note    string
	amount, balance int64
	cause           string
}

func (l *line) fields() []any {
	return []any{&l.id, db.Null(&l.undoes), &l.at, &l.reason, &l.note, &l.cause, &l.amount, &l.balance}
}

// result is the one that a line paid for, or took back, if any.
func (l line) result() (result id.Result) {
	if kind, numbers, _ := strings.Cut(l.cause, ":"); kind == string(ledger.Payout) || kind == string(ledger.Reversal) {
		_, _ = fmt.Sscanf(numbers, "%d", &result)
	}
	return result
}

// Statement writes every line of a wallet, the oldest first; see currency.WalletOwner.
func (s *Service) Statement(ctx context.Context, by actor.Actor,
	slug string, who community.Who, f tabular.Format, out io.Writer) error {
	return s.read(ctx, func(tx *db.Tx) error {
		a, holder, err := currency.AuthorizeWallet(tx, by, slug, who)
		if err != nil {
			return err
		}
		fields := []Field[line]{
			number("id", func(l line) int64 { return l.id }),
			date(a.Zone(), func(l line) time.Time { return l.at }),
			textField("reason", func(l line) string { return l.reason }),
			number("amount", func(l line) int64 { return l.amount }),
			number("balance", func(l line) int64 { return l.balance }),
			optional("result", line.result),
			optional("undoes", func(l line) int64 { return l.undoes }),
			textField("note", func(l line) string { return l.note }),
		}
		const columns = `SELECT id, undoes, at, reason, note, cause, `
		return write(out, f, "statement", fields, func(visit func(line)) error {
			return db.Each(tx, (*line).fields, visit,
				columns+`amount, destination_after FROM transfers WHERE currency = $1 AND destination = $2 AND destination > 0 UNION ALL `+
					columns+`-amount, source_after FROM transfers WHERE currency = $1 AND source = $2 AND source > 0 ORDER BY 1`,
				a.ID, holder.ID)
		})
	})
}
