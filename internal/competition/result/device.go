package result

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// MaxDeviceDelay is how long after it was played a device's report can still settle at once.
const MaxDeviceDelay = 10 * time.Minute

var errDeviceForItself = apperr.Forbidden("device_reports_itself").At("seats")

// reportByDevice takes a result of one seat, which is the device's own whether or not it is named.
func (s *Service) reportByDevice(tx *db.Tx, b *board.Locked, draft Draft) (Receipt, error) {
	if len(draft.Seats) > 1 {
		return Receipt{}, errDeviceForItself
	}
	own, err := community.MemberByID(tx, b.Community, b.Access.Actor.Player)
	if err != nil {
		return Receipt{}, err
	}
	r := newResult(tx, b)
	r.ByDevice = true
	err = checkDraft(b.View, r, draft, tx.Now(), func(who community.Who) (community.Member, error) {
		if who == (community.Who{}) {
			return own, nil
		}
		named, err := b.Access.Find(tx, who)
		if _, refused := apperr.From(err); refused || err == nil && named.ID != own.ID {
			return own, errDeviceForItself
		}
		return own, err
	})
	if err != nil {
		return Receipt{}, err
	}
	if b.Type.Gallery() {
		return Receipt{}, b.ErrWrongType()
	}
	if err := tag.Resolve(tx, b.Community, r.TagSets()...); err != nil {
		return Receipt{}, err
	}
	trusted, err := r.trusted(tx, b.Settings.Devices)
	switch {
	case err != nil:
	case trusted:
		err = s.insertApproved(tx, &settling{Result: r, board: b})
	default:
		err = insertPending(tx, b, r, "")
	}
	if err != nil {
		return Receipt{}, err
	}
	return receiptOf(tx, b.View, r)
}

// trusted reports whether a device's new report is within its board's bounds.
func (r *Result) trusted(tx *db.Tx, trust board.DeviceTrust) (bool, error) {
	if !trust.AtOnce || !trust.Admits(r.Seats[0].Score) || tx.Now().Sub(r.At) > MaxDeviceDelay {
		return false, nil
	}
	tooMany, err := tx.Row(`
		SELECT 1 FROM results WHERE by_device AND board_id = $1 AND reporter_id = $2 AND reported_at > $3 LIMIT 1 OFFSET $4`,
		r.BoardID, r.Reporter, tx.Now().Add(-time.Hour), trust.Hourly()-1).Find(new(int))
	return !tooMany, err
}

// waitsForModerator reports whether no opponent can approve a report.
func (r Result) waitsForModerator(b board.Board) bool {
	return r.ByDevice || b.Settings.Approval == board.ByModerator
}
