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
