package importer

import (
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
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

func (p *plan) addHoldings(tx *db.Tx) (err error) {
	if p.XP, err = p.addOpenings(tx, xpKind, p.file.XP); err != nil {
		return err
	}
	if p.Balances, err = p.addOpenings(tx, balanceKind, p.file.Balances); err != nil || p.Balances == 0 {
		return err
	}
	e, err := currency.Load(tx, p.access.Community)
	if e.LaunchedAt.IsZero() {
		p.Warnings = append(p.Warnings, i18n.M("import.not_launched"))
	}
	return err
}

// addOpenings leaves out amounts of zero, which would only make members of strangers.
func (p *plan) addOpenings(tx *db.Tx, k kind, rows []sheet.Holding) (count int, err error) {
	opened := map[id.Player]bool{}
	err = db.Each(tx, db.Single, func(p id.Player) { opened[p] = true }, `
		SELECT (SELECT COALESCE(merged_into, id) FROM players WHERE id = o.player_id)
		FROM imports i JOIN openings o ON o.import_id = i.id WHERE i.community_id = $1 AND o.kind = $2 AND `+visible, p.access.ID, k)
	if err != nil {
		return 0, err
	}
	earlier := map[id.Player]sheet.Holding{}
	for _, row := range rows {
		if row.Amount == 0 {
			continue
		}
		m, err := p.roster.find(tx, whoIs(row.Holder))
		switch first, again := earlier[m.ID]; {
		case err != nil:
		case m.Regular:
			err = apperr.Invalid("regular_holds_nothing").With("Name", m.Name)
		case again && first.Amount != row.Amount:
			err = apperr.Invalid("import_player_twice").With("Name", m.Name).With("Line", strconv.Itoa(first.Line))
		case again, opened[m.ID]:
			p.Repeated++
		default:
			earlier[m.ID], p.openings = row, append(p.openings, opening{kind: k, player: m.ID, amount: row.Amount})
		}
		if err := p.skip(row.Line, err); err != nil {
			return 0, err
		}
	}
	return len(earlier), nil
}

func (st *staging) stageOpenings(tx *db.Tx, openings []opening) error {
	return db.Insert(tx, `openings (`+openingColumns+`, import_id)`, openings, func(o *opening) []any {
		stored := *o
		stored.player = st.roster.id(o.player)
		return append(stored.fields(), st.record.ID)
	}, "")
}

// An openingCursor takes a task through an import's openings.
type openingCursor struct {
	Kind   kind
	Player id.Player
}

// rowsPerOpening is about how many rows it takes to give one, or to take it back.
const rowsPerOpening = 128

// each visits the next few, and reports whether they were the last.
func (c *openingCursor) each(tx *db.Tx, of id.Import, visit func(opening) error) (done bool, err error) {
	limit := max(1, tx.ChunkRows()/rowsPerOpening)
	openings, err := db.All(tx, (*opening).fields, `
		SELECT `+openingColumns+` FROM openings WHERE import_id = $1 AND (kind, player_id) > ($2, $3)
		ORDER BY kind, player_id LIMIT $4`, of, c.Kind, c.Player, limit)
	if err != nil {
		return false, err
	}
	for _, o := range openings {
		if err := visit(o); err != nil {
			return false, err
		}
		c.Kind, c.Player = o.kind, o.player
	}
	return len(openings) < limit, nil
}

func deleteSomeOpenings(tx *db.Tx, of id.Import) (more bool, err error) {
	done, err := new(openingCursor).each(tx, of, func(o opening) error { return o.delete(tx, of) })
	return !done, err
}

const isOpening = ` WHERE import_id = $1 AND kind = $2 AND player_id = $3`

func (o opening) delete(tx *db.Tx, of id.Import) error {
	return tx.Exec(`DELETE FROM openings`+isOpening, of, o.kind, o.player)
}

func causeOf(i id.Import) string { return ledger.Cause("import", int64(i)) }

// open gives the player the amount.
func (o opening) open(tx *db.Tx, a community.Access, of id.Import) (err error) {
	if o.kind == xpKind {
		return xp.Import(tx, causeOf(of), o.player, leveling.XP(o.amount))
	}
	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	if o.resets, err = resetsOf(book, o.player); err != nil {
		return err
	}
	o.transfer, err = postAndNotify(book, o.player, notification.BalanceImported, ledger.Transfer{
		Source: ledger.Mint, Destination: ledger.Wallet(o.player), Amount: money.Amount(o.amount),
		Reason: ledger.Opening, Cause: ledger.Cause(causeOf(of), int64(o.player)),
	})
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE openings SET transfer_id = $4, resets = $5`+isOpening, of, o.kind, o.player, db.Null(&o.transfer), o.resets)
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

// close takes back a balance as a reversal takes back a payout: into debt if need
// be, from whoever has the wallet now, and not from one that was reset since.
func (o opening) close(tx *db.Tx, a community.Access, of id.Import) error {
	if o.kind == xpKind {
		return xp.UndoImport(tx, causeOf(of), o.player)
	}
	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	if resets, err := resetsOf(book, o.player); err != nil || resets != o.resets {
		return err
	}
	holder, err := player.ByID(tx, o.player)
	if err != nil {
		return err
	}
	_, err = postAndNotify(book, holder.ID, notification.BalanceImportUndone, ledger.Transfer{
		Source: ledger.Wallet(holder.ID), Destination: ledger.Mint, Amount: money.Amount(o.amount),
		Reason: ledger.Reversal, Undoes: o.transfer, Cause: ledger.Cause("un"+causeOf(of), int64(o.player)),
	})
	return err
}
