package board

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// DefaultWinRateResults is how many results a win rate needs to be listed, unless a Ranking says.
const DefaultWinRateResults = 10

// A Ranking says which of a board's results count, and how its players are ordered. Its zero value is the present season.
type Ranking struct {
	// Tag is as in a Ref.
	Tag    string
	Season int
	Period period.Request
	Sort   standing.Sort
	// MinResults hides those who have fewer, on top of what the board hides.
	MinResults int
}

// Opening gives a ranking that names no time the period on which the board opens.
func (b Board) Opening(r Ranking) Ranking {
	if r.Season == 0 && r.Period == (period.Request{}) {
		r.Period.Period = b.Settings.Period
	}
	return r
}

// view checks a ranking.
func (v View) view(r Ranking, now time.Time) (seasonView, error) {
	sv, err := v.seasonView(r.Season, now)
	if err != nil || r == (Ranking{Tag: r.Tag, Season: r.Season}) {
		return sv, err
	}
	if sv.span, err = r.Period.Span(now.In(v.Access.Zone())); err != nil {
		return sv, err
	}
	if err := cmp.Or(
		apperr.CheckChoice("sort", cmp.Or(r.Sort, standing.ByValue), standing.Sorts()...),
		apperr.CheckRange("min_results", r.MinResults, 0, MaxMinResults),
	); err != nil {
		return sv, err
	}
	if r.Sort != standing.ByValue {
		sv.sort = r.Sort
	}
	switch {
	case r.Season != 0 && !sv.span.IsSeason():
		return sv, apperr.Invalid("season_with_period").At("season")
	case sv.sort != "" && !v.Type.Rated():
		return sv, apperr.At("sort", v.ErrWrongType())
	case sv.span.Bounded():
		// The board's own filters are made for a season, and would leave a day's table empty.
		sv.asOf, sv.minResults = time.Time{}, 0
	}
	if sv.sort == standing.ByWinRate {
		r.MinResults = cmp.Or(r.MinResults, DefaultWinRateResults)
	}
	sv.minResults = max(sv.minResults, r.MinResults)
	return sv, nil
}

// ranksGain reports whether a standing's value is the rating gained.
func (sv seasonView) ranksGain() bool { return sv.Type.Rated() && sv.span.Bounded() }

// ranksValue reports whether the order is the board's own.
func (sv seasonView) ranksValue() bool { return sv.sort == "" && !sv.ranksGain() }

func (sv seasonView) key(rules standing.Rules, t standing.Tally) standing.Key {
	if sv.ranksValue() {
		return rules.Key(rules.Age(t.State, sv.asOf))
	}
	return sv.sort.Key(t)
}

// heading is the standings of a view, without their rows.
func (sv seasonView) heading(v View, x *index) Standings {
	return Standings{
		View: View{sv.Board, v.Access}, Season: sv.season, Span: sv.span, Sort: sv.sort,
		MinResults: sv.minResults, AsOf: sv.asOf, Total: x.order.Len(),
	}
}

// RanksGain reports whether each row's value is the rating gained.
func (s Standings) RanksGain() bool { return s.Type.Rated() && s.Span.Bounded() }

// ValueName heads the rows' values.
func (s Standings) ValueName() i18n.Message {
	if s.RanksGain() {
		return i18n.M("board.value_gained")
	}
	return s.Type.ValueName()
}

// ShowValue writes a row's value as people read it.
func (s Standings) ShowValue(l i18n.Language, value float64) string {
	if s.RanksGain() {
		return s.ShowChange(l, value)
	}
	return s.Show(l, value)
}

// ShowChange is Show with a sign, unless the change rounds to nothing.
func (b Board) ShowChange(l i18n.Language, change float64) string {
	switch size := b.Show(l, math.Abs(change)); {
	case size == b.Show(l, 0):
		return size
	case change < 0:
		return "−" + size
	default:
		return "+" + size
	}
}

// FigureName heads what the rows are ordered by.
func (s Standings) FigureName() i18n.Message {
	if s.Sort == "" {
		return s.ValueName()
	}
	return s.Sort.Name()
}

// Figure writes what a row is ordered by.
func (s Standings) Figure(l i18n.Language, row Standing) string {
	switch s.Sort {
	case standing.ByPeak:
		return s.Show(l, row.Peak)
	case standing.ByWins:
		return l.Number(float64(row.Won), 0)
	case standing.ByWinRate:
		return l.Number(100*row.WinRate(), 1) + "%"
	case standing.ByStreak:
		return ShowStreak(l, row.Streak)
	case standing.ByPlayed:
		return l.Number(float64(row.Played), 0)
	default:
		return s.ShowValue(l, row.Value)
	}
}

// ShowStreak writes a run of wins, or of losses below zero.
func ShowStreak(l i18n.Language, length int) string {
	switch {
	case length > 0:
		return l.Say(i18n.M("web.streak.won").Int("Length", length))
	case length < 0:
		return l.Say(i18n.M("web.streak.lost").Int("Length", -length))
	default:
		return "–"
	}
}

// Caption says which results count and how they are ordered, as far as that is not the board's only way.
func (s Standings) Caption(l i18n.Language) string {
	var parts []string
	if !s.Span.IsSeason() {
		parts = append(parts, l.Say(s.Span.Name()))
	} else if len(s.SeasonEnds) > 0 {
		parts = append(parts, l.Say(i18n.M("web.season.number").Int("Number", s.Season.Number)))
	}
	if s.Sort != "" {
		parts = append(parts, l.Say(s.Sort.Name()))
	}
	return strings.Join(parts, " · ")
}
