package community_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
)

func TestAGuestLosesTheirLabelWithADiscardedNamesake(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Member("club", "Owner", community.Owner)
		write := func(step func(*db.Tx, community.Access) error) {
			Check(t, db.Do(t.Context(), s.DB, func(tx *db.Tx) error {
				return step(tx, Must(community.Lookup(tx, s.Operator, "club"))(t))
			}))
		}
		var guest id.Player
		var people community.Directory
		isLabelled := func() bool {
			return Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) ([]community.Person, error) {
				return people.People(tx, Must(community.Lookup(tx, s.Operator, "club"))(t), []id.Player{guest})
			}))(t)[0].NamesakeGuest
		}
		write(func(tx *db.Tx, a community.Access) error {
			guest = Must(a.AddHidden(tx, community.Who{Name: "Zeca"}))(t).ID
			Must(community.ShowHiddenMembers(tx, a.ID))(t)
			return Err(a.AddHidden(tx, community.Who{DiscordID: "100000000000000001", Username: "zeca", DisplayName: "Zeca"}))
		})
		Equal(t, isLabelled(), true)
		write(func(tx *db.Tx, a community.Access) error { return Err(community.DeleteHiddenMembers(tx, a.ID)) })
		Equal(t, isLabelled(), false)
	})
}
