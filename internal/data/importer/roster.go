package importer

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// A roster is the people whom a file names. Until they are stored, newcomers have ids below zero.
type roster struct {
	access community.Access
	found  map[community.Who]community.Member

	// newcomers is in the order of their ids, from -1 down. byKey finds them by name and by Discord id.
	newcomers []newcomer
	byKey     map[string]community.Member
	// returning are the members who will become active.
	returning []community.Who
}

type newcomer struct {
	who    community.Who
	member community.Member
}

func newRoster(a community.Access) *roster {
	return &roster{access: a, found: map[community.Who]community.Member{}, byKey: map[string]community.Member{}}
}

// find is FindOrAdd, and stores nothing.
func (r *roster) find(tx *db.Tx, who community.Who) (community.Member, error) {
	if m, found := r.found[who]; found {
		return m, nil
	}
	m, returns, err := r.access.PlanFindOrAdd(tx, who)
	switch {
	case err != nil:
		return m, err
	case returns:
		r.returning = append(r.returning, who)
	case m.ID == 0:
		m = r.addNewcomer(who, m)
	}
	r.found[who] = m
	return m, nil
}

func (r *roster) addNewcomer(who community.Who, m community.Member) community.Member {
	name := text.Key(m.Name)
	key := cmp.Or(who.DiscordID, "name "+name)
	if earlier, found := r.byKey[key]; found {
		return earlier
	}
	m.ID = id.Player(-1 - len(r.newcomers))
	r.newcomers, r.byKey[key], r.byKey["name "+name] = append(r.newcomers, newcomer{who, m}), m, m
	return m
}

// known gives someone whom find has found.
func (r *roster) known(who community.Who) (community.Member, error) {
	m := r.found[who]
	m.ID = r.id(m.ID)
	return m, nil
}

// id is the one that a player has by now.
func (r *roster) id(planned id.Player) id.Player {
	if planned < 0 {
		return r.newcomers[-1-planned].member.ID
	}
	return planned
}

// name fills in a newcomer who is not stored.
func (r *roster) name(p *community.Person) {
	if p.ID < 0 {
		*p = r.newcomers[-1-p.ID].member.Person
		p.ID = 0
	}
}

func (r *roster) guests() (count int) {
	for _, n := range r.newcomers {
		if n.member.Guest {
			count++
		}
	}
	return count
}

// rowsPerNewcomer is about how many rows it takes to store one, with the indexes of names.
const rowsPerNewcomer = 8

// addHidden stores some newcomers, and notes their ids.
func addHidden(tx *db.Tx, a community.Access, newcomers []newcomer) error {
	for i := range newcomers {
		m, err := a.AddHidden(tx, newcomers[i].who)
		if _, refused := apperr.From(err); refused {
			return board.ErrOutdated
		} else if err != nil {
			return err
		}
		newcomers[i].member.ID = m.ID
	}
	return nil
}

// players gives everyone, once the newcomers are stored. It refuses if two of them have turned out to be one.
func (r *roster) players() (map[id.Player]bool, error) {
	planned, stored := map[id.Player]bool{}, map[id.Player]bool{}
	for _, m := range r.found {
		planned[m.ID], stored[r.id(m.ID)] = true, true
	}
	if len(stored) < len(planned) {
		return nil, board.ErrOutdated
	}
	return stored, nil
}

// requireUnchanged refuses if any of some players has been merged or banned.
func requireUnchanged(tx *db.Tx, c id.Community, players map[id.Player]bool) error {
	gone, err := db.Column[id.Player](tx, `
		SELECT id FROM players WHERE merged_into IS NOT NULL
		UNION ALL SELECT player_id FROM members WHERE community_id = $1 AND status <> 'active' AND status = 'banned'`, c)
	if slices.ContainsFunc(gone, func(p id.Player) bool { return players[p] }) {
		return board.ErrOutdated
	}
	return err
}
