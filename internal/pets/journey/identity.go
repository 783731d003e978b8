package journey

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// Merge gives one player's stages to another, with the more stars of the two.
func Merge(tx *db.Tx, from, into id.Player) error {
	err := tx.Exec(`
		INSERT INTO journey_stages (player_id, stage, stars, team) SELECT $2, stage, stars, team FROM journey_stages WHERE player_id = $1
		ON CONFLICT (player_id, stage) DO UPDATE SET stars = excluded.stars WHERE journey_stages.stars < excluded.stars`, from, into)
	if err != nil {
		return err
	}
	return Erase(tx, from)
}

// Erase forgets a player's journey.
func Erase(tx *db.Tx, who id.Player) error {
	return tx.Exec(`DELETE FROM journey_stages WHERE player_id = $1`, who)
}

// Audit checks that the stages which have been paid for are exactly those that have been won.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	paid, err := wallet.RewardsByPlayer(tx, stageReward)
	if err != nil {
		return err
	}
	type row struct {
		who   id.Player
		stage int
	}
	err = db.Each(tx, func(r *row) []any { return []any{&r.who, &r.stage} }, func(r row) {
		code := fmt.Sprint(stageReward, r.stage)
		if !slices.Contains(paid[r.who], code) {
			report(r.who, i18n.M("audit.reward").With("Code", code))
		}
		paid[r.who] = slices.DeleteFunc(paid[r.who], func(other string) bool { return other == code })
	}, `SELECT player_id, stage FROM journey_stages WHERE stars > 0 ORDER BY player_id, stage`)
	for _, who := range slices.Sorted(maps.Keys(paid)) {
		for _, code := range paid[who] {
			report(who, i18n.M("audit.reward").With("Code", code))
		}
	}
	return err
}
