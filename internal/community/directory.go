package community

import (
	"slices"
	"sync"
	"unique"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// DirectoryBudget is how many members a Directory may hold, at about 80 bytes for a guest and 250 for
// a player with an account. Past it, it forgets them all.
const DirectoryBudget = 250_000

// A Directory keeps in memory the members whom it has been asked for. It holds a community's for as long as
// communities.people_version stays the same, so whatever changes a Person must call markPeopleChanged.
// Its zero value is ready for use.
type Directory struct {
	mu          sync.RWMutex
	communities map[id.Community]*knownPeople
	size        int
}

type knownPeople struct {
	version int64
	byID    map[id.Player]knownPerson
	// byName holds the keys of the names that only one member has.
	byName map[string]id.Player
}

type knownPerson struct {
	name string
	// rest is the Person less their ID and name, which most guests share.
	rest unique.Handle[Person]
}

// People is the function of that name for members, as of when an Access was read.
// Anyone else has only their ID.
func (d *Directory) People(tx *db.Tx, a Access, players []id.Player) ([]Person, error) {
	people, unknown := d.recall(tx, a, players)
	if len(unknown) == 0 {
		return people, nil
	}
	if !tx.Writing() {
		unknown = withNeighbours(unknown)
	}
	rows, err := db.All(tx, (*directoryRow).fields, selectDirectoryRows, a.ID, db.List(unknown))
	if err != nil {
		return nil, err
	}
	if !tx.Writing() {
		d.remember(a, rows)
	}
	read := make(map[id.Player]Person, len(rows))
	for _, row := range rows {
		read[row.ID] = row.Person
	}
	for i, player := range players {
		if person, found := read[player]; found {
			people[i] = person
		}
	}
	return people, nil
}

// withNeighbours adds the ids next to some. Their rows are on the same pages, and so cost little more to read now.
func withNeighbours(players []id.Player) (all []id.Player) {
	const block = 8
	for _, player := range players {
		for offset := range id.Player(block) {
			all = append(all, player-player%block+offset)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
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

const selectDirectoryRows = `
	SELECT m.name, ` + PersonColumns + `, p.id,
		m.status NOT IN ('merged', 'importing') AND NOT EXISTS (
			SELECT 1 FROM members n WHERE n.community_id = m.community_id AND n.name_key = m.name_key AND n.player_id <> m.player_id
		)
	FROM members m JOIN players p ON p.id = m.player_id
	LEFT JOIN looks l ON l.community_id = m.community_id AND l.player_id = m.player_id
	WHERE m.community_id = $1 AND m.player_id = ANY($2)`

func (r *directoryRow) fields() []any { return append(r.Fields(), &r.ID, &r.hasOwnName) }

// known gives what holds for a transaction, which is nothing if it may have changed a member itself. The caller has the lock.
func (d *Directory) known(tx *db.Tx, a Access) knownPeople {
	if known := d.communities[a.ID]; known != nil && known.version == a.peopleVersion && !tx.Writing() {
		return *known
	}
	return knownPeople{}
}

func (d *Directory) recall(tx *db.Tx, a Access, players []id.Player) (people []Person, unknown []id.Player) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	byID := d.known(tx, a).byID
	people = make([]Person, len(players))
	for i, player := range players {
		if known, found := byID[player]; found {
			people[i] = known.rest.Value()
			people[i].Name = known.name
		} else {
			unknown = append(unknown, player)
		}
		people[i].ID = player
	}
	return people, unknown
}

func (d *Directory) recallName(tx *db.Tx, a Access, who Who) id.Player {
	if who.Name == "" || who.check() != nil {
		return 0
	}
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.known(tx, a).byName[text.Key(who.Name)]
}

func (d *Directory) remember(a Access, rows []directoryRow) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.communities == nil || d.size > DirectoryBudget {
		d.communities, d.size = map[id.Community]*knownPeople{}, 0
	}
	known := d.communities[a.ID]
	if known != nil && known.version > a.peopleVersion {
		return
	}
	if known == nil || known.version < a.peopleVersion {
		if known != nil {
			d.size -= len(known.byID)
		}
		known = &knownPeople{a.peopleVersion, map[id.Player]knownPerson{}, map[string]id.Player{}}
		d.communities[a.ID] = known
	}
	d.size -= len(known.byID)
	for _, row := range rows {
		rest := row.Person
		rest.ID, rest.Name = 0, ""
		known.byID[row.ID] = knownPerson{row.Name, unique.Make(rest)}
		if row.hasOwnName {
			known.byName[text.Key(row.Name)] = row.ID
		}
	}
	d.size += len(known.byID)
}

const raisePeopleVersion = `UPDATE communities SET people_version = people_version + 1 `

// markPeopleChanged has every server's Directory forget a community's members.
func markPeopleChanged(tx *db.Tx, community id.Community) error {
	return tx.Exec(raisePeopleVersion+`WHERE id = $1`, community)
}

// markNameChanged is markPeopleChanged if a member is about to get another name, or one that somebody else has.
func markNameChanged(tx *db.Tx, community id.Community, who id.Player, name string) error {
	return tx.Exec(raisePeopleVersion+`WHERE id = $1 AND (
		EXISTS (SELECT 1 FROM members WHERE community_id = $1 AND player_id = $2 AND name <> $3) OR
		EXISTS (SELECT 1 FROM members WHERE community_id = $1 AND name_key = $4 AND player_id <> $2))`,
		community, who, name, text.Key(name))
}

// MarkPlayerChanged is markPeopleChanged for each community of a player, whose nickname has changed.
func MarkPlayerChanged(tx *db.Tx, who id.Player) error {
	return tx.Exec(raisePeopleVersion+`WHERE id IN (SELECT community_id FROM members WHERE player_id = $1)`, who)
}
