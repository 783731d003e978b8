package currency

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

type memberDay struct {
	community id.Community
	player    id.Player
	day       int
}

// Audit computes every payout again from what it stored, and checks it against
// the ledger and the days' caps.
func Audit(tx *db.Tx, report func(id.Community, id.Player, i18n.Message)) error {
	type row struct {
		Payout
		total, paid, takenBack money.Amount
	}
	var wrong []Payout
	days := map[memberDay]money.Amount{}
	err := db.Each(tx, func(r *row) []any {
		return append(r.fields(), &r.total, db.Null(&r.paid), db.Null(&r.takenBack))
	}, func(r row) {
		var lines payout.Lines
		if r.NoPayReason == "" {
			lines = r.Rates.Compute(r.Performance, r.Past)
		}
		var due money.Amount
		switch r.Status {
		case InEffect:
			days[memberDay{r.community, r.Player, r.Day}] += r.Total()
		case TakenBack:
			due = r.Total()
		case Waived:
		}
		if r.Lines != lines || r.total != r.Total() || r.paid != r.Total() || r.takenBack != due {
			wrong = append(wrong, r.Payout)
		}
	}, `
		SELECT `+payoutColumns+`, total,
			(SELECT amount FROM transfers WHERE id = transfer_id AND destination = player_id),
			(SELECT amount FROM transfers WHERE cause = '`+string(ledger.Reversal)+
		`:' || result_id || ':' || revision || ':' || player_id)
		FROM payouts`)
	if err != nil {
		return err
	}
	for _, p := range wrong {
		report(p.community, p.Player, i18n.M("audit.payout").With("Result", strconv.FormatInt(int64(p.Result), 10)))
	}
	type dayRow struct {
		memberDay
		earned money.Amount
	}
	err = db.Each(tx, func(r *dayRow) []any { return []any{&r.community, &r.player, &r.day, &r.earned} },
		func(r dayRow) { days[r.memberDay] -= r.earned }, `SELECT community_id, player_id, day, earned FROM payout_days`)
	for key, difference := range days {
		if difference != 0 {
			report(key.community, key.player, i18n.M("audit.payout_day").Int("Difference", int(difference)))
		}
	}
	if err != nil {
		return err
	}
	return auditMeetings(tx, report)
}

func auditMeetings(tx *db.Tx, report func(id.Community, id.Player, i18n.Message)) error {
	stray, err := db.All(tx, (*meeting).fields, `
		SELECT `+meetingColumns+` FROM meetings m
		WHERE NOT EXISTS (SELECT 1 FROM payouts p WHERE p.result_id = m.result_id AND p.fate = 'stands')`)
	for _, m := range stray {
		report(m.community, m.high, i18n.M("audit.meetings").With("Result", strconv.FormatInt(int64(m.result), 10)))
	}
	return err
}

// HasMeetings reports whether every meeting of a game that paid is stored.
func (g Game) HasMeetings(tx *db.Tx) (bool, error) {
	for _, m := range g.meetings() {
		found, err := tx.Row(`SELECT `+meetingColumns+` FROM meetings WHERE `+isMeeting, m.fields()...).Find(m.fields()...)
		if !found {
			return false, err
		}
	}
	return true, nil
}
