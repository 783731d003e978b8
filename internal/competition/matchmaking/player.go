package matchmaking

import (
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// RemovePlayer takes someone who has left a community out of its queues, its nights and its matches that have
// not begun. One that is being played goes on, or leaving would be a way out of a loss.
func RemovePlayer(tx *db.Tx, a community.Access, player id.Player) error {
	return removePlayer(tx, a, player, func(m Match) bool { return m.Status != Playing && m.Status != Disputed })
}

func removePlayer(tx *db.Tx, a community.Access, player id.Player, ends func(Match) bool) error {
	if err := lockCommunity(tx, a.ID); err != nil {
		return err
	}
	if err := leaveQueues(tx, a, player); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM night_players WHERE player_id = $2 AND night_id IN (SELECT id FROM nights WHERE community_id = $1)`,
		a.ID, player); err != nil {
		return err
	}
	own, err := matchesWhere(tx, a, `deadline IS NOT NULL AND id IN (SELECT match_id FROM match_seats WHERE player_id = $2) ORDER BY id`,
		player)
	for _, m := range own {
		var err error
		switch l := (&loaded{m, tx}); {
		case !ends(m):
		case m.Status.TakesVotes() || m.Status == Invited:
			if err = l.callOff(Cancelled); err == nil {
				err = l.save()
			}
		default:
			err = l.dissolve(player)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// Erase is for an account that is deleted. Its seats in matches that are over stay, under no name.
func Erase(tx *db.Tx, player id.Player) error {
	communities, err := db.Column[id.Community](tx, `SELECT id FROM communities WHERE NOT hidden AND id IN (
		SELECT community_id FROM match_versions JOIN members USING (community_id) WHERE player_id = $1) ORDER BY id`, player)
	if err != nil {
		return err
	}
	for _, c := range communities {
		a, err := community.AccessOfTask(tx, actor.Timer(), c)
		if err != nil {
			return err
		}
		if err := removePlayer(tx, a, player, func(Match) bool { return true }); err != nil {
			return err
		}
	}
	return tx.Exec(`DELETE FROM queue_dodges WHERE player_id = $1`, player)
}

// Merge gives one member's matches and nights to another. A match that would have them twice, or while they are in another, is cancelled.
func Merge(tx *db.Tx, a community.Access, from, into id.Player) error {
	busy, err := occupiedBy(tx, a.ID, into)
	if err != nil {
		return err
	}
	err = tx.Exec(`INSERT INTO night_players (night_id, player_id, arrived_at) SELECT night_id, $3, arrived_at FROM night_players
		WHERE player_id = $2 AND night_id IN (SELECT id FROM nights WHERE community_id = $1) ON CONFLICT DO NOTHING`, a.ID, from, into)
	if err != nil {
		return err
	}
	ends := func(m Match) bool { return !m.Status.TakesVotes() || m.SeatOf(into) != nil || busy != 0 }
	if err := removePlayer(tx, a, from, ends); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE match_seats SET player_id = $3 WHERE player_id = $2 AND match_id IN (SELECT id FROM matches WHERE community_id = $1)`,
		`UPDATE queue_dodges SET player_id = $3 WHERE community_id = $1 AND player_id = $2
			AND NOT EXISTS (SELECT 1 FROM queue_dodges WHERE community_id = $1 AND player_id = $3)`,
	} {
		if err := tx.Exec(statement, a.ID, from, into); err != nil {
			return err
		}
	}
	if busy, err = occupiedBy(tx, a.ID, into); err != nil || busy == 0 {
		return err
	}
	return leaveQueues(tx, a, into)
}

// Audit checks that every match which is not over has a deadline that is kept, and keeps its players busy just when it should.
func Audit(tx *db.Tx, report func(i18n.Message)) error {
	wrong, err := db.Column[int64](tx, `
		SELECT m.id FROM matches m JOIN communities c ON c.id = m.community_id WHERE NOT c.hidden AND (
			(m.deadline IS NULL) <> (m.status IN ('reported', 'cancelled', 'lapsed'))
			OR m.deadline IS NOT NULL AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = $1 AND key = m.id)
			OR EXISTS (SELECT 1 FROM match_seats s WHERE s.match_id = m.id
				AND (s.busy_in IS NOT NULL) <> (m.status IN ('ready_check', 'teams', 'map', 'playing')))
			OR (SELECT COUNT(*) FROM fixture_games g WHERE g.fixture_id = m.fixture_id) > CASE m.status WHEN 'reported' THEN 1 ELSE 0 END
		) ORDER BY m.id`, DeadlineJob)
	for _, m := range wrong {
		report(i18n.M("audit.match").With("ID", strconv.FormatInt(m, 10)))
	}
	return err
}
