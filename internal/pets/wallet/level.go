package wallet

import (
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// prizesThrough is the sum of the prizes of every level up to this one.
func prizesThrough(level int) (sum money.Amount) {
	for reached := 2; reached <= level; reached++ {
		sum += bew.LevelPrize(reached)
	}
	return sum
}

// Prizes is what rising from one level to another pays.
func Prizes(from, to int) money.Amount { return prizesThrough(to) - prizesThrough(from) }

// Withhold takes back the prizes of levels that were imported or, with a negative
// amount, gives them again. The player is locked.
func Withhold(tx *db.Tx, owner id.Player, amount money.Amount) error {
	if amount == 0 {
		return nil
	}
	p, err := Open(tx, actor.Game(), owner)
	if err != nil {
		return err
	}
	return p.Earn(-amount, ledger.Withheld, "")
}

// SettleLevel pays the prizes of the levels that players' stored XP has gained,
// or takes back those of the levels that it has lost. The players are locked.
func SettleLevel(tx *db.Tx, owners ...id.Player) error {
	if len(owners) == 0 {
		return nil
	}
	changes, err := db.All(tx, func(c *levelChange) []any { return []any{&c.owner, &c.paid, &c.level} }, `
		SELECT p.player_id, p.level, COALESCE(t.level, 1) FROM purses p LEFT JOIN xp_totals t ON t.player_id = p.player_id
		WHERE p.player_id = ANY($1) AND p.level <> COALESCE(t.level, 1) ORDER BY 1`, db.List(owners))
	if err != nil {
		return err
	}
	for _, change := range changes {
		if err := change.settle(tx); err != nil {
			return err
		}
	}
	return nil
}

// A levelChange is a wallet that was paid for another level than its owner has.
type levelChange struct {
	owner       id.Player
	paid, level int
}

func (c levelChange) settle(tx *db.Tx) error {
	reason := ledger.LevelPrize
	if c.level < c.paid {
		reason = ledger.LevelLost
	}
	w := Wallet{c.owner, ledger.Book{Tx: tx, Currency: Currency, By: actor.Game()}}
	if err := w.Earn(Prizes(c.paid, c.level), reason, strconv.Itoa(c.level)); err != nil {
		return err
	}
	return tx.Exec(`UPDATE purses SET level = $2 WHERE player_id = $1`, c.owner, c.level)
}

// Merge gives one player's rewbs to another, after their XP. What the first was
// granted is taken back, since the second has the same grants.
func Merge(tx *db.Tx, from, into id.Player) error {
	var level int
	var daily time.Time
	found, err := tx.Row(`SELECT level, daily_at FROM purses WHERE player_id = $1`, from).Find(&level, &daily)
	if err != nil || !found {
		if err != nil {
			return err
		}
		return SettleLevel(tx, into)
	}
	mergedInto, err := Open(tx, actor.Linking(), into)
	if err != nil {
		return err
	}
	if err := mergedInto.book.Merge(from, into); err != nil {
		return err
	}
	if err := SettleLevel(tx, into); err != nil {
		return err
	}
	if err := mergedInto.Earn(-prizesThrough(level), ledger.LevelLost, ""); err != nil {
		return err
	}
	if err := mergedInto.mergeRewards(from); err != nil {
		return err
	}
	if err := mergedInto.Earn(-bew.StartingRewbs, ledger.Reversal, ""); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE purses SET daily_at = $2 WHERE player_id = $1 AND COALESCE(daily_at, 0) < $2`,
		into, daily); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM purses WHERE player_id = $1`, from)
}

// Audit reports each wallet that has not been paid exactly the prizes of its owner's level.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type row struct {
		owner         id.Player
		stored, level int
	}
	type prize struct {
		currentPlayer id.Player
		amount        money.Amount
	}
	paid := map[id.Player]money.Amount{}
	err := db.Each(tx, func(p *prize) []any { return []any{&p.currentPlayer, &p.amount} }, func(p prize) {
		paid[p.currentPlayer] += p.amount
	}, `
		SELECT COALESCE(p.merged_into, p.id), CASE WHEN t.source > 0 THEN -t.amount ELSE t.amount END
		FROM transfers t JOIN players p ON p.id = CASE WHEN t.source > 0 THEN t.source ELSE t.destination END
		WHERE t.currency = 0 AND t.reason IN ($1, $2)`, ledger.LevelPrize, ledger.LevelLost)
	if err != nil {
		return err
	}
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.owner, &r.stored, &r.level} },
		`SELECT p.player_id, p.level, COALESCE(t.level, 1) FROM purses p LEFT JOIN xp_totals t ON t.player_id = p.player_id ORDER BY 1`)
	if err != nil {
		return err
	}
	for _, r := range rows {
		if due := prizesThrough(r.level); r.stored != r.level || paid[r.owner] != due {
			report(r.owner, i18n.M("audit.level_prizes").Int("Level", r.level).
				Int("Due", int(due)).Int("Stored", r.stored).Int("Paid", int(paid[r.owner])))
		}
	}
	return nil
}
