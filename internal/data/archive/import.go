package archive

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/standing"
)

// An Outcome is what an archive brought.
type Outcome struct {
	Slug, Name      string
	Boards, Results int
	// Known counts the players whom the site had already, by their Discord account.
	Known int
	// Renamed counts those with a Discord account whose nickname was taken.
	Renamed int
	// Guests counts the members who became guests.
	Guests int
}

// Messages describes the outcome, and what became of players.
func (o Outcome) Messages() []i18n.Message {
	said := []i18n.Message{i18n.M("archive.imported").With("Name", o.Name).
		With("Slug", o.Slug).Int("Boards", o.Boards).Int("Results", o.Results)}
	kinds := []i18n.Message{i18n.M("archive.known"), i18n.M("archive.renamed"), i18n.M("archive.guests")}
	for i, count := range []int{o.Known, o.Renamed, o.Guests} {
		if count > 0 {
			said = append(said, kinds[i].Count(count))
		}
	}
	return said
}

// MayImport keeps archives to the operator, since they bring XP and speak for Discord accounts.
func MayImport(by actor.Actor) error { return by.RequireOperator(actor.Communities) }

// Import adds an archive's community, under its own slug unless one is given. It
// stores all of it or nothing.
func (s *Service) Import(ctx context.Context, by actor.Actor, file io.ReadSeeker, slug string) (Outcome, error) {
	if err := MayImport(by); err != nil {
		return Outcome{}, err
	}
	leave, err := s.line.Enter(ctx)
	if err != nil {
		return Outcome{}, err
	}
	defer leave()
	staged, err := stage(ctx, file)
	if err != nil {
		return Outcome{}, apperr.At("file", err)
	}
	defer staged.close()
	return db.Write(ctx, s.db, func(to *db.Tx) (Outcome, error) {
		return db.Read(ctx, staged.db, func(from *db.Tx) (Outcome, error) {
			m := &copier{
				from: from, to: to, slug: cmp.Or(slug, staged.community.Slug),
				numbers: map[string]numbering{}, galleries: map[int64]bool{}, nameless: map[int64]bool{}, guests: map[string]bool{},
			}
			err := m.run(by, staged.community.ID)
			return m.outcome, err
		})
	})
}

// A copier copies a community from the scratch database.
type copier struct {
	from, to *db.Tx
	slug     string
	outcome  Outcome

	numbers map[string]numbering
	// galleries and nameless hold new ids: of image boards, and of members with no nickname.
	galleries, nameless map[int64]bool
	// guests holds the keys of their names.
	guests    map[string]bool
	strangers []archivedPlayer
}

// A numbering pairs a table's ids with those that they have here, which keep their order.
type numbering struct{ before, after []int64 }

func (m *copier) run(by actor.Actor, c id.Community) error {
	if err := m.claimSlug(by); err != nil {
		return err
	}
	schema, err := m.to.Schema()
	if err != nil {
		return err
	}
	if err := m.number(schema, c); err != nil {
		return err
	}
	for _, t := range schema {
		if t.Name == players {
			err = m.players(t)
		} else if how, ok := archived[t.Name]; ok {
			err = m.copy(t, how, c)
		}
		if err != nil {
			return err
		}
	}
	a, err := community.Lookup(m.to, by, m.slug)
	if err != nil {
		return err
	}
	m.outcome.Slug, m.outcome.Name = a.Slug, a.Name
	m.outcome.Boards, m.outcome.Results = len(m.numbers[boards].after), len(m.numbers[results].after)
	if err := m.keepNonMemberNames(a.ID); err != nil {
		return err
	}
	if err := adoptXP(m.to, a.ID); err != nil {
		return err
	}
	return a.Log(m.to, community.Event{Action: "community_imported"})
}

func (m *copier) claimSlug(by actor.Actor) error {
	if err := text.CheckSlug(m.slug); err != nil {
		return err
	}
	_, err := community.Lookup(m.to, by, m.slug)
	if err == nil || m.slug == community.GameSlug {
		return apperr.Conflict("slug_taken").With("Slug", m.slug).At("slug")
	}
	if errors.Is(err, community.ErrUnknown) {
		return nil
	}
	return err
}

// number gives out every new id first, since a row may name one that is stored after it.
func (m *copier) number(schema []db.Table, c id.Community) (err error) {
	for _, t := range schema {
		var n numbering
		if how, ok := archived[t.Name]; ok && t.Numbered {
			n.before, err = db.Column[int64](m.from, `SELECT id FROM `+t.Name+` WHERE `+how.where+` ORDER BY id`, c)
		} else if t.Name == players {
			n.before, err = db.Column[int64](m.from, `SELECT id FROM players ORDER BY id`)
		}
		if err != nil {
			return err
		}
		if len(n.before) > 0 {
			if n.after, err = db.NewIDs[int64](m.to, t.Name, len(n.before)); err != nil {
				return err
			}
		}
		m.numbers[t.Name] = n
	}
	galleries, err := db.Column[int64](m.from, `SELECT id FROM boards WHERE type = $1`, standing.Image)
	if err != nil {
		return err
	}
	for _, gallery := range known(m, boards, galleries) {
		m.galleries[gallery] = true
	}
	names, err := db.Column[string](m.from, `SELECT name FROM members WHERE guest`)
	if err != nil {
		return err
	}
	for _, name := range names {
		m.guests[text.Key(name)] = true
	}
	return nil
}

func (m *copier) newID(table string, old int64) (int64, error) {
	if i, found := slices.BinarySearch(m.numbers[table].before, old); found {
		return m.numbers[table].after[i], nil
	}
	return 0, backup.ErrDamaged
}

// renumber passes over NULL, and over what is below zero, as the system accounts are.
func (m *copier) renumber(r row, column, table string) error {
	if r.number(column) <= 0 {
		return nil
	}
	renewed, err := m.newID(table, r.number(column))
	r.set(column, renewed)
	return err
}

// analyzeFrom is how many new rows would mislead PostgreSQL's planner.
const analyzeFrom = 1000

func (m *copier) copy(t db.Table, how tableRule, c id.Community) error {
	count, err := m.to.Store(t, changing(t, m.from.Records(t, how.where, c), func(r row) (err error) {
		if t.Numbered {
			if err := m.renumber(r, "id", t.Name); err != nil {
				return err
			}
		}
		for column, of := range how.ids {
			if err := m.renumber(r, column, of); err != nil {
				return err
			}
		}
		if how.onImport == nil {
			return nil
		}
		return how.onImport(m, r)
	}))
	if err != nil || count < analyzeFrom {
		return err
	}
	return m.to.Analyze(t.Name)
}

// adoptXP has the XP of the community's results and imports count on this site.
func adoptXP(tx *db.Tx, c id.Community) error {
	results, err := db.Column[id.Result](tx, `SELECT r.id FROM results r JOIN boards b ON b.id = r.board_id WHERE b.community_id = $1`, c)
	if err != nil {
		return err
	}
	if err := xp.CountArchived(tx, ledger.Cause("archive", int64(c)), results); err != nil {
		return err
	}
	return importer.CountArchived(tx, c)
}
