package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
)

func (s *server) careerRoutes(a area) {
	const career = boardPath + "/players/{player}"
	read(a, route{"GET " + career, "getCareer", "Read a player's record on a board", actor.Read, http.StatusOK}, s.getCareer)
	read(a, route{
		"GET " + career + "/against/{opponent}", "getHeadToHead",
		"Read one player's record against another", actor.Read, http.StatusOK,
	}, s.getHeadToHead)
	read(a, route{
		"GET " + communityPath + "/members/{player_id}/standings", "listPositions",
		"Read a member's standing on every board where they have one", actor.Read, http.StatusOK,
	}, s.listPositions)
}

// OfEntrant is the parameters that name a player on a board.
type OfEntrant struct {
	OnBoard
	Player string `path:"player" doc:"A member, by name, id:N, discord:N or external:ID."`
}

type careerQuery struct {
	OfEntrant
	InSplit
	Season int `query:"season" doc:"The season of the standing; the current one by default."`
}

type career struct {
	Person
	Season    int          `json:"season" doc:"The season of the standing."`
	Total     int          `json:"total" doc:"How many standings that season lists."`
	Standings []Standing   `json:"standings" doc:"The player's standing, if they have one, or those of their pictures."`
	Chart     []chartPoint `json:"chart" doc:"The standing's value through all seasons, reduced to at most 400 points."`
	Rivals    []rival      `json:"rivals" doc:"The record against the most frequent opponents."`
	BestWins  []win        `json:"best_wins" doc:"The highest-rated opponents beaten."`
}

type chartPoint struct {
	At    time.Time `json:"at" doc:"When the result was played."`
	Value float64   `json:"value" doc:"The value after it."`
}

type rival struct {
	Opponent Person `json:"opponent" doc:"Whom the record is against."`
	Won      int    `json:"won" doc:"Results placed above them."`
	Drawn    int    `json:"drawn" doc:"Results placed level with them."`
	Lost     int    `json:"lost" doc:"Results placed below them."`
}

func rivalOf(r board.Rival) rival { return rival{personOf(r.Player), r.Won, r.Drawn, r.Lost} }

type win struct {
	ResultID id.Result `json:"result_id" doc:"The result."`
	PlayedAt time.Time `json:"played_at" doc:"When it was played."`
	Opponent Person    `json:"opponent" doc:"Who was beaten."`
	Rating   float64   `json:"rating" doc:"Their rating before it."`
}

func (s *server) getCareer(ctx context.Context, by actor.Actor, in careerQuery) (career, error) {
	c, err := s.app.Boards.Career(ctx, by, in.of(in.OnBoard), community.ParseWho(in.Player), in.Season)
	return career{
		Person: personOf(c.Player), Season: c.Season.Number, Total: c.Total, Standings: rowsOf(c.Type, c.Standings),
		Chart:    each(c.Chart, func(p board.Point) chartPoint { return chartPoint{p.At, p.Value} }),
		Rivals:   each(c.Rivals, rivalOf),
		BestWins: each(c.BestWins, func(w board.Win) win { return win{w.Result, w.At, personOf(w.Opponent), w.Rating} }),
	}, err
}

type ofRivals struct {
	OfEntrant
	Opponent string `path:"opponent" doc:"Another member, named likewise."`
}

func (s *server) getHeadToHead(ctx context.Context, by actor.Actor, in ofRivals) (rival, error) {
	r, err := s.app.Boards.HeadToHead(ctx, by, in.ref(), community.ParseWho(in.Player), community.ParseWho(in.Opponent))
	return rivalOf(r), err
}

type position struct {
	Board     string     `json:"board" doc:"The board's slug."`
	Total     int        `json:"total" doc:"How many standings its current season lists."`
	Standings []Standing `json:"standings" doc:"The member's standing, or those of their pictures."`
}

type positionList struct {
	Boards []position `json:"boards" doc:"The boards on which the member has a standing."`
}

func (s *server) listPositions(ctx context.Context, by actor.Actor, in OfMember) (positionList, error) {
	careers, err := s.app.Boards.Positions(ctx, by, in.Community, in.Player)
	return positionList{each(careers, func(c board.Career) position {
		return position{c.Slug, c.Total, rowsOf(c.Type, c.Standings)}
	})}, err
}
