package tournament

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bracket"
)

// RemovePlayer takes someone who has left a community, or with zero the site, out of the tournaments that are not over.
func RemovePlayer(tx *db.Tx, in id.Community, player id.Player) error {
	all, err := db.Column[id.Tournament](tx, selectEntered+`
		AND CAST($2 AS BIGINT) IN (0, c.id) AND t.status NOT IN ('finished', 'cancelled') ORDER BY t.id`, player, in)
	if err != nil {
		return err
	}
	for _, which := range all {
		t, err := lockForJob(tx, which)
		if err != nil {
			return err
		}
		if e := t.entrantOf(player); e != nil {
			if err := t.removePlayer(e, player); err != nil {
				return err
			}
		}
		if err := t.save(); err != nil {
			return err
		}
	}
	return nil
}

// Erase is for an account that is deleted. Its entries stay, under no name.
func Erase(tx *db.Tx, player id.Player) error {
	return RemovePlayer(tx, 0, player)
}

func lockForTask(tx *db.Tx, a community.Access, which id.Tournament) (*loaded, error) {
	onBoard, err := boardOf(tx, which)
	if err != nil {
		return nil, err
	}
	b, err := board.LockForTask(tx, a, onBoard)
	if err != nil {
		return nil, err
	}
	return load(tx, b.View, which)
}

// Merge gives one member's entries and prizes to another.
func Merge(tx *db.Tx, a community.Access, from, into id.Player) error {
	all, err := db.Column[id.Tournament](tx, selectEntered+`AND c.id = $2 ORDER BY t.id`, from, a.ID)
	if err != nil {
		return err
	}
	for _, which := range all {
		t, err := lockForTask(tx, a, which)
		if err != nil {
			return err
		}
		if err := t.merge(from, into); err != nil {
			return err
		}
	}
	return nil
}

// merge leaves the survivor playing for one entrant only. Of two, that is the one with more games.
func (t *loaded) merge(from, into id.Player) error {
	err := t.tx.Exec(`UPDATE prizes SET player_id = $3 WHERE tournament_id = $1 AND player_id = $2`, t.ID, from, into)
	if err != nil {
		return err
	}
	spare, kept := t.entrantOf(from), t.entrantOf(into)
	for i := range t.entrants {
		e := &t.entrants[i]
		seat := slices.IndexFunc(e.Players, func(p community.Person) bool { return p.ID == from })
		switch {
		case seat < 0:
			continue
		case e.Has(into):
			e.Players = slices.Delete(e.Players, seat, seat+1)
		default:
			e.Players[seat].ID = into
		}
		if err := t.saveRosters(*e); err != nil {
			return err
		}
	}
	if spare != nil && kept != nil && spare != kept && (t.Status.Upcoming() || t.Status == Running) {
		if t.gamesOf(spare) > t.gamesOf(kept) {
			spare = kept
		}
		if err := t.removePlayer(spare, into); err != nil {
			return err
		}
	}
	if err := t.followIfStarted(); err != nil {
		return err
	}
	return t.save()
}

func (t *loaded) gamesOf(e *Entrant) (games int) {
	for _, f := range t.fixtures {
		if slices.Contains(f.Sides, bracket.Entrant(e.position)) {
			games += len(f.Games)
		}
	}
	return games
}

// CancelResultsOf is result.CancelAll with the tournaments following. The player, if they entered alone, is disqualified:
// they forfeit every fixture and win nothing. What others have played since is kept as it was played.
func CancelResultsOf(tx *db.Tx, a community.Access, boards []*board.Locked, player id.Player) (count int, err error) {
	concerned, err := db.Column[id.Tournament](tx, `
		SELECT DISTINCT t.id FROM seats s JOIN fixture_games g ON g.result_id = s.result_id JOIN fixtures f ON f.id = g.fixture_id
		JOIN tournaments t ON t.id = f.tournament_id WHERE s.player_id = $1 AND t.community_id = $2 ORDER BY t.id`, player, a.ID)
	if err != nil {
		return 0, err
	}
	if count, err = result.CancelAll(tx, a, boards, player); err != nil || len(concerned) == 0 {
		return count, err
	}
	return count, DisqualifyTask.Start(tx, a, &disqualify{player, concerned})
}

// DisqualifyTask has tournaments follow the cancellation of all of a player's results.
var DisqualifyTask = task.NewKind[disqualify]("tournament.disqualify")

type disqualify struct {
	Player id.Player
	// Tournaments are those that are left.
	Tournaments []id.Tournament
}

func (d *disqualify) Step(tx *db.Tx, a community.Access) (bool, error) {
	t, err := lockForTask(tx, a, d.Tournaments[0])
	if err != nil {
		return false, err
	}
	for i := range t.entrants {
		if e := &t.entrants[i]; e.Has(d.Player) && len(e.Players) == 1 {
			e.WithdrewIn, e.Disqualified = 1, true
			if err := t.saveEntrants(*e); err != nil {
				return false, err
			}
		}
	}
	d.Tournaments = d.Tournaments[1:]
	return len(d.Tournaments) == 0, t.followIfStarted()
}
