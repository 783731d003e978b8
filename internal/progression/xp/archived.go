package xp

import (
	"cmp"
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

// CountArchived counts the awards of a community's results, which an archive has brought
// as they were, so that reversing a result takes off here what it paid there.
//
// Their levels count as rewarded, as an import's do. An invite stays behind with
// its site, and a mission stands if the results that are here uphold it: awards
// under the occasion make up those differences.
func CountArchived(tx *db.Tx, occasion string, results []id.Result) error {
	all := map[id.Player]importedSums{}
	err := db.Each(tx, (*heldAward).fields, func(a heldAward) {
		b := all[a.holder]
		if b.days == nil {
			b.days = map[int]daySums{}
		}
		b.xp, b.invites, b.realMatches = b.xp+a.Amount,
			b.invites+a.Sum(For(leveling.ReasonInvite)), b.realMatches+a.Tally.realMatches()
		if a.Day != 0 {
			b.days[a.Day] = daySums{
				b.days[a.Day].tally.plus(a.Tally, 1), b.days[a.Day].missions + a.Sum(For(leveling.ReasonMission)),
			}
		}
		all[a.holder] = b
	}, `SELECT `+heldAwardColumns+` FROM xp_awards WHERE result_id = ANY($1)`, db.List(results))
	if err != nil {
		return err
	}
	for _, player := range slices.Sorted(maps.Keys(all)) {
		if err := all[player].store(tx, occasion, player); err != nil {
			return err
		}
	}
	return nil
}

func (b importedSums) store(tx *db.Tx, occasion string, player id.Player) error {
	batch, err := NewBatch(tx, Cause{Occasion: occasion}, tx.Now(), []id.Player{player})
	to := batch.recipient(player)
	if err != nil || to == nil {
		return err
	}
	awards, err := b.addDays(tx, to.award)
	if b.invites != 0 {
		to.award.add(Line{Line: leveling.Line{Reason: leveling.ReasonInvite, Amount: -b.invites}})
	}
	awards = append(awards, to.award)
	t, before := to.total, to.total.XP
	t.XP, t.RealMatches = t.XP+b.xp, t.RealMatches+b.realMatches
	for i := range awards {
		awards[i].Before, t.XP = t.XP, t.XP+awards[i].Amount
	}
	if err := cmp.Or(err, apperr.CheckRange("xp", int(t.XP-before), 0, maxImportedXP)); err != nil {
		return err
	}
	withheld := t.skipLevelRewards(before, t.XP)
	awards[len(awards)-1].Unrewarded = withheld
	awards = slices.DeleteFunc(awards, func(a Award) bool { return len(a.Lines) == 0 && a.Unrewarded.Cards == 0 })
	if err := db.Insert(tx, `xp_awards (`+awardColumns+`)`, awards, (*Award).fields, ""); err != nil {
		return err
	}
	if err := xptotal.Store(tx, t.Total); err != nil {
		return err
	}
	if err := wallet.SettleLevel(tx, t.Player); err != nil {
		return err
	}
	return wallet.Withhold(tx, t.Player, withheld.Rewbs)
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
