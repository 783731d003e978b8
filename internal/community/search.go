package community

import (
	"cmp"
	"context"
	"unicode"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
)

const (
	// MaxScanned is how many names a search reads through. Among more it looks
	// only at how they start, which an index knows.
	MaxScanned = 100_000
	// MaxFound is how many of the names that match a search of a board considers.
	MaxFound = 10_000
)

// A MemberFilter picks members. Its zero value is everyone active.
type MemberFilter struct {
	// Status other than Active is for moderators.
	Status Status
	// Search is any part of a name, whatever its case and accents.
	Search string
	// Guests keeps only guests, and Players only those with a nickname.
	Guests, Players bool
	Page            pagination.Request
}

// Members lists members by name.
func (s *Service) Members(ctx context.Context, by actor.Actor, slug string, filter MemberFilter) (pagination.Of[Member], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Member], err error) {
		right := See
		if cmp.Or(filter.Status, Active) != Active {
			right = SeeLog
		}
		a, err := Authorize(tx, by, slug, right)
		if err != nil {
			return none, err
		}
		filter.Page, err = filter.Page.Check()
		if err := cmp.Or(err,
			apperr.CheckChoice("status", cmp.Or(filter.Status, Active), Active, Waiting, Left, Banned)); err != nil {
			return none, err
		}
		return a.Members(tx, filter)
	})
}

// Members is Service.Members inside a larger operation, which checks the filter.
func (a Access) Members(tx *db.Tx, f MemberFilter) (pagination.Of[Member], error) {
	s, err := searchFor(tx, a.ID, f.Search)
	if err != nil {
		return pagination.Of[Member]{}, err
	}
	// Each is spelled as its partial index is, or neither database would use that.
	if f.Guests {
		s.condition += `AND m.guest `
	}
	if f.Players {
		s.condition += `AND NOT m.guest `
	}
	if f.Status = cmp.Or(f.Status, Active); f.Status != Active {
		s.condition += `AND m.status <> 'active' `
	}
	// The page is found apart, so that the rows before it are skipped in an index and never joined.
	const byName = `ORDER BY m.name_key, m.player_id `
	found, err := db.Column[id.Player](tx,
		`SELECT player_id FROM members m WHERE community_id = $1 `+s.condition+`AND m.status = $3 `+byName+`LIMIT $4 OFFSET $5`,
		a.ID, s.argument, f.Status, f.Page.Limit+1, f.Page.Offset)
	if err != nil {
		return pagination.Of[Member]{}, err
	}
	members, err := db.All(tx, (*Member).fields, selectMember+`AND m.player_id = ANY($2) `+byName, a.ID, db.List(found))
	return pagination.Cut(f.Page, members), err
}

// Search finds those who are or were members by part of their name.
func Search(tx *db.Tx, community id.Community, part string) ([]id.Player, error) {
	s, err := searchFor(tx, community, part)
	if err != nil {
		return nil, err
	}
	return db.Column[id.Player](tx, `SELECT player_id FROM members m WHERE community_id = $1 `+s.condition+`LIMIT $3`,
		community, s.argument, MaxFound)
}

// A search is a condition on members m, and its $2.
type search struct{ condition, argument string }

func searchFor(tx *db.Tx, community id.Community, part string) (search, error) {
	if part == "" { // true of everyone, and cheaper than a LIKE that is
		return search{condition: `AND m.name_key >= $2 `}, nil
	}
	crowded, err := tx.Row(`SELECT 1 FROM members WHERE community_id = $1 LIMIT 1 OFFSET $2`, community, MaxScanned).Find(new(int))
	if !crowded {
		return search{`AND m.name_plain LIKE $2 ESCAPE '\' `, text.Containing(part)}, err
	}
	return search{`AND m.name_key BETWEEN $2 AND $2 || '` + string(unicode.MaxRune) + `' `, text.Key(part)}, err
}
