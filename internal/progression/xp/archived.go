package xp

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/leveling"
)

// maxImportedXP is the most XP that a player brings from elsewhere at once.
const maxImportedXP = 1_000_000_000

// importedSums is what a player's awards of another site add up to.
type importedSums struct {
	sums
	days map[int]daySums
}

func (b *importedSums) add(a Award) {
	b.xp, b.realMatches = b.xp+a.Amount, b.realMatches+a.Tally.realMatches()
	b.invites += a.Sum(For(leveling.ReasonInvite))
	if a.Day == 0 {
		return
	}
	if b.days == nil {
		b.days = map[int]daySums{}
	}
	b.days[a.Day] = daySums{b.days[a.Day].tally.plus(a.Tally, 1), b.days[a.Day].missions + a.Sum(For(leveling.ReasonMission))}
}

// CountAll counts every award of a database that holds only an archive, and refuses what no site would have paid.
func CountAll(tx *db.Tx, occasion string) error {
	all := map[id.Player]importedSums{}
	err := db.Each(tx, (*heldAward).fields, func(a heldAward) {
		sums := all[a.holder]
		sums.add(a.Award)
		all[a.holder] = sums
	}, `SELECT `+heldAwardColumns+` FROM xp_awards`)
	if err != nil {
		return err
	}
	for _, player := range slices.Sorted(maps.Keys(all)) {
		gained, err := all[player].store(tx, occasion, player)
		if err != nil {
			return err
		}
		if err := apperr.CheckRange("xp", int(gained), 0, maxImportedXP); err != nil {
			return err
		}
	}
	return nil
}

// StagedAwards counts the awards that an archive has brought as they were, so that reversing
// a result takes off here what it paid there. It is stored with a task, and notes how far it got.
type StagedAwards struct {
	Occasion string
	// After is the last player whose awards are counted.
	After id.Player
}

// CountSome counts the next player's awards. When nobody is left, it moves some of them to the others.
func (s *StagedAwards) CountSome(tx *db.Tx, c id.Community) (done bool, err error) {
	found, err := tx.Row(`SELECT holder_id FROM staged_xp_awards WHERE community_id = $1 AND holder_id > $2 ORDER BY holder_id LIMIT 1`,
		c, s.After).Find(&s.After)
	if err != nil {
		return false, err
	}
	if !found {
		return moveStagedAwards(tx, c)
	}
	var sums importedSums
	err = db.Each(tx, (*Award).fields, sums.add,
		`SELECT `+awardColumns+` FROM staged_xp_awards WHERE community_id = $1 AND holder_id = $2`, c, s.After)
	if err != nil {
		return false, err
	}
	_, err = sums.store(tx, s.Occasion, s.After)
	return false, err
}

// rowsPerStagedAward counts its indexes, where it leaves and where it arrives.
const rowsPerStagedAward = 8

func moveStagedAwards(tx *db.Tx, c id.Community) (done bool, err error) {
	moved, err := db.All(tx, (*Award).fields, `
		DELETE FROM staged_xp_awards WHERE community_id = $1 AND result_id <= (SELECT MAX(result_id) FROM (
			SELECT result_id FROM staged_xp_awards WHERE community_id = $1 ORDER BY result_id LIMIT $2) first)
		RETURNING `+awardColumns, c, max(1, tx.ChunkRows()/rowsPerStagedAward))
	if err != nil || len(moved) == 0 {
		return true, err
	}
	return false, db.Insert(tx, `xp_awards (`+awardColumns+`)`, moved, (*Award).fields, "")
}

// store adds the sums to a player's. Their levels count as rewarded, as an import's do. An invite stays behind with
// its site, and a mission stands if the results that are here uphold it: awards under the occasion make up those differences.
func (b importedSums) store(tx *db.Tx, occasion string, player id.Player) (gained leveling.XP, err error) {
	batch, err := NewBatch(tx, Cause{Occasion: occasion}, tx.Now(), []id.Player{player})
	to := batch.recipient(player)
	if err != nil || to == nil {
		return 0, err
	}
	awards, err := b.addDays(tx, to.award)
	if err != nil {
		return 0, err
	}
	if b.invites != 0 {
		to.award.add(Line{Line: leveling.Line{Reason: leveling.ReasonInvite, Amount: -b.invites}})
	}
	awards = append(awards, to.award)
	t, before := to.total, to.total.XP
	t.XP, t.RealMatches = t.XP+b.xp, t.RealMatches+b.realMatches
	for i := range awards {
		awards[i].Before, t.XP = t.XP, t.XP+awards[i].Amount
	}
	withheld := t.skipLevelRewards(before, t.XP)
	awards[len(awards)-1].Unrewarded = withheld
	awards = slices.DeleteFunc(awards, func(a Award) bool { return len(a.Lines) == 0 && a.Unrewarded.Cards == 0 })
	if err := db.Insert(tx, `xp_awards (`+awardColumns+`)`, awards, (*Award).fields, ""); err != nil {
		return 0, err
	}
	if err := xptotal.Store(tx, t.Total); err != nil {
		return 0, err
	}
	if err := wallet.SettleLevel(tx, t.Player); err != nil {
		return 0, err
	}
	return t.XP - before, wallet.Withhold(tx, t.Player, withheld.Rewbs)
}

// addDays adds to the player's days, and gives an award for each whose missions then come out otherwise.
func (b importedSums) addDays(tx *db.Tx, model Award) (awards []Award, err error) {
	here := map[int]Tally{}
	err = db.Each(tx, (*dayRow).fields, func(r dayRow) { here[r.day] = r.tally },
		`SELECT day, tally FROM xp_days WHERE player_id = $1`, model.Player)
	if err != nil {
		return nil, err
	}
	var rows []dayRow
	for _, day := range slices.Sorted(maps.Keys(b.days)) {
		sum := here[day].plus(b.days[day].tally, 1)
		rows = append(rows, dayRow{day, sum})
		if owed := sum.rewards(day) - here[day].rewards(day) - b.days[day].missions; owed != 0 {
			a := model
			a.Occasion, a.Day = fmt.Sprint(a.Occasion, ":", day), day
			a.add(Line{Line: leveling.Line{Reason: leveling.ReasonMission, Amount: owed}})
			awards = append(awards, a)
		}
	}
	return awards, db.Insert(tx, `xp_days (day, tally, player_id)`, rows,
		func(r *dayRow) []any { return append(r.fields(), model.Player) }, replaceDay)
}
