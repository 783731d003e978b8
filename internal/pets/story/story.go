// Package story tells what a bew has lived through. It stores nothing: titles are worked out from the
// battles that stand, so cancelling a result takes back whatever title it earned.
package story

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bew"
)

// Service holds the operations on stories.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// How much of a story is listed: the latest.
const (
	MaxBattles = 5
	MaxOwners  = 20
)

// A Story is a living bew's.
type Story struct {
	Bew   collection.Bew
	Deeds bew.Deeds
	// Owners are in order, the present one last.
	Owners  []Owner
	Battles []duel.Duel
}

// An Owner is a player who has had the bew.
type Owner struct {
	Nickname string
	Since    time.Time
}

// Title is the one that the bew wears: its owner's choice, or else the last that it has of bew.Titles.
func (s Story) Title() bew.Title {
	earned := s.Deeds.Titles()
	switch {
	case slices.Contains(earned, s.Bew.Title):
		return s.Bew.Title
	case len(earned) > 0:
		return earned[len(earned)-1]
	default:
		return ""
	}
}

// Get reads a living bew's story. It is public.
func (s *Service) Get(ctx context.Context, which bew.ID) (Story, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Story, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return Story{}, err
		}
		b, err := collection.Find(tx, which)
		if err != nil {
			return Story{}, err
		}
		return read(tx, b)
	})
}

func read(tx *db.Tx, b collection.Bew) (s Story, err error) {
	s.Bew, s.Deeds.Bond = b, b.Bond()
	err = tx.Row(`
		SELECT COUNT(*), COUNT(*) FILTER (WHERE w.won), COALESCE(SUM(w.knockouts), 0), COALESCE(MAX(w.knockouts), 0),
			COUNT(DISTINCT d.stage) FILTER (WHERE w.won AND d.kind = 'journey'), COUNT(*) FILTER (WHERE w.won AND d.kind = 'cup')
		FROM bew_battles w JOIN battles d ON d.id = w.battle_id LEFT JOIN results r ON r.id = d.result_id
		WHERE w.bew_id = $1 AND d.at >= $2 AND COALESCE(r.status, '') <> 'cancelled'`, b.ID.String(), b.BornAt).
		Scan(&s.Deeds.Battles, &s.Deeds.Wins, &s.Deeds.Knockouts, &s.Deeds.MostKnockouts, &s.Deeds.JourneyWins, &s.Deeds.CupWins)
	if err != nil {
		return s, err
	}
	s.Owners, err = db.All(tx, func(o *Owner) []any { return []any{&o.Nickname, &o.Since} }, `
		SELECT p.nickname, a.got_at FROM album_bews a JOIN players p ON p.id = a.player_id WHERE a.bew_id = $1 AND a.got_at >= $2
		ORDER BY a.got_at DESC, a.departure LIMIT $3`, b.ID.String(), b.BornAt, MaxOwners)
	if err != nil {
		return s, err
	}
	slices.Reverse(s.Owners)
	s.Deeds.Owners = len(s.Owners)
	s.Battles, err = duel.OfBew(tx, b.ID, b.BornAt, MaxBattles)
	return s, err
}

// WearTitle has one of the actor's bews wear a title that it has earned.
func (s *Service) WearTitle(ctx context.Context, by actor.Actor, which bew.ID, title bew.Title) (Story, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Story, error) {
		_, b, err := collection.AuthorizeWithBew(tx, by, which)
		if err := cmp.Or(err, apperr.CheckChoice("title", title, bew.Titles()...)); err != nil {
			return Story{}, err
		}
		b.Title = title
		told, err := read(tx, b)
		if err != nil {
			return told, err
		}
		if told.Title() != title {
			return told, apperr.Conflict("title_not_earned").With("Name", b.Name).Nest("How", title.Description()).At("title")
		}
		return told, collection.SetTitle(tx, which, title)
	})
}
