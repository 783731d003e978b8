package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// BanRefusal tells a banned actor so, and until when.
func (a Access) BanRefusal() *apperr.Error {
	refusal := apperr.Forbidden("banned")
	if !a.BannedUntil.IsZero() {
		refusal.Message = i18n.M("member.banned_until").Nest("Moment", i18n.Moment(a.BannedUntil.In(a.Zone()))).With("Zone", a.TimeZone)
	}
	return refusal
}

// NextBanToEnd finds the banned member whose ban ends first.
func NextBanToEnd(tx *db.Tx, community id.Community) (m Member, found bool, err error) {
	found, err = tx.Row(selectMember+`AND m.status <> 'active' AND m.status = 'banned' AND m.banned_until IS NOT NULL
		ORDER BY m.banned_until, m.player_id LIMIT 1`, community).Find(m.fields()...)
	return m, found, err
}

// outlasts reports whether a member's ban ends later than another's, or than no ban at all.
func (m Member) outlasts(other Member) bool {
	switch {
	case m.Status != Banned || other.Status != Banned:
		return m.Status == Banned
	case m.BannedUntil.IsZero() || other.BannedUntil.IsZero():
		return m.BannedUntil.IsZero()
	default:
		return m.BannedUntil.After(other.BannedUntil)
	}
}
