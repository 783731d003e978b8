package result

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// MaxMetadata is the limit of a result's metadata, and of each seat's, in bytes.
const MaxMetadata = 4096

// errExternalIDForApps keeps a member from taking the ids that a game's server is about to use.
var errExternalIDForApps = apperr.Forbidden("external_id_for_apps").At("external_id")

// fillExternal writes into r what an app keeps there for itself.
func (d Draft) fillExternal(r *Result, before Result) (err error) {
	if d.ExternalID != "" {
		if err := community.CheckExternalID(d.ExternalID); err != nil {
			return err
		}
		if before.Seats != nil && d.ExternalID != before.ExternalID {
			return apperr.Invalid("external_id_fixed").At("external_id")
		}
		r.ExternalID = d.ExternalID
	}
	if r.Metadata = cmp.Or(d.Metadata, before.Metadata); len(r.Metadata) > MaxMetadata {
		return errMetadataTooLarge.At("metadata")
	}
	for i := range r.Seats {
		seat := &r.Seats[i]
		if old := before.SeatOf(seat.Player.ID); old >= 0 {
			seat.Metadata = before.Seats[old].Metadata
		}
		if seat.Metadata = cmp.Or(d.Seats[i].Metadata, seat.Metadata); len(seat.Metadata) > MaxMetadata {
			return errMetadataTooLarge.At(seatField(i, "metadata"))
		}
	}
	return nil
}

var errMetadataTooLarge = apperr.Invalid("metadata_too_large").Int("Limit", MaxMetadata)

const selectByExternalID = `SELECT id FROM results WHERE board_id = $1 AND external_id = $2`

// firstReceipt gives the result that has a draft's external id already, as it is now.
func firstReceipt(tx *db.Tx, b board.View, draft Draft) (first Receipt, found bool, err error) {
	if draft.ExternalID == "" || !b.Access.May(community.ApproveAny) {
		return first, false, nil
	}
	var result id.Result
	if found, err = tx.Row(selectByExternalID, b.ID, text.Safe(draft.ExternalID)).Find(&result); !found || err != nil {
		return first, false, err
	}
	r, err := loadOne(tx, result)
	if err != nil {
		return first, false, err
	}
	first, err = receiptOf(tx, b, r)
	return first, true, err
}

// sentResults holds the external ids that are in use, of those that many reports have.
type sentResults map[sentResult]bool

type sentResult struct {
	board      id.Board
	externalID string
}

// queue looks a draft's id up at the next flush.
func (s sentResults) queue(tx *db.Tx, b id.Board, draft Draft) {
	if draft.ExternalID != "" {
		db.Lookup(tx, db.Single, func(id.Result) { s[sentResult{b, draft.ExternalID}] = true }, selectByExternalID, b, text.Safe(draft.ExternalID))
	}
}

// claim reports whether a draft is new. A later one with its id is not.
func (s sentResults) claim(b id.Board, draft Draft) bool {
	key := sentResult{b, draft.ExternalID}
	isNew := draft.ExternalID == "" || !s[key]
	s[key] = true
	return isNew
}

// GetByExternalID is Get for the result that a board has under an app's own id.
func (s *Service) GetByExternalID(ctx context.Context, by actor.Actor, ref board.Ref, external string) (Receipt, error) {
	result, err := db.Read(ctx, s.db, func(tx *db.Tx) (result id.Result, err error) {
		b, err := board.Open(tx, by, ref, community.See)
		if err != nil {
			return 0, err
		}
		err = tx.Row(selectByExternalID, b.ID, text.Safe(external)).Scan(&result)
		return result, db.Missing(err, ErrUnknown.With("ID", text.Quote(external)))
	})
	if err != nil {
		return Receipt{}, err
	}
	return s.Get(ctx, by, result)
}
