package lifecycle

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// LinkExternal gives a member a game's own id in place of any other or, with none, takes theirs away.
// A guest who has that id is merged into them, if that is asked for.
func (s *Merges) LinkExternal(ctx context.Context, by actor.Actor, slug string, who id.Player, external string,
	mergeGuest bool) (community.Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (m community.Member, err error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return m, err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return m, err
		}
		if m, err = community.MemberByID(tx, a.ID, who); err != nil {
			return m, err
		}
		holder, err := otherHolder(tx, a, m, external)
		if err != nil {
			return m, err
		}
		if holder.ID != 0 && !mergeGuest {
			return m, ErrHeldByGuest.With("Name", holder.Name).At("external_id")
		}
		if err := a.SetExternalID(tx, m.ID, external); err != nil {
			return m, err
		}
		if m.ExternalID = external; holder.ID != 0 {
			merges := newGuestMerges(a, boards)
			if _, err := merges.add(tx, Pair{Guest: holder.ID, Into: community.Who{ID: m.ID}}); err != nil {
				return m, err
			}
			if err := merges.apply(tx); err != nil {
				return m, err
			}
		}
		return m, a.Log(tx, community.Event{Action: "external_id_set", Player: m.ID})
	})
}

// ErrHeldByGuest refuses a link that would merge a guest unasked.
var ErrHeldByGuest = apperr.Conflict("external_id_of_guest")

// otherHolder is the guest who has an id that a member is to get, or zero. It refuses an id that another player has.
func otherHolder(tx *db.Tx, a community.Access, m community.Member, external string) (none community.Member, err error) {
	if external == "" {
		return none, nil
	}
	if err := community.CheckExternalID(external); err != nil {
		return none, err
	}
	switch holder, err := a.Find(tx, community.Who{ExternalID: external}); {
	case errors.Is(err, community.ErrNotAMember) || holder.ID == m.ID:
		return none, nil
	case err == nil && !holder.Guest:
		return none, apperr.Conflict("external_id_taken").With("Name", holder.Name).At("external_id")
	default:
		return holder, err
	}
}
