package api

import (
	"time"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
)

type matchAnswer struct {
	ID       id.Match           `json:"id" doc:"Identifies it."`
	Board    string             `json:"board" doc:"The slug of its board."`
	Status   matchmaking.Status `json:"status" enum:"invited,scheduled,ready_check,teams,map,playing,disputed,reported,cancelled,lapsed" doc:"Its step."`
	Deadline time.Time          `json:"deadline,omitzero" doc:"When that step runs out of time."`
	StartsAt time.Time          `json:"starts_at,omitzero" doc:"A challenge's time."`
	Table    int                `json:"table,omitempty" doc:"At a club night."`
	Players  []matchPlayer      `json:"players" doc:"All of them."`
	Sides    []matchSide        `json:"sides" doc:"They have no players until the ready check is over."`
	Turn     int                `json:"turn,omitempty" doc:"The side that picks or bans now."`
	Maps     []string           `json:"maps,omitempty" doc:"Those that are left to choose from."`
	Map      string             `json:"map,omitempty" doc:"The one that is played."`
	Code     string             `json:"lobby_code,omitempty" doc:"Only when acting for one of its players."`
	Result   *id.Result         `json:"result_id" doc:"Null until it is reported."`
	Rematch  id.Match           `json:"rematch_id,omitempty" doc:"The match that followed it."`
}

type matchPlayer struct {
	Person
	Ready      bool   `json:"ready" doc:"Whether they have answered the ready check."`
	Voted      bool   `json:"voted" doc:"Whether they have given their word on the result."`
	Leaving    bool   `json:"wants_substitute,omitempty" doc:"Whether they have asked for one."`
	Substitute string `json:"substitute,omitempty" doc:"The nickname of one who has offered."`
}

type matchSide struct {
	Players []string `json:"players" doc:"Their nicknames, the captain first."`
	Captain string   `json:"captain,omitempty" doc:"A nickname."`
	Chance  *float64 `json:"chance,omitempty" doc:"Its expected score, on a board with ratings."`
}

func matchOf(m matchmaking.MatchView) matchAnswer {
	answer := matchAnswer{
		ID: m.ID, Board: m.Board.Slug, Status: m.Status, Deadline: m.Deadline, StartsAt: m.StartsAt, Table: m.Table,
		Turn: m.Turn(), Maps: m.Maps, Map: m.Map, Code: m.Code, Result: orNull(m.Result), Rematch: m.Rematch,
	}
	answer.Players = each(m.Seats, func(s matchmaking.Seat) matchPlayer {
		return matchPlayer{personOf(s.Player), s.Ready, s.Vote != nil, s.Leaving, m.Substitutes[s.Substitute].Nickname}
	})
	answer.Sides = each(m.Sides(), func(seats []matchmaking.Seat) (side matchSide) {
		if side.Players = each(seats, func(s matchmaking.Seat) string { return nicknameOf(s.Player) }); len(seats) > 0 && seats[0].Captain {
			side.Captain = side.Players[0]
		}
		return side
	})
	for i, chance := range m.Chances() {
		answer.Sides[i].Chance = &chance
	}
	return answer
}

func matchOrError(m matchmaking.MatchView, err error) (matchAnswer, error) { return matchOf(m), err }
