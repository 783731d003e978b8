package boards

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
)

// A column is one figure of a standing, apart from its position and value.
type column struct {
	// Short stands for Name at the head of a table.
	Name, Short i18n.Message
	Show        func(board.Standing) string
}

// columnsOf lists the columns that apply to a board.
func columnsOf(b board.Board, l i18n.Language) []column {
	count := func(of func(board.Standing) int) func(board.Standing) string {
		return func(s board.Standing) string { return l.Number(float64(of(s)), 0) }
	}
	played := count(func(s board.Standing) int { return s.Played })
	if !b.Type.HasRecord() {
		return []column{{i18n.M("web.column.entries"), i18n.M("web.column.entries"), played}}
	}
	columns := []column{
		{i18n.M("web.column.played"), i18n.M("web.column.played_short"), played},
		{i18n.M("web.column.won"), i18n.M("web.column.won_short"), count(func(s board.Standing) int { return s.Won })},
		{i18n.M("web.column.drawn"), i18n.M("web.column.drawn_short"), count(func(s board.Standing) int { return s.Drawn })},
		{i18n.M("web.column.lost"), i18n.M("web.column.lost_short"), count(func(s board.Standing) int { return s.Lost })},
	}
	switch {
	case b.Type.ByPlace():
		return columns[:2]
	case b.Type.Together():
		return []column{columns[0], columns[3]} // its wins are its value
	case b.Type.Tabled():
		columns = append(columns, leagueColumns(b, l)...)
	}
	return append(columns, column{i18n.M("web.column.streak"), i18n.M("web.column.streak_short"),
		func(s board.Standing) string { return board.ShowStreak(l, s.Streak) }})
}

func leagueColumns(b board.Board, l i18n.Language) []column {
	return []column{
		{i18n.M("web.column.scored"), i18n.M("web.column.scored_short"), func(s board.Standing) string {
			return b.ShowScore(l, s.Scored)
		}},
		{i18n.M("web.column.conceded"), i18n.M("web.column.conceded_short"), func(s board.Standing) string {
			return b.ShowScore(l, s.Conceded)
		}},
		{i18n.M("web.column.difference"), i18n.M("web.column.difference_short"), func(s board.Standing) string {
			return b.ShowDifference(l, s.Scored-s.Conceded)
		}},
	}
}

// columns adds the value to the board's columns where the rows are ordered by something else.
func (l listing) columns(language i18n.Language) []column {
	columns := columnsOf(l.Board, language)
	if l.Sort == "" {
		return columns
	}
	return append(columns, column{l.ValueName(), l.ValueName(), func(s board.Standing) string { return l.ShowValue(language, s.Value) }})
}
