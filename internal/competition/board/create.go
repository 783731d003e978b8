package board

import (
	"cmp"
	"context"
	"fmt"
	"time"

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

// Derive makes a board that ranks the results of others, those of the past included.
func (s *Service) Derive(ctx context.Context, by actor.Actor, ref Ref, t standing.Type, details Details, from Derivation) (View, error) {
	checkRoles := s.validateTiers(ctx, by, ref, nil, details.Settings)
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		v, err := planLocked(tx, by, ref, t, details)
		if err != nil {
			return v, err
		}
		if err := checkRoles(v.Settings); err != nil {
			return v, err
		}
		if v.From, err = from.check(tx, v.Board); err != nil {
			return v, err
		}
		l, err := createFollower(tx, v)
		if err != nil {
			return v, err
		}
		return Show(tx, l.View)
	})
}

// Create is Service.Create inside a larger operation.
func Create(tx *db.Tx, by actor.Actor, ref Ref, t standing.Type, details Details) (View, error) {
	v, err := planLocked(tx, by, ref, t, details)
	if err != nil {
		return View{}, err
	}
	if v, err = CreateHidden(tx, v); err != nil {
		return View{}, err
	}
	return Show(tx, v)
}

func planLocked(tx *db.Tx, by actor.Actor, ref Ref, t standing.Type, details Details) (View, error) {
	a, err := community.Authorize(tx, by, ref.Community, community.ManageBoards)
	if err != nil {
		return View{}, err
	}
	if err := community.Lock(tx, a.ID); err != nil {
		return View{}, err
	}
	return Plan(tx, a, ref.Board, t, details)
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
	if err := tx.Row(`SELECT COUNT(*) FROM boards WHERE community_id = $1 AND`+listed, a.ID).Scan(&count); err != nil {
		return v, err
	}
	if count >= MaxBoards {
		return v, apperr.Conflict("too_many_boards").Int("Limit", MaxBoards)
	}
	return View{Board{Community: a.ID, Slug: slug, Type: t, Details: details}, a}, nil
}

// CreateHidden stores a board of Plan, which nobody sees until Show.
func CreateHidden(tx *db.Tx, v View) (View, error) {
	taken, err := tx.Row(`SELECT 1 FROM boards WHERE community_id = $1 AND slug = $2`, v.Access.ID, v.Slug).Find(new(int))
	if err != nil {
		return v, err
	}
	if taken {
		return v, apperr.Conflict("slug_taken").With("Slug", v.Slug).At("slug")
	}
	ids, err := db.StableIDs[id.Board](tx, "boards", 1)
	if err != nil {
		return v, err
	}
	v.ID, v.Community = ids[0], v.Access.ID
	// The id is there already if the board's history was written beforehand: see reserve.
	v.Board, err = db.One(tx, (*Board).fields, insertHidden+db.Replacing("id", madeWith)+` RETURNING `+columns, v.newRow()...)
	return v, err
}

const (
	madeWith     = `slug, type, name, description, settings, season_ends, derived_from, split_by, holds_splits`
	insertHidden = `INSERT INTO boards (id, community_id, ` + madeWith + `, hidden)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, TRUE) `
)

func (b Board) newRow() []any {
	var from any
	if b.From != nil {
		from = db.JSON(b.From)
	}
	seasonEnds := append([]time.Time{}, b.SeasonEnds...) // which is stored as a list even if it is empty
	return []any{
		b.ID, b.Community, b.Slug, b.Type, b.Name, b.Description, db.JSON(&b.Settings), db.JSON(&seasonEnds),
		from, b.SplitBy, b.holdsSplits,
	}
}

// reserve keeps a hidden row for a derived board that only a rehearsal has made so far, so that its history can be written.
func (b Board) reserve(tx *db.Tx) error {
	b.Slug = b.unusableSlug()
	return tx.Exec(insertHidden+`ON CONFLICT (id) DO NOTHING`, b.newRow()...)
}

func (b Board) unusableSlug() string { return fmt.Sprint("#", b.ID) }

// Show completes the creation of a hidden board.
func Show(tx *db.Tx, v View) (View, error) {
	if err := tx.Exec(`UPDATE boards SET hidden = FALSE WHERE id = $1`, v.ID); err != nil {
		return v, err
	}
	l := &Locked{View: v}
	if err := l.updateSplits(tx, "", end); err != nil {
		return v, err
	}
	if err := l.scheduleNextSeason(tx, tx.Now()); err != nil {
		return v, err
	}
	return l.View, l.Log(tx, community.Event{Action: "board_created"})
}

// DeleteIfHidden deletes a board that was never shown. Its history must have been swept.
func DeleteIfHidden(tx *db.Tx, board id.Board) error {
	return tx.Exec(`DELETE FROM boards WHERE id = $1 AND hidden`, board)
}
