package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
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
	Type      standing.Type `json:"type" doc:"The board's type, which says what a value is."`
	Season    int           `json:"season" doc:"The season's number."`
	Total     int           `json:"total" doc:"How many standings the season lists, or a search found."`
	Offset    int           `json:"offset" doc:"How many of them come before these."`
	Standings []Standing    `json:"standings" doc:"The best first; among equals, whoever got there first."`
}

// A Standing is one row of a board.
type Standing struct {
	Position int `json:"position" doc:"Equal standings share a position: 1, 2, 2, 4. In a career, 0 for a standing that the board hides."`
	Person
	Value        float64      `json:"value" doc:"The unrounded rating, the points, the seconds, or a picture's mean stars."`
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
	ResultID     id.Result    `json:"result_id,omitempty" doc:"On image boards: the result that holds the picture."`
	Title        string       `json:"title,omitempty" doc:"On image boards: the picture's title."`
}

// StandingsOf gives standings as the API answers with them.
func StandingsOf(s board.Standings) Standings {
	return Standings{
		Community: s.Access.Slug, Board: s.Slug, Type: s.Type, Season: s.Season.Number,
		Total: s.Total, Offset: s.Page.Offset, Standings: rowsOf(s.Type, s.Rows),
	}
}

func rowsOf(t standing.Type, rows []board.Standing) []Standing {
	return each(rows, func(s board.Standing) Standing {
		row := Standing{
			Position: s.Position, Person: personOf(s.Player), Value: s.Value,
			Played: s.Played, Won: s.Won, Drawn: s.Drawn, Lost: s.Lost, Streak: s.Streak,
			Deviation: s.Deviation, Provisional: s.Provisional, Medal: s.Medal, Tier: s.Tier, LastPlayedAt: s.LastPlayed,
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
	Around string `query:"around" doc:"Centres the page on a player, by name, id:N or discord:N, in place of offset."`
	Search string `query:"search" doc:"Lists only names that contain this text, ignoring case and accents."`
	Season int    `query:"season" doc:"A season's number; the current one by default."`
}

func (s *server) getStandings(ctx context.Context, by actor.Actor, in standingsQuery) (Standings, error) {
	query := board.Query{Season: in.Season, Page: in.request(), Around: community.ParseWho(in.Around), Search: in.Search}
	found, err := s.app.Boards.Standings(ctx, by, in.ref(), query)
	return StandingsOf(found), err
}
