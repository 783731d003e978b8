package board

import (
	"fmt"
	"math"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// Audit recomputes a board's history, and reports each line and standing that
// is stored otherwise.
func Audit(tx *db.Tx, v View, report func(i18n.Message)) error {
	a := auditor{tx: tx, View: v, report: report}
	if v.From != nil {
		if err := a.auditSources(); err != nil {
			return err
		}
	}
	finals, err := a.recompute()
	if err != nil {
		return err
	}
	stored, err := db.All(tx, (*standingRow).fields, `SELECT `+standingColumns+` FROM standings WHERE board_id = $1`, v.ID)
	if err != nil {
		return err
	}
	for _, row := range stored {
		key := seasonKey{row.state.Season, row.entrant}
		want, stands := finals[key]
		if !stands {
			want = standingRow{row.entrant, row.player, standing.State{Season: key.season}}
		}
		delete(finals, key)
		a.compare(i18n.M("audit.standing").Int("Season", key.season), row, want)
	}
	for key, want := range finals {
		a.compare(i18n.M("audit.standing").Int("Season", key.season), standingRow{}, want)
	}
	return nil
}

type auditor struct {
	View
	tx     *db.Tx
	report func(i18n.Message)
}

func (a auditor) recompute() (map[seasonKey]standingRow, error) {
	rules, states, finals := a.Rules(), map[entrant]standing.State{}, map[seasonKey]standingRow{}
	for lines, err := range a.entries(a.tx) {
		if err != nil {
			return nil, err
		}
		before := make([]standing.State, len(lines))
		for i, l := range lines {
			before[i] = states[l.entrant]
		}
		steps, err := rules.Play(gameOf(lines), a.seasonAt(lines[0].At), before)
		if err != nil {
			return nil, err
		}
		for i, l := range lines {
			want := standingRow{a.entrant(l.result, l.player), l.player, steps[i].After}
			if a.holdsSplits {
				want.entrant = l.entrant // which auditSources has checked
			}
			place := i18n.M("audit.history").With("Date", l.At.Format(time.DateTime))
			a.compare(place, standingRow{l.entrant, l.player, l.state}, want)
			if !near(l.ratingBefore, steps[i].Before.Rating) {
				a.differs(place, l.player, "rating_before", fmt.Sprint(l.ratingBefore), fmt.Sprint(steps[i].Before.Rating))
			}
			states[l.entrant], finals[seasonKey{want.state.Season, l.entrant}] = want.state, want
		}
	}
	return finals, nil
}

func near(a, b float64) bool { return math.Abs(a-b) <= standing.Precision }

// compare reports the first column in which a row differs.
func (a auditor) compare(place i18n.Message, got, want standingRow) {
	if near(got.state.Rating, want.state.Rating) && near(got.state.Deviation, want.state.Deviation) &&
		near(got.state.Volatility, want.state.Volatility) {
		got.state.Skill = want.state.Skill
	}
	if got == want {
		return
	}
	if column, stored, replayed := db.FirstDifference(standingColumns, got.fields(), want.fields()); column != "" {
		a.differs(place, want.player, column, stored, replayed)
	}
}

func (a auditor) differs(place i18n.Message, player id.Player, column, stored, replayed string) {
	people, _ := community.People(a.tx, a.Community, []id.Player{player}) // a finding is worth more than its name
	a.report(i18n.M("audit.differs").Nest("Place", place).With("Name", people[player].Name).
		With("Column", column).With("Stored", stored).With("Replayed", replayed))
}
