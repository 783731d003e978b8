package community

import (
	"cmp"
	"strconv"

	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// Merge leaves a guest's name leading to the member whom they became.
func Merge(tx *db.Tx, community id.Community, guest Member) error {
	guest.Status = merged
	_, err := store(tx, community, guest)
	return err
}

// Rename follows a change of nickname wherever the player goes by it.
func Rename(tx *db.Tx, who id.Player, from, to string) error {
	return tx.Exec(`UPDATE members SET name = $3, name_key = $4, name_plain = $4 WHERE player_id = $1 AND name = $2`, who, from, to, text.Key(to))
}

// Erase ends a player's memberships and takes their names off them, those that
// they had as a guest included.
func Erase(tx *db.Tx, who id.Player) error {
	name := "Anon " + strconv.FormatInt(int64(who), 10)
	return cmp.Or(
		tx.Exec(`UPDATE log SET detail = $2 WHERE action = 'guest_merged' AND player_id = $1
			AND community_id IN (SELECT community_id FROM members WHERE player_id = $1)`, who, name),
		tx.Exec(`
			UPDATE members SET name = $2, name_key = $3, name_plain = $3, role = 'member', status = CASE status WHEN 'banned' THEN status ELSE $4 END
			WHERE player_id = $1`, who, name, text.Key(name), Erased),
		tx.Exec(`UPDATE members SET name = '', name_key = '', name_plain = '', guest = FALSE
			WHERE player_id IN (SELECT id FROM players WHERE merged_into = $1)`, who),
		tx.Exec(`DELETE FROM community_requests WHERE player_id = $1`, who))
}
