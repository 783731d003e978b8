package board

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
)

// A rankedEntrant is an entrant and their position. If the board hides them, that is zero and the entry is nil.
type rankedEntrant struct {
	entrant  entrant
	position int
	entry    *indexEntry
}

// positionRange searches for the first position, and counts the rest.
func (x *index) positionRange(request pagination.Request) (shown []rankedEntrant) {
	above, ok := x.order.GetAt(request.Offset)
	if !ok {
		return nil
	}
	position := x.position(above.key)
	x.order.Ascend(above, func(entry *indexEntry) bool {
		if entry.key != above.key {
			position = request.Offset + len(shown) + 1
		}
		shown, above = append(shown, rankedEntrant{entry.entrant, position, entry}), entry
		return len(shown) < request.Limit
	})
	return shown
}

func (x *index) ranked(entrants []entrant) []rankedEntrant {
	ranked := make([]rankedEntrant, len(entrants))
	for i, e := range entrants {
		ranked[i].entrant = e
		if entry, listed := x.byEntrant.Get(e); listed {
			ranked[i].position, ranked[i].entry = x.position(entry.key), entry
		}
	}
	return ranked
}

// rows gives the standings of entrants, in the order given. It leaves out any who has none.
func (sv seasonView) rows(tx *db.Tx, ranked []rankedEntrant) ([]Standing, error) {
	rules := sv.Rules()
	rows, players := make([]Standing, 0, len(ranked)), make([]id.Player, 0, len(ranked))
	for _, e := range ranked {
		t, err := sv.tallyOf(tx, e)
		if err != nil {
			return nil, err
		}
		if t.HasHistory() {
			rows, players = append(rows, sv.standing(rules, e, t.Tally)), append(players, t.player)
		}
	}
	people, err := sv.people(tx, players)
	if err != nil {
		return nil, err
	}
	for i := range rows {
		rows[i].Player = people[i]
	}
	if err := sv.addDeductions(tx, rows); err != nil {
		return nil, err
	}
	return rows, sv.addTitles(tx, rows)
}

// tallyOf reads from the database only a standing that the board hides, which no index holds.
func (sv seasonView) tallyOf(tx *db.Tx, e rankedEntrant) (tallyRow, error) {
	if e.entry != nil {
		return e.entry.tally(sv.season.Number), nil
	}
	var hidden standingRow
	_, err := tx.Row(`SELECT `+standingColumns+` FROM standings WHERE board_id = $1 AND season = $2 AND entrant_id = $3`,
		sv.ID, sv.season.Number, e.entrant).Find(hidden.fields()...)
	return tallyRow{hidden.player, standing.Tally{State: hidden.state}}, err
}

// standing is a row without its player.
func (sv seasonView) standing(rules standing.Rules, e rankedEntrant, t standing.Tally) Standing {
	s := Standing{Position: e.position, State: rules.Age(t.State, sv.asOf), Peak: t.Peak}
	s.Value, s.Provisional = rules.Value(s.State), sv.ranksValue() && rules.Provisional(s.State)
	if sv.sort == standing.ByPeak {
		s.Provisional = !t.PeakSettled
	}
	if sv.ranksGain() {
		s.Value = t.Gain
	}
	if sv.Type.Gallery() {
		s.Picture = &Picture{Result: id.Result(e.entrant)}
	}
	if e.position == 0 {
		return s
	}
	if sv.sort == "" && !sv.fromHistory() { // tiers, like their roles, go by the season
		s.Tier = sv.TierOf(s).Label
	}
	if e.position <= 3 && !sv.Settings.HideMedals {
		s.Medal = e.position
	}
	return s
}

func (sv seasonView) addTitles(tx *db.Tx, rows []Standing) error {
	if !sv.Type.Gallery() {
		return nil
	}
	results := make([]id.Result, len(rows))
	for i, row := range rows {
		results[i] = row.Picture.Result
	}
	titles, err := sv.titles(tx, results)
	for _, row := range rows {
		row.Picture.Title = titles[row.Picture.Result]
	}
	return err
}
