package images

import (
	"fmt"
	"slices"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
)

// A Bracket is a stage of a tournament, already translated: bands of columns of cards.
type Bracket struct {
	Title, Subtitle, Footer string
	Bands                   [][]Column
}

// A Column is a round of a knockout, or a group's table.
type Column struct {
	Name string
	// Cards are evenly spaced, and one with no lines is left blank.
	Cards [][]CardLine
	// Leads and Joins are as in a tournament.Column.
	Leads, Joins bool
}

// A CardLine is one entrant.
type CardLine struct {
	Name, Mark string
	Bright     bool
}

// What fits in a picture.
const (
	maxCards       = 16
	maxTableRows   = 24
	columnsPerBand = 4
)

// OfTournament describes the stage that a tournament is at, or before the start its entrants.
func OfTournament(l i18n.Language, v tournament.View) Bracket {
	b := Bracket{Title: v.Name, Subtitle: v.Board.Access.Name + " · " + l.Say(v.Status.Name())}
	var columns []Column
	switch {
	case !v.Started():
		var lines []CardLine
		for _, e := range v.Entrants[:min(len(v.Entrants), maxTableRows)] {
			lines = append(lines, CardLine{Name: e.Name(), Bright: true})
		}
		columns = []Column{{Name: l.Say(i18n.M("tournament.entrants").Count(len(v.Entrants))), Cards: [][]CardLine{lines}}}
	case v.State.Current().Format.Knockout():
		for _, part := range v.Brackets(v.State.Current()) {
			b.Bands = append(b.Bands, knockoutColumns(l, v, part))
		}
	default:
		columns = tableColumns(l, v, v.State.Current())
	}
	b.Bands = slices.AppendSeq(b.Bands, slices.Chunk(columns, columnsPerBand))
	return b
}

// knockoutColumns leaves out the rounds that are too large to read, and if one of those is being played, shows the top of it.
func knockoutColumns(l i18n.Language, v tournament.View, part []tournament.Column) (columns []Column) {
	part, _ = tournament.Trim(part, maxCards)
	share := max(1, len(part[0].Cells)/maxCards)
	for _, round := range part {
		column := Column{Name: l.Say(round.Name), Leads: round.Leads, Joins: round.Joins}
		for _, f := range round.Cells[:len(round.Cells)/share] {
			var card []CardLine
			for side, e := range v.Sides(f) {
				card = append(card, CardLine{e.Name(), v.Mark(l, f, side), f.Open() || f.Winner == f.Sides[side]})
			}
			column.Cards = append(column.Cards, card)
		}
		if column.Cards != nil {
			columns = append(columns, column)
		}
	}
	columns[len(columns)-1].Leads = false
	return columns
}

func tableColumns(l i18n.Language, v tournament.View, stage bracket.StageState) (columns []Column) {
	for _, table := range stage.Tables[:min(len(stage.Tables), maxCards)] {
		name := stage.Format.Name()
		if len(stage.Tables) > 1 {
			name = i18n.M("tournament.group").With("Group", bracket.GroupName(table.Group))
		}
		var card []CardLine
		for _, row := range table.Rows[:min(len(table.Rows), maxTableRows)] {
			card = append(card, CardLine{
				fmt.Sprint(row.Position, ". ", v.Entrant(row.Entrant).Name()), l.Number(row.Points.Float(), row.Points.Decimals()),
				stage.Advance == 0 || row.Position <= stage.Advance,
			})
		}
		columns = append(columns, Column{Name: l.Say(name), Cards: [][]CardLine{card}})
	}
	return columns
}

// Key differs between brackets whose pictures would.
func (b Bracket) Key() string { return keyOf(b) }
