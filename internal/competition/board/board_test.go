package board_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestEqualStandingsShareAPositionAndTheEarlierIsListedFirst(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/arcade", standing.Highscore,
			board.Settings{Tiers: []board.Tier{{Label: "Top", Position: 1}, {Label: "Good", Value: new(100.0)}}})
		for _, game := range []string{"Zed 100", "Ana 99", "Bia 100", "Caio 101", "Zed 100", "Zed 5"} {
			s.Record(ref, game)
		}
		Equal(t, s.Table(ref), "1 Caio 101, 2 Zed 100, 2 Bia 100, 4 Ana 99")
		var worn []string
		for _, row := range s.Standings(ref) {
			worn = append(worn, fmt.Sprint(row.Medal, row.Tier))
			who := community.Who{Name: row.Player.Name}
			Equal(t, Must(s.Boards.Standings(t.Context(), s.Operator, ref,
				board.Query{Around: who, Page: pagination.Request{Limit: 1}}))(t).Rows[0], row)
			Equal(t, Must(s.Boards.Career(t.Context(), s.Operator, ref, who, 0))(t).Standings[0], row)
		}
		Equal(t, worn, []string{"1Top", "2Good", "2Good", "0"})
	})
}

func TestEachTypeOfBoardKeepsItsOwnKindOfStanding(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		for kind, c := range map[standing.Type]struct {
			games []string
			want  string
		}{
			standing.Classic: {[]string{"Ana 0.1, Bia 0.3", "Ana 0.2", "Bia 0", "Caio -2"}, "1 Bia 0.3, 1 Ana 0.3, 3 Caio -2"},
			standing.Time:    {[]string{"Ana 83.456", "Bia 59.85", "Ana 90"}, "1 Bia 59.850, 2 Ana 1:23.456"},
			standing.League: {[]string{
				"Ana 1, Dora 0", "Bia 3, Dora 2", "Caio 2, Dora 0", "Dora 1, Eva 1",
			}, "1 Caio 3, 2 Bia 3, 3 Ana 3, 4 Eva 1, 5 Dora 1"},
		} {
			ref := s.Board("club/"+string(kind), kind, board.Settings{})
			for _, game := range c.games {
				s.Record(ref, game)
			}
			Equal(t, s.Table(ref), c.want)
		}
	})
}

func TestATotalStopsAtItsLimit(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/points", standing.Classic, board.Settings{})
		s.Record(ref, "Ana 1000000000000")
		Refused(t, Err(s.Results.Report(t.Context(), s.Operator, ref, Game("Bia 1, Ana 0.001"))), "score_total_too_large")
		Equal(t, s.Table(ref), "1 Ana 1,000,000,000,000")
	})
}

func TestSearchIgnoresCaseAndAccentsAndKeepsPositions(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/points", standing.Classic, board.Settings{})
		s.Record(ref, "João 1, Ana 3, JOANA 2, 100% 0")
		for search, want := range map[string][]int{"joa": {2, 3}, "ÃO": {3}, "%": {4}, "_": nil} {
			var got []int
			for _, row := range Must(s.Boards.Standings(t.Context(), s.Operator, ref, board.Query{Search: search}))(t).Rows {
				got = append(got, row.Position)
			}
			Equal(t, got, want)
		}
	})
}

func TestFiltersHideTheIdleTheGoneAndBots(t *testing.T) {
	const day = 24 * time.Hour
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/points", standing.Classic, board.Settings{InactiveDays: 10, HideLeavers: true, HideMedals: true})
		Must(s.Players.Create(t.Context(), s.Operator, player.Draft{Nickname: "Robo", Regular: true}))(t)
		s.Member("club", "Robo", community.Ordinary)
		bia := s.Member("club", "Bia", community.Ordinary)
		s.Record(ref, "Robo 9, Ana 3")
		s.Wait(9 * day)
		s.Record(ref, "Bia 2, Caio 1")
		Equal(t, s.Table(ref), "1 Ana 3, 2 Bia 2, 3 Caio 1")
		s.Wait(2 * day)
		Equal(t, s.Table(ref), "1 Bia 2, 2 Caio 1")
		Check(t, s.Memberships.Leave(t.Context(), bia, "club"))
		Equal(t, s.Table(ref), "1 Caio 1")
		Equal(t, s.Standings(ref)[0].Medal, 0)
		Refused(t, Err(s.Boards.Standings(t.Context(), s.Operator, ref, board.Query{Around: community.Who{Name: "Ana"}})),
			"not_on_board")
	})
}

func TestDecayShowsOnTheBoardAndIsChargedOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo,
			board.Settings{Rating: rating.Settings{Decay: &rating.Decay{AfterDays: 14, PointsPerWeek: 5}}})
		s.Record(ref, "Ana > Bia")
		Equal(t, s.Table(ref), "1 Ana 1516, 2 Bia 1484")
		s.Wait(30 * 24 * time.Hour)
		Equal(t, s.Table(ref), "1 Ana 1506, 2 Bia 1484")
		Equal(t, *s.Record(ref, "Ana = Caio").Settlement().Seats[0].Before, 1506)
		Equal(t, s.Table(ref), "1 Ana 1506, 2 Caio 1500, 3 Bia 1484")
	})
}

func TestScheduledSeasonsEndOnTimeAfterDowntime(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		Must(s.Communities.Create(t.Context(), s.Operator, "club",
			community.Settings{Name: "Clube", TimeZone: "America/Sao_Paulo"}))(t)
		ref := s.Board("club/ladder", standing.Elo, board.Settings{SeasonMonths: 1})
		s.Record(ref, "Ana > Bia")
		s.Clock.Advance(50 * 24 * time.Hour)
		s.Record(ref, "Bia > Ana") // before the jobs have caught up
		s.Wait(0)

		b := Must(s.Boards.Get(t.Context(), s.Operator, ref, community.See))(t)
		first := func(month time.Month) time.Time { return time.Date(2026, month, 1, 3, 0, 0, 0, time.UTC) }
		Equal(t, append(b.SeasonEnds, b.NextSeasonEnd), []time.Time{first(time.July), first(time.August), first(time.September)})
		Equal(t, s.Table(ref), "1 Bia 1516, 2 Ana 1484")
		Equal(t, Must(s.Boards.AllStandings(t.Context(), s.Operator, ref, 1))(t).Rows[0].Player.Name, "Ana")
		Refused(t, Err(s.Boards.AllStandings(t.Context(), s.Operator, ref, 4)), "season_unknown")
	})
}

func TestChangingTheSystemReplaysEverything(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Record(ref, "Ana > Bia")
		for _, c := range []struct {
			system rating.System
			want   string
		}{
			{rating.Glicko2, "1 Ana 1662, 2 Bia 1338"}, {rating.OpenSkill, "1 Ana 27.64, 2 Bia 22.36"},
			{rating.Elo, "1 Ana 1516, 2 Bia 1484"},
		} {
			Must(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.Settings.Rating.System = c.system }))(t)
			Equal(t, s.Table(ref), c.want)
			s.RequireSound()
		}
	})
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/points", standing.Classic, board.Settings{})
		for field, settings := range map[string]board.Settings{
			"settings.rating":      {Rating: rating.Settings{K: 10}},
			"settings.approval":    {Approval: board.ByOpponent},
			"settings.min_results": {MinResults: -1},
			"settings.tiers[0]":    {Tiers: []board.Tier{{Label: "Gold"}}},
		} {
			refusal, _ := apperr.From(Err(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) {
				d.Settings = settings
			})))
			Equal(t, refusal.Field, field)
		}
		Must(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.Archived = true }))(t)
		Refused(t, Err(s.Results.Report(t.Context(), s.Operator, ref, Game("Ana 1"))), "board_archived")
	})
}

func TestCareersChancesAndFairTeams(t *testing.T) {
	named := func(names ...string) (who []community.Who) {
		for _, name := range names {
			who = append(who, community.Who{Name: name})
		}
		return who
	}
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		for _, game := range []string{"Ana > Bia", "Bia > Ana > Caio", "Ana+Dora = Bia"} {
			s.Record(ref, game)
		}
		c := Must(s.Boards.Career(t.Context(), s.Operator, ref, named("Ana")[0], 0))(t)
		Equal(t, []int{len(c.Chart), len(c.Rivals), c.Rivals[0].Won, c.Rivals[0].Drawn, c.Rivals[0].Lost, len(c.BestWins)},
			[]int{3, 2, 1, 1, 1, 2})
		Equal(t, Must(s.Boards.HeadToHead(t.Context(), s.Operator, ref, named("Ana")[0], named("Bia")[0]))(t), c.Rivals[0])

		for name, value := range map[string]float64{"Ana": 1900, "Bia": 1700, "Caio": 1500, "Dora": 1300} {
			Must(s.Boards.SetRating(t.Context(), s.Operator, ref, named(name)[0], value, time.Time{}))(t)
		}
		if chance := Must(s.Boards.Chances(t.Context(), s.Operator, ref, named("Ana"),
			named("Caio"), false))(t)[0].Chance; math.Abs(chance-10.0/11) > 1e-9 {
			t.Errorf("400 points ahead has a chance of %v", chance)
		}
		fair := Must(s.Boards.FairTeams(t.Context(), s.Operator, ref, named("Ana", "Bia", "Caio", "Dora")))(t)
		Equal(t, []string{fair[0].Players[1].Name, fmt.Sprint(fair[0].Chance, fair[1].Rating)}, []string{"Dora", "0.5 1600"})
		Refused(t, Err(s.Boards.FairTeams(t.Context(), s.Operator, ref, named("Ana", "ana"))), "player_twice")
	})
}

func TestReadersBesideAWriterAlwaysSeeAWholeBoard(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		writing, stop := context.WithCancel(t.Context())
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				for writing.Err() == nil {
					whole, err := s.Boards.AllStandings(t.Context(), s.Operator, ref, 0)
					sum := 0.0
					for _, row := range whole.Rows {
						sum += row.Value - 1500
					}
					if err != nil || math.Abs(sum) > 1e-6 || !slices.IsSortedFunc(whole.Rows, func(a, b board.Standing) int {
						return int((b.Value - a.Value) * 1e3)
					}) {
						t.Errorf("read %v, %v", whole.Rows, err)
						return
					}
				}
			})
		}
		for n := range 100 {
			s.Record(ref, fmt.Sprintf("p%d > q%d", n%7, n%5))
		}
		stop()
		readers.Wait()
	})
}
