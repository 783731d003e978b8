package api

import (
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
)

// InSplit is the parameter that picks one split of a board.
type InSplit struct {
	Tag string `query:"tag" doc:"On a board that is split by a tag: the ranking of one value, such as game:Catan."`
}

func (in InSplit) of(on OnBoard) board.Ref {
	return board.Ref{Community: on.Community, Board: on.Board, Tag: in.Tag}
}

type splitList struct {
	Tags []string `json:"tags" doc:"What the parameter tag takes, for the first 1,000 values that have a ranking."`
}

func (s *server) listSplits(ctx context.Context, by actor.Actor, in OnBoard) (splitList, error) {
	found, err := s.app.Boards.Splits(ctx, by, in.ref())
	return splitList{each(found, tag.Tag.Parameter)}, err
}

type outcomeElsewhere struct {
	Board string        `json:"board" doc:"The board's slug."`
	Tag   string        `json:"tag,omitempty" doc:"For a split, such as game:Catan."`
	Seats []seatOutcome `json:"seats" doc:"In the order of the result's."`
}

type seatOutcome struct {
	Name   string   `json:"name" doc:"The player's name."`
	Before *float64 `json:"value_before" doc:"The unrounded rating, the points or the seconds. Null where there was no best yet."`
	After  float64  `json:"value_after" doc:"The same after the result."`
}

func elsewhereOf(r result.Receipt) (all []outcomeElsewhere) {
	for _, o := range r.Elsewhere {
		out := outcomeElsewhere{Board: o.Board.Slug, Tag: o.Board.SplitParameter()}
		for i, change := range o.Seats {
			out.Seats = append(out.Seats, seatOutcome{r.Seats[i].Player.Name, change.Before, change.After})
		}
		all = append(all, out)
	}
	return all
}
