package community

import (
	"hash/maphash"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/text"
)

// knownPeople are what a Directory holds of one community. Its maps have no pointers,
// or the garbage collector would follow several for each member, many times a second.
type knownPeople struct {
	// version is the community's people_version, as of which they are right.
	version int64
	byID    map[id.Player]knownPerson
	// byName holds the names that only one member has.
	byName map[nameHash]id.Player
	names  strings.Builder
	// details are Persons less their ID and name. The first is empty, and most guests share it.
	details []Person
}

// A knownPerson says where a member's name and details are.
type knownPerson struct{ nameStart, nameEnd, details int32 }

// A nameHash stands for the key of a name.
type nameHash uint64

var nameSeed = maphash.MakeSeed()

func hashOf(nameKey string) nameHash { return nameHash(maphash.String(nameSeed, nameKey)) }

func newKnownPeople(version int64) *knownPeople {
	return &knownPeople{version: version, byID: map[id.Player]knownPerson{}, byName: map[nameHash]id.Player{}, details: []Person{{}}}
}

// person gives only the ID of one who is not known.
func (k *knownPeople) person(player id.Player) (p Person, found bool) {
	known, found := k.byID[player]
	if found {
		p = k.details[known.details]
		p.Name = k.names.String()[known.nameStart:known.nameEnd]
	}
	p.ID = player
	return p, found
}

func (k *knownPeople) add(row directoryRow) {
	known := knownPerson{nameStart: int32(k.names.Len()), nameEnd: int32(k.names.Len() + len(row.Name))}
	k.names.WriteString(row.Name)
	details := row.Person
	if details.ID, details.Name = 0, ""; details != (Person{}) {
		known.details, k.details = int32(len(k.details)), append(k.details, details)
	}
	k.byID[row.ID] = known
	if row.hasOwnName {
		k.byName[hashOf(text.Key(row.Name))] = row.ID
	}
}

// forget drops a member, their old name, and any other's claim to their new one.
func (k *knownPeople) forget(m changedMember) {
	old, _ := k.person(m.player)
	delete(k.byName, hashOf(text.Key(old.Name)))
	delete(k.byName, hashOf(m.nameKey))
	delete(k.byID, m.player)
}
