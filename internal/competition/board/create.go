package board

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

// Create makes a board.
func (s *Service) Create(ctx context.Context, by actor.Actor, ref Ref, t standing.Type, details Details) (View, error) {
	checkRoles := s.validateTiers(ctx, by, ref, nil, details.Settings)
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		v, err := Create(tx, by, ref, t, details)
		if err != nil {
			return v, err
		}
		return v, checkRoles(v.Settings)
	})
}

// Create is Service.Create inside a larger operation.
func Create(tx *db.Tx, by actor.Actor, ref Ref, t standing.Type, details Details) (View, error) {
	a, err := community.Authorize(tx, by, ref.Community, community.ManageBoards)
	if err != nil {
		return View{}, err
	}
	if err := community.Lock(tx, a.ID); err != nil {
		return View{}, err
	}
	v, err := Plan(tx, a, ref.Board, t, details)
	if err != nil {
		return View{}, err
	}
	if v, err = CreateHidden(tx, v); err != nil {
		return View{}, err
	}
	return Show(tx, v)
}

// Plan checks a new board, and gives it as it would be. It stores nothing.
func Plan(tx *db.Tx, a community.Access, slug string, t standing.Type, details Details) (v View, err error) {
	if err := cmp.Or(text.CheckSlug(slug), apperr.CheckChoice("type", t, standing.Types()...)); err != nil {
		return v, err
	}
	if details, err = details.check(t); err != nil {
		return v, err
	}
	var count int
	if err := tx.Row(`SELECT COUNT(*) FROM boards WHERE community_id = $1`, a.ID).Scan(&count); err != nil {
		return v, err
	}
	if count >= MaxBoards {
		return v, apperr.Conflict("too_many_boards").Int("Limit", MaxBoards)
	}
	return View{Board{Community: a.ID, Slug: slug, Type: t, Details: details}, a}, nil
}

// CreateHidden stores a board of Plan, which nobody sees until Show.
func CreateHidden(tx *db.Tx, v View) (View, error) {
	b, err := db.One(tx, (*Board).fields, `
		INSERT INTO boards (community_id, slug, type, name, description, settings, hidden) VALUES ($1, $2, $3, $4, $5, $6, TRUE)
		ON CONFLICT (community_id, slug) DO NOTHING RETURNING `+columns,
		v.Access.ID, v.Slug, v.Type, v.Name, v.Description, db.JSON(&v.Settings))
	return View{b, v.Access}, db.Missing(err, apperr.Conflict("slug_taken").With("Slug", v.Slug).At("slug"))
}

// Show completes the creation of a hidden board.
func Show(tx *db.Tx, v View) (View, error) {
	if err := tx.Exec(`UPDATE boards SET hidden = FALSE WHERE id = $1`, v.ID); err != nil {
		return v, err
	}
	l := &Locked{View: v}
	if err := l.scheduleNextSeason(tx, tx.Now()); err != nil {
		return v, err
	}
	return l.View, l.Log(tx, community.Event{Action: "board_created"})
}

// DeleteIfHidden deletes a board that was never shown. Its history must have been swept.
func DeleteIfHidden(tx *db.Tx, board id.Board) error {
	return tx.Exec(`DELETE FROM boards WHERE id = $1 AND hidden`, board)
}
