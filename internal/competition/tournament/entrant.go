package tournament

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bracket"
)

// The limits of entrants.
const (
	MaxTeamSize = 16
	// MaxRoster counts substitutes too.
	MaxRoster = 24
	// MaxListed counts the waiting list too, and MaxPlayers all of their players.
	MaxListed  = 2 * bracket.MaxEntrants
	MaxPlayers = 4096
)

// An Entrant is a player, or a named team.
type Entrant struct {
	ID id.Entrant
	// Team is empty for a player alone.
	Team    string
	Players []community.Person
	bracket.Entry
	CheckedIn bool
	// Disqualified marks one who was banned with their results, and wins nothing.
	Disqualified bool
	// Trophy is their place in a finished tournament, if that is one of the first three.
	Trophy int

	position int
}

// Name is that of the team, or of the player.
func (e Entrant) Name() string {
	if e.Team != "" || len(e.Players) == 0 {
		return e.Team
	}
	return e.Players[0].Name
}

// Has reports whether a player is on its roster.
func (e Entrant) Has(player id.Player) bool {
	return slices.ContainsFunc(e.Players, func(p community.Person) bool { return p.ID == player })
}

// Withdrawn reports whether it has withdrawn.
func (e Entrant) Withdrawn() bool { return e.WithdrewIn != 0 }

func playersOf(entrants ...Entrant) (players []id.Player) {
	for _, e := range entrants {
		for _, p := range e.Players {
			players = append(players, p.ID)
		}
	}
	return players
}

func entriesOf(entrants []Entrant) []bracket.Entry {
	entries := make([]bracket.Entry, len(entrants))
	for i, e := range entrants {
		entries[i] = e.Entry
	}
	return entries
}

const entrantColumns = `position, team, group_number, checked_in, late, withdrew_in, disqualified, trophy`

func (e *Entrant) fields() []any {
	return []any{&e.ID, &e.position, &e.Team, &e.Group, &e.CheckedIn, &e.Late, &e.WithdrewIn, &e.Disqualified, &e.Trophy}
}

// loadEntrants gives them in order, with players by id alone.
func loadEntrants(tx *db.Tx, t id.Tournament) (all []Entrant, err error) {
	type row struct {
		Entrant
		player id.Player
	}
	err = db.Each(tx, func(r *row) []any { return append(r.fields(), &r.player) }, func(r row) {
		if len(all) == 0 || all[len(all)-1].ID != r.ID {
			all = append(all, r.Entrant)
		}
		last := &all[len(all)-1]
		last.Players = append(last.Players, community.Person{ID: r.player})
	}, `SELECT id, e.`+entrantColumns+`, player_id FROM entrants e JOIN rosters r ON r.entrant_id = e.id
		WHERE tournament_id = $1 ORDER BY e.position, id, r.position`, t)
	return all, err
}

// name gives the entrants' players their names.
func (t *loaded) name() error {
	if t.named {
		return nil
	}
	people, err := community.People(t.tx, t.Board.Community, playersOf(t.entrants...))
	for _, e := range t.entrants {
		for i, p := range e.Players {
			e.Players[i].Name = people[p.ID].Name
			if people[p.ID].ID == p.ID { // which it is not in the middle of a merge
				e.Players[i] = people[p.ID]
			}
		}
	}
	t.named = err == nil
	return err
}

// saveEntrants stores some without their rosters.
func (t *loaded) saveEntrants(some ...Entrant) error {
	return db.Insert(t.tx, `entrants (id, `+entrantColumns+`, tournament_id)`, some,
		func(e *Entrant) []any { return append(e.fields(), t.ID) }, db.Replacing("id", entrantColumns))
}

func (t *loaded) saveRosters(some ...Entrant) error {
	type row struct {
		entrant  id.Entrant
		position int
		player   id.Player
	}
	var rows []row
	for _, e := range some {
		for i, p := range e.Players {
			rows = append(rows, row{e.ID, i, p.ID})
		}
	}
	if err := t.tx.Exec(`DELETE FROM rosters WHERE entrant_id = ANY($1)`, db.List(idsOf(some))); err != nil {
		return err
	}
	return db.Insert(t.tx, `rosters (entrant_id, position, player_id)`, rows,
		func(r *row) []any { return []any{r.entrant, r.position, r.player} }, "")
}

func idsOf(entrants []Entrant) []id.Entrant {
	ids := make([]id.Entrant, len(entrants))
	for i, e := range entrants {
		ids[i] = e.ID
	}
	return ids
}

// deleteEntrants is for a tournament that has not started.
func (t *loaded) deleteEntrants(gone ...Entrant) error {
	ids := idsOf(gone)
	t.entrants = slices.DeleteFunc(slices.Clone(t.entrants), func(e Entrant) bool { return slices.Contains(ids, e.ID) })
	if err := t.tx.Exec(`DELETE FROM rosters WHERE entrant_id = ANY($1)`, db.List(ids)); err != nil {
		return err
	}
	return t.tx.Exec(`DELETE FROM entrants WHERE id = ANY($1)`, db.List(ids))
}

// reorder stores the entrants in a new order.
func (t *loaded) reorder(entrants []Entrant) error {
	for i := range entrants {
		entrants[i].position = i + 1
	}
	t.entrants = entrants
	return t.saveEntrants(entrants...)
}

var errNoEntrant = apperr.NotFound("entrant_unknown")

func (t *loaded) entrant(which id.Entrant) (*Entrant, error) {
	if i := slices.IndexFunc(t.entrants, func(e Entrant) bool { return e.ID == which }); i >= 0 {
		return &t.entrants[i], nil
	}
	return nil, errNoEntrant
}

// entrantOf finds the entrant for whom a player still plays, or gives nil.
func (t *loaded) entrantOf(player id.Player) *Entrant {
	if i := slices.IndexFunc(t.entrants, func(e Entrant) bool { return e.Has(player) && !e.Withdrawn() }); i >= 0 {
		return &t.entrants[i]
	}
	return nil
}

// sidesOf gives those of a fixture's entrants who are known.
func (t *loaded) sidesOf(sides []bracket.Entrant) (known []Entrant) {
	for _, seed := range sides {
		if seed.Known() {
			known = append(known, t.entrants[seed-1])
		}
	}
	return known
}
