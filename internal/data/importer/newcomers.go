package importer

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// newestMember has a lower id than any guest who is made afterwards.
func newestMember(tx *db.Tx, a community.Access) (newest id.Player, err error) {
	err = tx.Row(`SELECT COALESCE(MAX(player_id), 0) FROM members WHERE community_id = $1`, a.ID).Scan(&newest)
	return newest, err
}

// countNewGuests counts the guests that a file has made, and has Discord asked who its accounts are.
func (o *Outcome) countNewGuests(tx *db.Tx, a community.Access, file *sheet.Sheet, since id.Player) error {
	err := tx.Row(`SELECT COUNT(*) FROM members WHERE community_id = $1 AND player_id > $2 AND guest`, a.ID, since).Scan(&o.Guests)
	if err != nil {
		return err
	}
	if o.Guests > 0 && a.DiscordServer != "" {
		o.Warnings = append(o.Warnings, i18n.M("import.guests_in_server").Count(o.Guests))
	}
	if len(file.Ratings)+len(file.XP)+len(file.Balances) > 0 {
		return guildsync.SweepSoon(tx, a.Community)
	}
	return nil
}
