package community_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestASearchOfAVeryLargeCommunityFindsHowNamesStart(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Record(ref, "Ana, Mariana")
		search := func(part string) (found [2][]string) {
			for _, m := range Must(s.Communities.Members(t.Context(), s.Operator, "club", community.MemberFilter{Search: part}))(t).
				Items {
				found[0] = append(found[0], m.Name)
			}
			for _, row := range Must(s.Boards.Standings(t.Context(), s.Operator, ref, board.Query{Search: part}))(t).Rows {
				found[1] = append(found[1], row.Player.Name)
			}
			return found
		}
		addGuests := func(count int) {
			s.Tamper(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n
				WHERE i < $1) INSERT INTO players (created_at) SELECT -1 FROM n`, count)
			s.Tamper(`
				INSERT INTO members (community_id, player_id, name, name_key, name_plain, guest, role, status, joined_at)
				SELECT c.id, p.id, 'p' || p.id, 'p' || p.id, 'p' || p.id, TRUE, 'member', 'active', 1
				FROM communities c, players p WHERE c.slug = 'club' AND p.created_at < 0`)
			s.Tamper(`UPDATE players SET created_at = 1 WHERE created_at < 0`)
		}

		addGuests(community.MaxScanned - 2)
		Equal(t, search("AN"), [2][]string{{"Ana", "Mariana"}, {"Ana", "Mariana"}})
		addGuests(1)
		Equal(t, search("AN"), [2][]string{{"Ana"}, {"Ana"}})
	})
}
