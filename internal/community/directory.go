package community

import (
	"sync"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

const (
	// DirectoryBudget is how many members a Directory may hold, at about 60 bytes for a guest and
	// 200 for a player with an account. Past it, it forgets them all.
	DirectoryBudget = 2_000_000
	// idsPerBlock is how many neighbouring ids are read together. Their rows share a page or two.
	idsPerBlock = 64
)

// A Directory keeps in memory the members whom it has been asked for. It forgets those whom markChanged has
// marked, on any server, before it answers. Its zero value is ready for use.
type Directory struct {
	mu          sync.RWMutex
	communities map[id.Community]*knownPeople
	// size counts all that were ever added, since the room of one who has changed is not used again.
	size int
}

// People is the function of that name for members. Anyone else has only their ID.
func (d *Directory) People(tx *db.Tx, a Access, players []id.Player) ([]Person, error) {
	if err := d.catchUp(tx, a); err != nil {
		return nil, err
	}
	people, unknown := d.recall(tx, a, players)
	if len(unknown) == 0 {
		return people, nil
	}
	rows, err := readDirectoryRows(tx, a.ID, unknown)
	if err != nil {
		return nil, err
	}
	d.remember(tx, a, rows)
	for i, player := range players {
		if row, found := rows[player]; found {
			people[i] = row.Person
		}
	}
	return people, nil
}

// Find is Access.Find for the member's ID alone.
func (d *Directory) Find(tx *db.Tx, a Access, who Who) (id.Player, error) {
	if player := d.recallName(tx, a, who); player != 0 {
		return player, nil
	}
	m, err := a.Find(tx, who)
	return m.ID, err
}

type directoryRow struct {
	Person
	// hasOwnName says that their name leads to them and to nobody else.
	hasOwnName bool
}

func (r *directoryRow) fields() []any { return append(r.Fields(), &r.ID, &r.hasOwnName) }

// readDirectoryRows also reads the players' neighbours, unless they could not be kept.
func readDirectoryRows(tx *db.Tx, community id.Community, players []id.Player) (map[id.Player]directoryRow, error) {
	size := id.Player(idsPerBlock)
	if tx.Writing() {
		size = 1
	}
	rows, asked := map[id.Player]directoryRow{}, map[id.Player]bool{}
	for _, player := range players {
		first := player - player%size
		if asked[first] {
			continue
		}
		asked[first] = true
		db.Lookup(tx, (*directoryRow).fields, func(row directoryRow) { rows[row.ID] = row }, `
			SELECT m.name, `+PersonColumns+`, p.id, m.status NOT IN ('merged', 'importing') AND NOT EXISTS (
				SELECT 1 FROM members n WHERE n.community_id = m.community_id AND n.name_key = m.name_key AND n.player_id <> m.player_id)
			FROM members m CROSS JOIN players p LEFT JOIN looks l ON l.community_id = m.community_id AND l.player_id = m.player_id
			WHERE m.community_id = $1 AND m.player_id BETWEEN $2 AND $3 AND p.id = m.player_id`, community, first, first+size-1)
	}
	return rows, tx.Flush()
}

// catchUp forgets the members who have changed since they were read.
func (d *Directory) catchUp(tx *db.Tx, a Access) error {
	since, behind := d.versionBefore(a)
	if !behind || tx.Writing() {
		return nil
	}
	changed, err := changedSince(tx, a.ID, since)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	known := d.communities[a.ID]
	if known == nil || known.version < since || known.version >= a.peopleVersion { // another reader came between
		return nil
	}
	for _, m := range changed {
		known.forget(m)
	}
	known.version = a.peopleVersion
	return nil
}

func (d *Directory) versionBefore(a Access) (version int64, behind bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if known := d.communities[a.ID]; known != nil {
		return known.version, known.version < a.peopleVersion
	}
	return 0, false
}

// known gives what holds for a transaction, which is nothing if it may have changed a member itself. The caller has the lock.
func (d *Directory) known(tx *db.Tx, a Access) *knownPeople {
	if known := d.communities[a.ID]; known != nil && known.version == a.peopleVersion && !tx.Writing() {
		return known
	}
	return &knownPeople{}
}

func (d *Directory) recall(tx *db.Tx, a Access, players []id.Player) (people []Person, unknown []id.Player) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	known := d.known(tx, a)
	people = make([]Person, len(players))
	for i, player := range players {
		var found bool
		if people[i], found = known.person(player); !found {
			unknown = append(unknown, player)
		}
	}
	return people, unknown
}

func (d *Directory) recallName(tx *db.Tx, a Access, who Who) id.Player {
	if who.Name == "" || who.check() != nil {
		return 0
	}
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.known(tx, a).byName[hashOf(text.Key(who.Name))]
}

// remember keeps rows only if they are of the same version as the others.
func (d *Directory) remember(tx *db.Tx, a Access, rows map[id.Player]directoryRow) {
	if tx.Writing() {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.communities == nil || d.size > DirectoryBudget {
		d.communities, d.size = map[id.Community]*knownPeople{}, 0
	}
	known := d.communities[a.ID]
	if known == nil {
		known = newKnownPeople(a.peopleVersion)
		d.communities[a.ID] = known
	}
	if known.version != a.peopleVersion {
		return
	}
	for player, row := range rows {
		if _, has := known.byID[player]; !has {
			known.add(row)
			d.size++
		}
	}
}
