package board_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const aDay = 24 * time.Hour

// ranked writes a ranking as "1 Ana +16, 2 Bia −16".
func ranked(t *testing.T, s *Site, ref board.Ref, r board.Ranking) string {
	t.Helper()
	found := Must(s.Boards.Standings(t.Context(), s.Operator, ref, board.Query{Ranking: r}))(t)
	var rows []string
	for _, row := range found.Rows {
		rows = append(rows, fmt.Sprint(row.Position, " ", row.Player.Name, " ", found.Figure(i18n.English, row)))
	}
	return strings.Join(rows, ", ")
}

func recordAt(t *testing.T, s *Site, ref board.Ref, at time.Time, game string) result.Receipt {
	t.Helper()
	draft := Game(game)
	draft.PlayedAt = at
	return Must(s.Results.Report(t.Context(), s.Operator, ref, draft))(t)
}

func between(from, to string) board.Ranking {
	return board.Ranking{Period: period.Request{From: from, To: to}}
}

func periodAgo(p period.Period, ago int) board.Ranking {
	return board.Ranking{Period: period.Request{Period: p, Ago: ago}}
}

func TestPeriodsFollowTheCommunitysCalendar(t *testing.T) {
	zone := Must(time.LoadLocation("America/Sao_Paulo"))(t)
	sunday := time.Date(2018, 11, 4, 12, 0, 0, 0, zone) // whose midnight the clocks skipped
	for _, want := range []struct {
		period.Request
		from, to string
		hours    float64
	}{
		{period.Request{Period: period.Day}, "2018-11-04", "2018-11-04", 23},
		{period.Request{Period: period.Day, Ago: 1}, "2018-11-03", "2018-11-03", 24},
		{period.Request{Period: period.Week}, "2018-10-29", "2018-11-04", 167},
		{period.Request{Period: period.Month, Ago: 9}, "2018-02-01", "2018-02-28", 28*24 + 1},
		{period.Request{Period: period.Year, Ago: 1}, "2017-01-01", "2017-12-31", 365 * 24},
		{period.Request{From: "2018-11-04", To: "2018-11-05"}, "2018-11-04", "2018-11-05", 47},
	} {
		span := Must(want.Span(sunday))(t)
		from, to := span.Dates()
		Equal(t, []any{from, to, span.End.Sub(span.Start).Hours()}, []any{want.from, want.to, want.hours})
	}
}

func TestARatingBoardRanksASpanByWhatWasGained(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{MinResults: 2})
		Must(s.Communities.Update(ctx, s.Operator, "club", func(c *community.Settings) { c.TimeZone = "America/Sao_Paulo" }))(t)
		monday := time.Date(2024, 3, 11, 3, 0, 0, 0, time.UTC)
		first := recordAt(t, s, ref, monday.Add(-time.Millisecond), "Ana > Bia")
		recordAt(t, s, ref, monday, "Bia > Ana")
		Must(s.Boards.SetRating(ctx, s.Operator, ref, community.Who{Name: "Ana"}, 2000, monday.Add(time.Hour)))(t)
		Must(s.Boards.SetRating(ctx, s.Operator, ref, community.Who{Name: "Caio"}, 1700, monday.Add(time.Hour)))(t)
		week := between("2024-03-11", "2024-03-17")
		Equal(t, ranked(t, s, ref, week), "1 Bia +17, 2 Ana −17")
		Equal(t, ranked(t, s, ref, between("", "2024-03-10")), "1 Ana +16, 2 Bia −16")
		Equal(t, ranked(t, s, ref, periodAgo(period.Day, 0)), "")
		Equal(t, ranked(t, s, ref, periodAgo(period.All, 0)), "1 Ana 2000, 2 Bia 1501")

		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: first.ID}))(t)
		Equal(t, ranked(t, s, ref, week), "1 Bia +16, 2 Ana −16")

		s.Record(ref, "Duda > Bia")
		Equal(t, ranked(t, s, ref, periodAgo(period.Day, 0)), "1 Duda +17, 2 Bia −17")
		s.Wait(aDay)
		Equal(t, ranked(t, s, ref, periodAgo(period.Day, 0)), "")
		Equal(t, ranked(t, s, ref, periodAgo(period.Day, 1)), "1 Duda +17, 2 Bia −17")
	})
}

func TestARatingBoardHasOtherSorts(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		for _, game := range []string{"Ana > Bia", "Ana > Bia", "Bia > Ana", "Bia > Ana", "Caio > Ana"} {
			s.Record(ref, game)
		}
		for sort, want := range map[standing.Sort]string{
			standing.ByPeak:    "1 Ana 1531, 2 Caio 1516, 3 Bia 1505",
			standing.ByWins:    "1 Bia 2, 1 Ana 2, 3 Caio 1",
			standing.ByWinRate: "",
			standing.ByStreak:  "1 Bia W2, 2 Caio W1, 3 Ana L3",
			standing.ByPlayed:  "1 Ana 5, 2 Bia 4, 3 Caio 1",
		} {
			Equal(t, ranked(t, s, ref, board.Ranking{Sort: sort}), want)
			Equal(t, ranked(t, s, ref, board.Ranking{Sort: sort, Period: period.Request{Period: period.Year}}), want)
		}
		Equal(t, ranked(t, s, ref, board.Ranking{Sort: standing.ByWinRate, MinResults: 2}), "1 Bia 50.0%, 2 Ana 40.0%")
	})
}

func TestABadRankingIsRefusedByName(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/arcade", standing.Highscore, board.Settings{})
	for code, bad := range map[string]board.Ranking{
		"choice_unknown":     periodAgo("fortnight", 0),
		"out_of_range":       periodAgo(period.Week, period.MaxAgo+1),
		"ago_without_period": periodAgo(period.All, 1),
		"span_date_invalid":  between("2024-02-30", ""),
		"dates_reversed":     between("2024-03-02", "2024-03-01"),
		"period_with_dates":  {Period: period.Request{Period: period.Week, To: "2024-03-01"}},
		"season_with_period": {Season: 1, Period: period.Request{Period: period.Week}},
		"board_type_lacks":   {Sort: standing.ByWins},
	} {
		Refused(t, Err(s.Boards.Standings(t.Context(), s.Operator, ref, board.Query{Ranking: bad})), code)
	}
}

// The span is read after each change, so that its index catches up and is not made afresh.
func TestASpanEqualsABoardWithOnlyItsResults(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, start := t.Context(), time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
		for _, kind := range []standing.Type{standing.League, standing.Classic, standing.Highscore} {
			whole := s.Board("club/whole-"+string(kind), kind, board.Settings{})
			part := s.Board("club/part-"+string(kind), kind, board.Settings{})
			Must(s.Boards.EndSeason(ctx, s.Operator, whole, start.Add(5*aDay)))(t)
			chance := rand.New(rand.NewPCG(1, 2))
			var recorded [][]id.Result
			for range 45 {
				if n := chance.IntN(5 * (len(recorded) + 1)); n < len(recorded) {
					for _, r := range recorded[n] {
						Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: r}))(t)
					}
				} else {
					day, home := chance.IntN(10), chance.IntN(16)
					at := start.Add(time.Duration(day) * aDay)
					game := fmt.Sprintf("p%d %d, p%d %d", home, chance.IntN(4), (home+1+chance.IntN(15))%16, chance.IntN(4))
					twins := []id.Result{recordAt(t, s, whole, at, game).ID}
					if day >= 1 && day <= 8 {
						twins = append(twins, recordAt(t, s, part, at, game).ID)
					}
					recorded = append(recorded, twins)
				}
				Equal(t, ranked(t, s, whole, between("2024-03-02", "2024-03-09")), ranked(t, s, part, board.Ranking{}))
			}
		}
	})
}

func TestASpanHearsOfACorrectionThatLeavesTheStandingAsItWas(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref, day := s.Board("club/ladder", standing.Elo, board.Settings{}), time.Date(2024, 3, 5, 0, 0, 0, 0, time.UTC)
		for n := range 10 {
			recordAt(t, s, ref, day, fmt.Sprintf("a%d = b%[1]d", n))
		}
		earlier := recordAt(t, s, ref, day.Add(-aDay), "Bia > Caio")
		recordAt(t, s, ref, day, "Ana > Bia")
		Must(s.Boards.SetRating(t.Context(), s.Operator, ref, community.Who{Name: "Ana"}, 1800, day.Add(aDay)))(t)
		leader := func() string { return strings.Split(ranked(t, s, ref, between("2024-03-05", "2024-03-05")), ",")[0] }
		Equal(t, leader(), "1 Ana +17")
		Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: earlier.ID}))(t)
		Equal(t, leader(), "1 Ana +16")
	})
}

func TestSeasonsRepeatByWeeksOrDays(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/ladder", standing.Elo, board.Settings{SeasonWeeks: 2})
	read := func() board.View { return Must(s.Boards.Get(t.Context(), s.Operator, ref, community.See))(t) }
	first := read().NextSeasonEnd
	Equal(t, []any{first.Weekday(), first.Hour(), int(first.Sub(s.DB.Now()) / (7 * aDay))}, []any{time.Monday, 0, 1})
	s.Wait(14 * aDay)
	Equal(t, append(read().SeasonEnds, read().NextSeasonEnd), []time.Time{first, first.Add(14 * aDay)})

	Refused(t, Err(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.Settings.SeasonDays = 3 })),
		"season_lengths_differ")
	Must(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.Settings.SeasonWeeks, d.Settings.SeasonDays = 0, 3 }))(t)
	Equal(t, read().NextSeasonEnd, s.DB.Now().Truncate(aDay).Add(3*aDay))
}

func TestALongSpanWaitsItsTurnAndIsWhole(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/quiz", standing.Classic, board.Settings{})
	recordAt(t, s, ref, time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), "Ana 1")
	// Only history is read for a span, so that alone is multiplied.
	s.Tamper(`
		WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 50000)
		INSERT INTO history (board_id, played_at, arrival, seat, neutral, entrant_id, player_id, side, place, score, votes,
			rating_before, season, rating, deviation, volatility, points, scored, conceded, played, won, drawn, lost, streak, reached_arrival)
		SELECT board_id, played_at + n, arrival, 0, neutral, entrant_id, player_id, 0, place, score, 0,
			0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
		FROM copies, history`)
	Equal(t, ranked(t, s, ref, between("2024-03-01", "")), "1 Ana 50,001")
}
