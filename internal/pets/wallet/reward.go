package wallet

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// Reward pays the owner for what a code names, unless they have been paid for it. It reports whether it paid.
func (p Wallet) Reward(code string, amount money.Amount) (bool, error) {
	first, err := p.book.Tx.Changed(`INSERT INTO rewards (player_id, code, amount) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		p.Player, code, amount)
	if err != nil || !first {
		return false, err
	}
	return true, p.Earn(amount, ledger.Reward, code)
}

// Rewards lists the codes that a player has been paid for.
func Rewards(tx *db.Tx, owner id.Player) ([]string, error) {
	return db.Column[string](tx, `SELECT code FROM rewards WHERE player_id = $1`, owner)
}

// mergeRewards gives the owner another player's rewards, and takes back those that both were paid.
func (p Wallet) mergeRewards(from id.Player) error {
	tx := p.book.Tx
	twice, err := db.Column[money.Amount](tx, `
		DELETE FROM rewards WHERE player_id = $1 AND code IN (SELECT code FROM rewards WHERE player_id = $2) RETURNING amount`, from, p.Player)
	if err != nil {
		return err
	}
	var sum money.Amount
	for _, amount := range twice {
		sum += amount
	}
	if err := p.Earn(-sum, ledger.RewardReturned, ""); err != nil {
		return err
	}
	return tx.Exec(`UPDATE rewards SET player_id = $2 WHERE player_id = $1`, from, p.Player)
}

// AuditRewards reports each player whose rewards differ from what the ledger has paid for them.
func AuditRewards(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type row struct {
		holder     id.Player
		difference int
	}
	return db.Each(tx, func(r *row) []any { return []any{&r.holder, &r.difference} }, func(r row) {
		report(r.holder, i18n.M("audit.rewards").Int("Amount", r.difference))
	}, `SELECT holder, CAST(SUM(amount) AS BIGINT) FROM (
			SELECT COALESCE(p.merged_into, p.id) AS holder, CASE WHEN t.source > 0 THEN -t.amount ELSE t.amount END AS amount
			FROM transfers t JOIN players p ON p.id = CASE WHEN t.source > 0 THEN t.source ELSE t.destination END
			WHERE t.currency = 0 AND t.reason IN ($1, $2)
			UNION ALL SELECT player_id, -amount FROM rewards) moves
		GROUP BY holder HAVING SUM(amount) <> 0 ORDER BY holder`, ledger.Reward, ledger.RewardReturned)
}

// RewardsByPlayer gives, for an audit, the codes with a prefix that each player who has not been deleted was paid for.
func RewardsByPlayer(tx *db.Tx, prefix string) (map[id.Player][]string, error) {
	type row struct {
		owner id.Player
		code  string
	}
	paid := map[id.Player][]string{}
	return paid, db.Each(tx, func(r *row) []any { return []any{&r.owner, &r.code} }, func(r row) {
		paid[r.owner] = append(paid[r.owner], r.code)
	}, `SELECT p.id, r.code FROM rewards r JOIN players p ON p.id = r.player_id WHERE p.nickname IS NOT NULL AND r.code LIKE $1`, prefix+"%")
}
