package membership

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// maxSimilar is how many names are offered in place of one.
const maxSimilar = 3

// Similar finds the members whom a mistyped name may mean, the likeliest first: those with one slip
// of the hand in it, or two in a long one, and those of whose name it is one word.
func (s *Service) Similar(ctx context.Context, by actor.Actor, slug, name string) ([]community.Person, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]community.Person, error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		typed := text.Plain(text.Safe(name))
		length := utf8.RuneCountInString(typed)
		if err != nil || length < 3 || length > community.MaxMemberName {
			return nil, err
		}
		type candidate struct {
			community.Person
			plain string
			slips int
		}
		var found []candidate
		err = db.Each(tx, func(c *candidate) []any { return []any{&c.ID, &c.plain} }, func(c candidate) {
			c.slips = slips(typed, c.plain)
			for word := range strings.FieldsSeq(c.plain) {
				c.slips = min(c.slips, 1+slips(typed, word))
			}
			if c.slips <= min(2, length/3) {
				found = append(found, c)
			}
		}, `SELECT player_id, name_plain FROM members WHERE community_id = $1 AND status = 'active' ORDER BY player_id`, a.ID)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(found, func(a, b candidate) int { return a.slips - b.slips })
		people := make([]community.Person, min(len(found), maxSimilar))
		for i := range people {
			people[i] = found[i].Person
		}
		return people, community.Name(tx, a.ID, people, func(p *community.Person) *community.Person { return p })
	})
}

// slips is the edit distance, in which two letters that have changed places are one slip.
func slips(typed, name string) int {
	distance := levenshtein.ComputeDistance(typed, name)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(typed))), slices.Sorted(slices.Values([]rune(name)))) {
		return 1
	}
	return distance
}
