package xp

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// AddDuel counts a staked duel for a player, and gives them what it won or cost.
// A loss stops at the start of their level. A challenge is a real match, and can pay an invite.
func (batch *AwardBatch) AddDuel(player id.Player, amount leveling.XP, rewbs money.Amount, challenge bool) {
	to := batch.recipient(player)
	if amount > 0 {
		to.award.add(Line{Line: leveling.Line{Reason: leveling.ReasonDuelWon, Amount: amount}})
	} else if lost := max(amount, -leveling.Progress(to.total.XP).Into); lost < 0 {
		to.award.add(Line{Line: leveling.Line{Reason: leveling.ReasonDuelLost, Amount: lost}})
	}
	events := []leveling.GameEvent{leveling.DuelFought}
	if amount > 0 {
		events = append(events, leveling.DuelWon)
	}
	counted := Tally{Duels: 1, Game: leveling.CountEvents(batch.totals.day, events...)}
	if challenge {
		counted.Challenges = 1
	}
	to.award.Rewbs = rewbs
	batch.count(to, counted)
}

// CountStage counts a win of the journey toward the day's mission. Once that is done, it stores nothing.
func (batch *AwardBatch) CountStage(player id.Player) {
	to, day := batch.recipient(player), batch.totals.day
	counted := Tally{Game: leveling.CountEvents(day, leveling.StageWon)}
	for n, mission := range leveling.GameMissions(day) {
		if counted.Game[n] > 0 && to.total.today.Game[n] < mission.Goal {
			batch.count(to, counted)
			return
		}
	}
}

// ForDuel reports whether the line is a duel's stake.
func (l Line) ForDuel() bool {
	return l.Reason == leveling.ReasonDuelWon || l.Reason == leveling.ReasonDuelLost
}

// payDuelPrize pays the rewbs that a duel won, or takes them back.
func (to *recipient) payDuelPrize(tx *db.Tx) error {
	prize, reason := to.award.Rewbs, ledger.Duel
	switch {
	case prize == 0:
		return nil
	case prize < 0:
		reason = ledger.Reversal
	}
	winner, err := wallet.Open(tx, actor.Game(), to.total.Player)
	if err != nil {
		return err
	}
	return winner.Earn(prize, reason, "")
}

// DuelsToday counts a player's staked duels of the UTC day.
func DuelsToday(tx *db.Tx, player id.Player) (int, error) {
	var today Tally
	_, err := tx.Row(`SELECT tally FROM xp_days WHERE player_id = $1 AND day = $2`, player, dayOf(tx.Now())).Find(db.JSON(&today))
	return today.Duels, err
}

// DaysPlayed counts the UTC days on which a player has a match or a staked duel that stands.
func DaysPlayed(tx *db.Tx, player id.Player) (days int, err error) {
	// A stored Tally leaves out what is zero.
	err = tx.Row(`
		SELECT COUNT(*) FROM xp_days
		WHERE player_id = $1 AND (tally LIKE '%"matches"%' OR tally LIKE '%"duels"%')`, player).Scan(&days)
	return days, err
}
