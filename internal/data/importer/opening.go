package importer

import (
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

type kind string

const (
	xpKind      kind = "xp"
	balanceKind kind = "balance"
)

// An opening is the XP or the balance that a player starts with. A community
// gives each player one of each kind, which is why a file again adds nothing.
type opening struct {
	kind     kind
	player   id.Player
	amount   int64
	transfer int64
	resets   int
}

const openingColumns = `kind, player_id, amount, transfer_id, resets`

func (o *opening) fields() []any {
	return []any{&o.kind, &o.player, &o.amount, db.Null(&o.transfer), &o.resets}
}

func whoIs(h sheet.Holder) community.Who {
	if h.DiscordID != "" {
		return community.Who{DiscordID: h.DiscordID, Username: h.Name}
	}
	return community.Who{Name: h.Name}
}

// addOpenings leaves out amounts of zero, which would only make members of strangers.
func (o *Outcome) addOpenings(tx *db.Tx, a community.Access, k kind, rows []sheet.Holding) (openings []opening, err error) {
	opened := map[id.Player]bool{}
	err = db.Each(tx, func(p *id.Player) []any { return []any{p} }, func(p id.Player) { opened[p] = true }, `
		SELECT (SELECT COALESCE(merged_into, id) FROM players WHERE id = o.player_id)
		FROM imports i JOIN openings o ON o.import_id = i.id WHERE i.community_id = $1 AND o.kind = $2`, a.ID, k)
	if err != nil {
		return nil, err
	}
	earlier := map[id.Player]sheet.Holding{}
	for _, row := range rows {
		if row.Amount == 0 {
			continue
		}
		m, err := a.FindOrAdd(tx, whoIs(row.Holder))
		switch first, again := earlier[m.ID]; {
		case err != nil:
		case m.Regular:
			err = apperr.Invalid("regular_holds_nothing").With("Name", m.Name)
		case again && first.Amount != row.Amount:
			err = apperr.Invalid("import_player_twice").With("Name", m.Name).With("Line", strconv.Itoa(first.Line))
		case again, opened[m.ID]:
			o.Repeated++
		default:
			earlier[m.ID], openings = row, append(openings, opening{kind: k, player: m.ID, amount: row.Amount})
		}
		if err := o.skip(row.Line, err); err != nil {
			return nil, err
		}
	}
	return openings, nil
}

func (i Import) cause() string { return ledger.Cause("import", int64(i.ID)) }

func (i Import) open(tx *db.Tx, a community.Access, openings []opening) error {
	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	for n := range openings {
		o := &openings[n]
		var err error
		if o.kind == xpKind {
			err = xp.Import(tx, i.cause(), o.player, leveling.XP(o.amount))
		} else if o.resets, err = resetsOf(book, o.player); err == nil {
			o.transfer, err = postAndNotify(book, o.player, notification.BalanceImported, ledger.Transfer{
				Source: ledger.Mint, Destination: ledger.Wallet(o.player), Amount: money.Amount(o.amount),
				Reason: ledger.Opening, Cause: ledger.Cause(i.cause(), int64(o.player)),
			})
		}
		if err != nil {
			return err
		}
	}
	return db.Insert(tx, `openings (`+openingColumns+`, import_id)`, openings, func(o *opening) []any {
		return append(o.fields(), i.ID)
	}, "")
}

func postAndNotify(book ledger.Book, holder id.Player, kind notification.Kind, t ledger.Transfer) (int64, error) {
	transfer, err := book.Post(t)
	if err != nil {
		return 0, err
	}
	event := notification.Event{Kind: kind, Community: book.Currency}.Int("Amount", int(t.Amount))
	return transfer, notification.Send(book.Tx, event, book.By.Player, holder)
}

func resetsOf(book ledger.Book, player id.Player) (resets int, err error) {
	_, err = book.Tx.Row(`SELECT resets FROM wallets WHERE currency = $1 AND player_id = $2`, book.Currency, player).Find(&resets)
	return resets, err
}

// close takes back balances as a reversal takes back a payout: into debt if need
// be, from whoever has the wallet now, and not from one that was reset since.
func (i Import) close(tx *db.Tx, a community.Access) error {
	type row struct {
		opening
		currentPlayer id.Player
	}
	balances, err := db.All(tx, func(r *row) []any { return append(r.fields(), &r.currentPlayer) }, `
		SELECT `+openingColumns+`, (SELECT COALESCE(merged_into, id) FROM players WHERE id = player_id)
		FROM openings WHERE import_id = $1 AND kind = $2 ORDER BY player_id`, i.ID, balanceKind)
	if err != nil {
		return err
	}
	if err := xp.UndoImport(tx, i.cause()); err != nil {
		return err
	}
	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	for _, o := range balances {
		resets, err := resetsOf(book, o.player)
		if err != nil {
			return err
		}
		if resets == o.resets {
			_, err = postAndNotify(book, o.currentPlayer, notification.BalanceImportUndone, ledger.Transfer{
				Source: ledger.Wallet(o.currentPlayer), Destination: ledger.Mint, Amount: money.Amount(o.amount),
				Reason: ledger.Reversal, Undoes: o.transfer, Cause: ledger.Cause("un"+i.cause(), int64(o.player)),
			})
			if err != nil {
				return err
			}
		}
	}
	return tx.Exec(`DELETE FROM openings WHERE import_id = $1`, i.ID)
}
