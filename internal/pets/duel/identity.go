package duel

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// Merge gives one player's battles to another, and drops their challenges.
func Merge(tx *db.Tx, from, into id.Player) error {
	if err := dropPlans(tx, from); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE battles SET first_id = $2 WHERE first_id = $1`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE battles SET second_id = $2 WHERE second_id = $1`, from, into)
}

// DetachMutualDuels cancels the Arena results between two players who turn out to be one.
// The arena pairs people unasked, so those must not stand in the way of a merge.
func DetachMutualDuels(tx *db.Tx, b *board.Locked, from, into id.Player) error {
	if b.Ref() != setup.Arena() {
		return nil
	}
	shared, err := db.Column[id.Result](tx, `
		SELECT result_id FROM battles WHERE result_id IS NOT NULL AND kind <> 'cup'
			AND (first_id = $1 AND second_id = $2 OR first_id = $2 AND second_id = $1)`, from, into)
	if err != nil {
		return err
	}
	return result.CancelByID(tx, b, shared)
}

// Erase drops a player's challenges, and takes the names that they gave their bews off their battles.
func Erase(tx *db.Tx, who id.Player) error {
	fought, err := db.Column[id.Battle](tx, `SELECT id FROM battles WHERE first_id = $1 OR second_id = $1`, who)
	for _, which := range fought {
		d, err := load(tx, which)
		if err != nil {
			return err
		}
		for i, side := range d.Sides {
			team := &d.Battle.Teams[i]
			team.Name = ""
			for n := range team.Bews {
				if side.Player == who {
					team.Bews[n].Name = ""
				}
			}
		}
		if err := tx.Exec(`UPDATE battles SET battle = $2 WHERE id = $1`, which, db.JSON(&d.Battle)); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}
	return dropPlans(tx, who)
}

// dropPlans deletes the challenges and the offers that name a player.
func dropPlans(tx *db.Tx, who id.Player) error {
	if err := tx.Exec(`DELETE FROM challenges WHERE from_id = $1 OR to_id = $1`, who); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM arena_offers WHERE player_id = $1 OR opponent_id = $1`, who)
}

// Audit checks that the rewbs and XP which duels stand to have paid each player are
// those of their battles.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type sums struct {
		rewbs money.Amount
		xp    leveling.XP
	}
	type award struct {
		currentPlayer id.Player
		xp.Award
	}
	due := map[id.Player]sums{}
	duels, err := selectDuels(tx, `WHERE d.staked`)
	if err != nil {
		return err
	}
	for _, d := range duels {
		for _, side := range d.Sides {
			if s := due[side.Player]; !d.Cancelled {
				due[side.Player] = sums{s.rewbs + side.Rewbs, s.xp + side.XP}
			}
		}
	}
	err = db.Each(tx, func(a *award) []any { return []any{&a.currentPlayer, db.JSON(&a.Detail)} }, func(a award) {
		due[a.currentPlayer] = sums{due[a.currentPlayer].rewbs - a.Rewbs, due[a.currentPlayer].xp - a.Sum(xp.Line.ForDuel)}
	}, `SELECT COALESCE(p.merged_into, p.id), a.detail FROM xp_awards a JOIN players p ON p.id = a.player_id
			WHERE a.detail LIKE '%"duels"%'`)
	if err != nil {
		return err
	}
	for _, who := range slices.Sorted(maps.Keys(due)) {
		if s := due[who]; s != (sums{}) {
			report(who, i18n.M("audit.duels").Int("Rewbs", int(s.rewbs)).Int("XP", int(s.xp)))
		}
	}
	return nil
}

// ForgetCups parts the battles of a community's cups from their results, which are about to be deleted. The battles stay.
func ForgetCups(tx *db.Tx, in id.Community) error {
	return tx.Exec(`UPDATE battles SET result_id = NULL WHERE result_id IN (
		SELECT id FROM results WHERE board_id IN (SELECT board_id FROM tournaments WHERE community_id = $1 AND automatic))`, in)
}
