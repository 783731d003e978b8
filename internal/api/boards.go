package api

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/standing"
)

const boardPath = communityPath + "/boards/{board}"

func (s *server) boardRoutes(a area) {
	write(a, route{"POST " + communityPath + "/boards", "createBoard", "Create a board", actor.Boards, http.StatusCreated},
		s.createBoard)
	read(a, route{"GET " + communityPath + "/boards", "listBoards", "List a community's boards", actor.Read, http.StatusOK},
		s.listBoards)
	read(a, route{"GET " + boardPath, "getBoard", "Read a board and its settings", actor.Read, http.StatusOK}, s.getBoard)
	write(a, route{
		"PATCH " + boardPath, "changeBoard", "Change a board; new rules replay its history", actor.Boards, http.StatusOK,
	}, s.changeBoard)
}

// OnBoard is the parameters of every route under a board.
type OnBoard struct {
	InCommunity
	Board string `path:"board" doc:"The board's slug."`
}

func (on OnBoard) ref() board.Ref { return board.Ref{Community: on.Community, Board: on.Board} }

type newBoard struct {
	Slug        string            `json:"slug" doc:"Its address: 1 to 50 of a-z, 0-9 and -."`
	Name        string            `json:"name" doc:"Its display name."`
	Type        standing.Type     `json:"type,omitempty" doc:"What its results hold. It cannot be changed. It is required, unless there is a preset."`
	Preset      board.Preset      `json:"preset,omitempty" enum:"chess,table_tennis,football,board_games,racing,arcade" doc:"What is played, in place of type, settings and split_by."`
	Description string            `json:"description,omitempty" doc:"A few lines for its page."`
	Settings    board.Settings    `json:"settings,omitzero" doc:"What is left out takes its default."`
	From        *board.Derivation `json:"from,omitempty" doc:"Makes it a derived board, which ranks the results of others. It cannot be changed."`
	SplitBy     string            `json:"split_by,omitempty" doc:"A tag's name. The board then has a ranking for each of its values too."`
}

// boardChange mirrors board.Details, field for field.
type boardChange struct {
	Name        string         `json:"name,omitempty" doc:"Its display name."`
	Description string         `json:"description,omitempty" doc:"A few lines for its page."`
	Archived    bool           `json:"archived,omitempty" doc:"An archived board can be read but takes no results."`
	Settings    board.Settings `json:"settings,omitzero" doc:"Only the settings that are named change, and null resets one. A list is replaced whole."`
	SplitBy     string         `json:"split_by,omitempty" doc:"A tag's name, for a ranking for each of its values. Null turns that off."`
}

type boardAnswer struct {
	ID           id.Board          `json:"id" doc:"The board's id, as used in an economy's excluded_boards."`
	Community    string            `json:"community" doc:"Its community's slug."`
	Slug         string            `json:"slug" doc:"Its address."`
	Name         string            `json:"name" doc:"Its display name."`
	Type         standing.Type     `json:"type" doc:"What its results hold."`
	Description  string            `json:"description" doc:"A few lines for its page."`
	Archived     bool              `json:"archived" doc:"Whether it is closed to results."`
	Settings     board.Settings    `json:"settings" doc:"What is left out has its default."`
	From         *board.Derivation `json:"from,omitempty" doc:"For a derived board: which results it ranks."`
	SplitBy      string            `json:"split_by,omitempty" doc:"The tag that it is split by."`
	Season       int               `json:"season" doc:"The number of the current season, from 1."`
	SeasonEndsAt *time.Time        `json:"season_ends_at" doc:"When that season is scheduled to end."`
	Previewed
}

func boardOf(v board.View) boardAnswer {
	return boardAnswer{
		ID: v.ID, Community: v.Access.Slug, Slug: v.Slug, Name: v.Name,
		Type: v.Type, Description: v.Description, Archived: v.Archived, From: v.From, SplitBy: v.SplitBy,
		Settings: v.Settings, Season: len(v.Seasons()), SeasonEndsAt: timeOrNull(v.NextSeasonEnd),
	}
}

func (s *server) createBoard(ctx context.Context, by actor.Actor, in InCommunity, body newBoard) (boardAnswer, error) {
	details := board.Details{Name: body.Name, Description: body.Description, Settings: body.Settings, SplitBy: body.SplitBy}
	ref := board.Ref{Community: in.Community, Board: body.Slug}
	if body.Preset != "" {
		if body.Type != "" || body.SplitBy != "" || !reflect.ValueOf(body.Settings).IsZero() {
			return boardAnswer{}, apperr.Invalid("preset_with_type").At("preset")
		}
		a, err := s.app.Communities.Get(ctx, by, in.Community, community.ManageBoards)
		if err != nil {
			return boardAnswer{}, err
		}
		if body.Type, err = body.Preset.Apply(&details, a.Language); err != nil {
			return boardAnswer{}, err
		}
	} else if body.Type == "" {
		return boardAnswer{}, refuseField(apperr.Invalid("field_missing"), "type")
	}
	if body.From != nil {
		v, err := s.app.Boards.Derive(ctx, by, ref, body.Type, details, *body.From)
		return boardOf(v), err
	}
	v, err := s.app.Boards.Create(ctx, by, ref, body.Type, details)
	return boardOf(v), err
}

type boardList struct {
	Boards []boardAnswer `json:"boards" doc:"All of them, archived ones last."`
}

func (s *server) listBoards(ctx context.Context, by actor.Actor, in InCommunity) (boardList, error) {
	views, err := s.app.Boards.List(ctx, by, in.Community)
	return boardList{each(views, boardOf)}, err
}

func (s *server) getBoard(ctx context.Context, by actor.Actor, in OnBoard) (boardAnswer, error) {
	v, err := s.app.Boards.Get(ctx, by, in.ref(), community.See)
	return boardOf(v), err
}

type boardToChange struct {
	OnBoard
	DryRun
}

func (s *server) changeBoard(ctx context.Context, by actor.Actor, in boardToChange, body patch[boardChange]) (boardAnswer, error) {
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (boardAnswer, error) {
		v, err := s.app.Boards.Update(ctx, by, in.ref(), func(details *board.Details) { body.apply((*boardChange)(details)) })
		return boardOf(v), err
	})
}
