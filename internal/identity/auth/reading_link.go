package auth

import (
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
)

// The links of calendars and TV pages let whoever has them read with their maker's rights.
// They are tokens so that whatever ends that player's sessions ends them too.

// readingLinkLife is longer than any site will run.
const readingLinkLife = 100 * 365 * 24 * time.Hour

// NewCalendarLink makes the secret of a player's calendar, and ends any earlier one.
func NewCalendarLink(tx *db.Tx, who id.Player) (string, error) {
	if err := revoke(tx, who, forCalendar); err != nil {
		return "", err
	}
	return tokenRow{purpose: forCalendar, player: who}.issue(tx, readingLinkLife)
}

// CalendarOwner finds whose calendar a secret shows, or gives db.ErrNoRow.
func CalendarOwner(tx *db.Tx, token string) (owner id.Player, err error) {
	err = tx.Row(`SELECT player_id`+whereLive, secret.Hash(token), forCalendar, tx.Now()).Scan(&owner)
	return owner, err
}

// NewTVLink makes the secret of a community's TV page, and ends any earlier one.
func NewTVLink(tx *db.Tx, maker id.Player, of id.Community) (string, error) {
	if _, err := RevokeTVLink(tx, of); err != nil {
		return "", err
	}
	return tokenRow{purpose: forTV, player: maker, detail: communityDetail(of)}.issue(tx, readingLinkLife)
}

// RevokeTVLink reports whether the community had one.
func RevokeTVLink(tx *db.Tx, of id.Community) (bool, error) {
	return tx.Changed(`DELETE FROM tokens WHERE purpose = 'tv' AND detail = $1`, communityDetail(of))
}

// TVLinkMaker finds who made a secret, and for which community, or gives db.ErrNoRow.
func TVLinkMaker(tx *db.Tx, token string) (maker id.Player, of id.Community, err error) {
	err = tx.Row(`SELECT player_id, CAST(detail AS BIGINT)`+whereLive, secret.Hash(token), forTV, tx.Now()).Scan(&maker, &of)
	return maker, of, err
}

func communityDetail(c id.Community) string { return strconv.FormatInt(int64(c), 10) }
