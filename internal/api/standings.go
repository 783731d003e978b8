package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

func (s *server) standingRoutes(a area) {
	read(a, route{
		"GET " + boardPath + "/standings", "getStandings",
		"Read the top of a board, any page of it, or the rows around a player", actor.Read, http.StatusOK,
	}, s.getStandings)
}

// Standings are part of a board's season. The command line prints them too.
type Standings struct {
	Community string        `json:"community" doc:"The community's slug."`
	Board     string        `json:"board" doc:"The board's slug."`
	Tag       string        `json:"tag,omitempty" doc:"The split that was asked for, such as game:Catan."`
	Type      standing.Type `json:"type" doc:"The board's type, which says what a value is."`
	Season    int           `json:"season" doc:"The season's number. For a period or dates, that of the current season."`
	Period    period.Period `json:"period,omitempty" doc:"The period that was asked for."`
	From      string        `json:"from,omitempty" doc:"The first day that counts, in the community's time zone."`
	To        string        `json:"to,omitempty" doc:"The last day that counts."`
	Total     int           `json:"total" doc:"How many standings the season lists, or a search found."`
	Offset    int           `json:"offset" doc:"How many of them come before these."`
	Standings []Standing    `json:"standings" doc:"The best first; among equals, whoever got there first."`
}

// A Standing is one row of a board.
type Standing struct {
	Position int `json:"position" doc:"Equal standings share a position: 1, 2, 2, 4. In a career, 0 for a standing that the board hides."`
	Person
	Value        float64      `json:"value" doc:"The unrounded rating, the points, the seconds, or a picture's mean stars. Between dates, the rating gained."`
	Peak         *float64     `json:"peak,omitempty" doc:"With sort=peak: the highest rating that a result left them with."`
	WinRate      *float64     `json:"win_rate,omitempty" doc:"With sort=win_rate: won divided by played."`
	Played       int          `json:"played" doc:"Results in the season, or a picture's votes."`
	Won          int          `json:"won" doc:"Only on elo and league boards, like drawn, lost and streak."`
	Drawn        int          `json:"drawn" doc:"Results in which all sides tied."`
	Lost         int          `json:"lost" doc:"Results that another side won."`
	Streak       int          `json:"streak" doc:"Wins in a row, or as a negative number, losses in a row."`
	Scored       *score.Score `json:"scored,omitempty" doc:"On league boards."`
	Conceded     *score.Score `json:"conceded,omitempty" doc:"On league boards."`
	Deviation    float64      `json:"deviation,omitempty" doc:"The rating's uncertainty, in a system that has one."`
	Provisional  bool         `json:"provisional,omitempty" doc:"Whether the rating is still provisional, and so ranks below the others."`
	Medal        int          `json:"medal,omitempty" doc:"1, 2 or 3 for a player who has a medal."`
	Tier         string       `json:"tier,omitempty" doc:"The label of the first tier that it reaches."`
	LastPlayedAt time.Time    `json:"last_played_at,omitzero" doc:"When the latest result was played."`
	Deductions   []Deduction  `json:"deductions,omitempty" doc:"Those that are part of its value."`
	ResultID     id.Result    `json:"result_id,omitempty" doc:"On image boards: the result that holds the picture."`
	Title        string       `json:"title,omitempty" doc:"On image boards: the picture's title."`
}

// StandingsOf gives standings as the API answers with them.
func StandingsOf(s board.Standings) Standings {
	answer := Standings{
		Community: s.Access.Slug, Board: s.Slug, Tag: s.SplitParameter(), Type: s.Type, Season: s.Season.Number, Period: s.Span.Period,
		Total: s.Total, Offset: s.Page.Offset, Standings: rowsOf(s.Type, s.Rows),
	}
	answer.From, answer.To = s.Span.Dates()
	for i, row := range s.Rows {
		answer.Standings[i].Person = personIn(s.Access, row.Player)
		if s.Sort == standing.ByPeak {
			answer.Standings[i].Peak = new(row.Peak)
		}
		if s.Sort == standing.ByWinRate {
			answer.Standings[i].WinRate = new(row.WinRate())
		}
	}
	return answer
}

func rowsOf(t standing.Type, rows []board.Standing) []Standing {
	return each(rows, func(s board.Standing) Standing {
		row := Standing{
			Position: s.Position, Person: personOf(s.Player), Value: s.Value,
			Played: s.Played, Won: s.Won, Drawn: s.Drawn, Lost: s.Lost, Streak: s.Streak,
			Deviation: s.Deviation, Provisional: s.Provisional, Medal: s.Medal, Tier: s.Tier, LastPlayedAt: s.LastPlayed,
		}
		if s.Deductions != nil {
			row.Deductions = each(s.Deductions, deductionOf)
		}
		if t.Tabled() {
			row.Scored, row.Conceded = new(s.Scored), new(s.Conceded)
		}
		if s.Picture != nil {
			row.ResultID, row.Title = s.Picture.Result, s.Picture.Title
		}
		return row
	})
}

type standingsQuery struct {
	OnBoard
	Paging
	Around  string   `query:"around" doc:"Centres the page on a player, by name, id:N, discord:N or external:ID, in place of offset."`
	Search  string   `query:"search" doc:"Lists only names that contain this text, ignoring case and accents."`
	Players []string `query:"player,explode" doc:"Lists only these players, named as for around, with their positions on the whole board. Repeat it up to 500 times."`
	Ranked
}

// Ranked is the parameters that say which of a board's results count, and how its players are ordered.
type Ranked struct {
	InSplit
	Season     int           `query:"season" doc:"A season's number; the current one by default."`
	Period     period.Period `query:"period" doc:"day, week, month, year or all, in the community's time zone; by default the season."`
	Ago        int           `query:"ago" doc:"Goes back this many days, weeks, months or years."`
	From       string        `query:"from" doc:"In place of period: the first day that counts, such as 2026-03-09."`
	To         string        `query:"to" doc:"In place of period: the last day that counts."`
	Sort       standing.Sort `query:"sort" doc:"On a rating board: peak, wins, win_rate, streak or played; by default value."`
	MinResults int           `query:"min_results" doc:"Leaves out players with fewer results; 10 by default for win_rate."`
}

func (r Ranked) ranking() board.Ranking {
	return board.Ranking{
		Tag: r.Tag, Season: r.Season, Sort: r.Sort, MinResults: r.MinResults,
		Period: period.Request{Period: r.Period, Ago: r.Ago, From: r.From, To: r.To},
	}
}

func (s *server) getStandings(ctx context.Context, by actor.Actor, in standingsQuery) (Standings, error) {
	query := board.Query{Ranking: in.ranking(), Page: in.request(), Around: community.ParseWho(in.Around), Search: in.Search}
	query.Players = each(in.Players, community.ParseWho)
	found, err := s.app.Boards.Standings(ctx, by, in.ref(), query)
	return StandingsOf(found), err
}
