package community

import (
	"cmp"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// Validate refuses stored settings or names that no operation would have taken.
func (c Community) Validate(tx *db.Tx) error {
	_, refusal := c.check()
	err := db.Each(tx, func(name *string) []any { return []any{name} }, func(name string) {
		_, err := text.OptionalLine("name", name, MaxMemberName)
		refusal = cmp.Or(refusal, err)
	}, `SELECT name FROM members WHERE community_id = $1`, c.ID)
	return cmp.Or(err, refusal)
}

// KeepGuestName gives a player with no nickname the name of a guest who has left.
func KeepGuestName(tx *db.Tx, community id.Community, who id.Player, name string) error {
	_, err := store(tx, community, Member{Person: Person{ID: who, Name: name}, Guest: true, Role: Ordinary, Status: Left})
	return err
}

// MakeGuest turns a member whom an archive brought without a nickname into a guest, whom their owner can claim.
func MakeGuest(tx *db.Tx, community id.Community, who id.Player, name string) error {
	return tx.Exec(`
		UPDATE members SET guest = TRUE, role = $3, name = $4, name_key = $5, name_plain = $6,
			status = CASE status WHEN 'waiting' THEN 'left' ELSE status END
		WHERE community_id = $1 AND player_id = $2`, community, who, Ordinary, name, text.Key(name), text.Plain(name))
}

// LockArriving locks a community that an archive is still bringing, and reports whether it is one.
// Only such a community is both hidden and updating.
func LockArriving(tx *db.Tx, community id.Community) (bool, error) {
	return tx.Changed(`UPDATE communities SET updating = TRUE WHERE id = $1 AND hidden AND updating`, community)
}
