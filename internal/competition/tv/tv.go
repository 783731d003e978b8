// Package tv gathers what a screen in a club's room shows, and keeps the link by which one without a login may see it.
package tv

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
)

// Rows is how many standings fit on the screen.
const Rows = 10

// Service holds the operations on the screen.
type Service struct {
	db          *db.DB
	boards      *board.Service
	results     *result.Service
	tournaments *tournament.Service
	matches     *matchmaking.Service
}

// New makes the service.
func New(d *db.DB, boards *board.Service, results *result.Service, tournaments *tournament.Service, matches *matchmaking.Service) *Service {
	return &Service{d, boards, results, tournaments, matches}
}

// A Screen is all that it shows. Any part may be empty.
type Screen struct {
	Community community.Community
	// Standings are those of the night's board, or else of the board with the latest result.
	Standings  board.Standings
	Night      matchmaking.Desk
	Tournament *tournament.View
	Latest     *result.Receipt
}

// NewLink makes the secret that shows a community's screen, and nothing else, for as long as the actor
// is a moderator there and keeps their password. Any earlier one stops working.
func (s *Service) NewLink(ctx context.Context, by actor.Actor, slug string) (string, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		a, err := community.Authorize(tx, by, slug, community.Moderate)
		if err := cmp.Or(err, by.RequirePlayerIn(a.ID, actor.Results)); err != nil {
			return "", err
		}
		token, err := auth.NewTVLink(tx, by.Player, a.ID)
		if err != nil {
			return "", err
		}
		return token, a.Log(tx, community.Event{Action: "tv_link_made"})
	})
}

// RevokeLink ends a community's link.
func (s *Service) RevokeLink(ctx context.Context, by actor.Actor, slug string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.Authorize(tx, by, slug, community.Moderate)
		if err != nil {
			return err
		}
		if had, err := auth.RevokeTVLink(tx, a.ID); err != nil || !had {
			return err
		}
		return a.Log(tx, community.Event{Action: "tv_link_revoked"})
	})
}

var errNoLink = apperr.NotFound("tv_link_unknown")

// ScreenByLink is Screen for whoever has a community's link.
func (s *Service) ScreenByLink(ctx context.Context, slug, token string) (Screen, error) {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (community.Access, error) {
		makerID, shown, err := auth.TVLinkMaker(tx, token)
		if err != nil {
			return community.Access{}, db.Missing(err, errNoLink)
		}
		maker, err := player.ByID(tx, makerID)
		if err != nil {
			return community.Access{}, err
		}
		a, err := community.Authorize(tx, actor.Actor{Player: maker.ID, Operator: maker.Operator}, slug, community.Moderate)
		if _, refused := apperr.From(err); refused || err == nil && a.ID != shown {
			return a, errNoLink
		}
		return a, err
	})
	if err != nil {
		return Screen{}, err
	}
	return s.Screen(ctx, actor.Timer(), slug)
}

// Screen reads a community's.
func (s *Service) Screen(ctx context.Context, by actor.Actor, slug string) (screen Screen, err error) {
	a, err := db.Read(ctx, s.db, func(tx *db.Tx) (community.Access, error) { return community.Authorize(tx, by, slug, community.See) })
	if screen.Community = a.Community; err != nil {
		return screen, err
	}
	if screen.Night, err = s.matches.Tonight(ctx, by, slug); err != nil {
		return screen, err
	}
	shown := board.Ref{Community: slug, Board: screen.Night.Board.Slug}
	latest, err := s.results.List(ctx, by, slug, result.Filter{Board: shown.Board, Page: pagination.Request{Limit: 1}})
	if err != nil {
		return screen, err
	}
	if len(latest.Items) > 0 {
		screen.Latest, shown = &latest.Items[0], latest.Items[0].Board.Ref()
	}
	if shown.Board != "" {
		if screen.Standings, err = s.boards.Standings(ctx, by, shown, board.Query{Page: pagination.Request{Limit: Rows}}); err != nil {
			return screen, err
		}
	}
	listed, err := s.tournaments.List(ctx, by, slug, pagination.Request{})
	if i := slices.IndexFunc(listed.Items, func(t tournament.Summary) bool { return t.Status == tournament.Running }); i >= 0 {
		t, err := s.tournaments.GetByID(ctx, by, listed.Items[i].ID)
		screen.Tournament = &t
		return screen, err
	}
	return screen, err
}
