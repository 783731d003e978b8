package tag

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

const columns = `id, name, value`

func (t *Tag) fields() []any { return []any{&t.ID, &t.Name, &t.Value} }

// A Key is equal for tags that match.
type Key struct{ name, value string }

// Key is what the tag is matched by.
func (t Tag) Key() Key { return Key{t.Name, text.Key(t.Value)} }

const byKey = `SELECT ` + columns + ` FROM tags WHERE community_id = $1 AND name = $2 AND key = $3`

// ErrUnknown says that no result of a community has had a value.
var ErrUnknown = apperr.NotFound("tag_unknown")

// Find gives a tag as a community has stored it.
func Find(tx *db.Tx, c id.Community, t Tag) (Tag, error) {
	stored, err := db.One(tx, (*Tag).fields, byKey, c, t.Name, t.Key().value)
	return stored, db.Missing(err, ErrUnknown.With("Name", t.Name).With("Value", t.Value))
}

// Resolve gives each tag of some sets its ID, and the spelling that a community first had. It stores those that are new.
func Resolve(tx *db.Tx, c id.Community, sets ...Set) error {
	stored := map[Key]Tag{}
	var distinct []Tag
	for _, t := range slices.Concat(sets...) {
		key := t.Key()
		if _, asked := stored[key]; !asked {
			stored[key], distinct = Tag{}, append(distinct, t)
			db.Lookup(tx, (*Tag).fields, func(found Tag) { stored[key] = found }, byKey, c, key.name, key.value)
		}
	}
	if len(distinct) == 0 {
		return nil
	}
	if err := tx.Flush(); err != nil {
		return err
	}
	fresh := slices.DeleteFunc(distinct, func(t Tag) bool { return stored[t.Key()].ID != 0 })
	if err := insert(tx, c, fresh); err != nil {
		return err
	}
	for _, t := range fresh {
		stored[t.Key()] = t
	}
	for _, set := range sets {
		for i, t := range set {
			set[i] = stored[t.Key()]
		}
	}
	return nil
}

// insert stores new tags, and gives them their ids.
func insert(tx *db.Tx, c id.Community, tags []Tag) error {
	if len(tags) == 0 {
		return nil
	}
	ids, err := db.StableIDs[id.Tag](tx, "tags", len(tags))
	if err != nil {
		return err
	}
	for i := range tags {
		tags[i].ID = ids[i]
	}
	return db.Insert(tx, `tags (`+columns+`, community_id, key)`, tags, func(t *Tag) []any {
		return append(t.fields(), c, t.Key().value)
	}, "")
}

// asOfNow joins each stored tag, old, to the one that it is now.
const asOfNow = ` tags old CROSS JOIN tags t WHERE t.id = COALESCE(old.merged_into, old.id) `

// ByID gives the tags that some ids stand for now.
func ByID(tx *db.Tx, ids []id.Tag) (map[id.Tag]Tag, error) {
	type row struct {
		old id.Tag
		Tag
	}
	tags := make(map[id.Tag]Tag, len(ids))
	err := db.Each(tx, func(r *row) []any { return append(r.fields(), &r.old) }, func(r row) { tags[r.old] = r.Tag },
		`SELECT t.id, t.name, t.value, old.id FROM`+asOfNow+`AND old.id = ANY($1)`, db.List(ids))
	return tags, err
}

// MaxListed is how many values a list of them has.
const MaxListed = 1000

// Values lists, by their spelling, those that a tag has had in a community and that hold some text.
func Values(tx *db.Tx, c id.Community, name, part string) ([]Tag, error) {
	pattern := "%" + strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(text.Key(part)) + "%"
	tags, err := db.All(tx, (*Tag).fields, `
		SELECT `+columns+` FROM tags WHERE community_id = $1 AND name = $2 AND key LIKE $3 ESCAPE '\' ORDER BY key LIMIT $4`,
		c, name, pattern, MaxListed)
	Sort(tags)
	return tags, err
}

// Sort orders tags by their values, which the two databases would do differently.
func Sort(tags []Tag) {
	plain := make(map[id.Tag]string, len(tags))
	for _, t := range tags {
		plain[t.ID] = text.Plain(t.Value)
	}
	slices.SortFunc(tags, func(a, b Tag) int { return cmp.Or(cmp.Compare(plain[a.ID], plain[b.ID]), cmp.Compare(a.ID, b.ID)) })
}

// A Renaming is a value that becomes another.
type Renaming struct{ From, To Tag }

// Merges reports whether the other was there already.
func (r Renaming) Merges() bool { return r.From.ID != r.To.ID }

// Rename gives a value another spelling, or merges it into the value that has that spelling.
func Rename(tx *db.Tx, c id.Community, from, to Tag) (r Renaming, err error) {
	if r.From, err = Find(tx, c, from); err != nil {
		return r, err
	}
	if r.To, err = Find(tx, c, to); err != nil && !errors.Is(err, ErrUnknown) {
		return r, err
	}
	if r.To.ID == 0 || !r.Merges() {
		r.To = Tag{r.From.ID, to.Name, to.Value}
		return r, tx.Exec(`UPDATE tags SET value = $2, key = $3 WHERE id = $1`, r.To.ID, to.Value, to.Key().value)
	}
	err = tx.Exec(`UPDATE tags SET merged_into = $4 WHERE community_id = $1 AND name = $2 AND key IS NULL AND merged_into = $3`,
		c, from.Name, r.From.ID, r.To.ID)
	if err != nil {
		return r, err
	}
	return r, tx.Exec(`UPDATE tags SET merged_into = $2, key = NULL WHERE id = $1`, r.From.ID, r.To.ID)
}

// Apply makes the renaming in a set that was read before it.
func (r Renaming) Apply(set Set) Set {
	if i := slices.IndexFunc(set, func(t Tag) bool { return t.ID == r.From.ID }); i >= 0 {
		set[i] = r.To
	}
	return set
}
