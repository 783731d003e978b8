package archive

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/rules/standing"
)

// A copier copies a community from the scratch database, into one that is hidden.
type copier struct {
	from *db.Tx
	to   *db.DB
	by   actor.Actor
	slug string
	// old is the community's id in the archive, and id the one here.
	old, id id.Community

	numbers map[string]numbering
	// galleries and derived hold the new ids of image boards and of derived ones.
	galleries, derived map[int64]bool
	// holders leads from the new id of a merged player to that of the survivor.
	holders map[int64]int64
	players []archivedPlayer
	// knownEmojis are those that the site has already.
	knownEmojis []string
	// timers are rows of the table of jobs, which wait until the community is shown.
	jobs   db.Table
	timers []db.Record

	// copied and total count rows, for the progress.
	copied, total int
}

// A numbering pairs a table's ids with those that they have here, which keep their order.
type numbering struct{ before, after []int64 }

func (m *copier) store(ctx context.Context) error {
	schema, err := m.from.Schema()
	if err != nil {
		return err
	}
	schema = slices.DeleteFunc(schema, func(t db.Table) bool { return archived[t.Name].where == "" && t.Name != players })
	for _, t := range schema {
		if err := m.number(ctx, t); err != nil {
			return err
		}
	}
	if err := m.recognise(ctx); err != nil {
		return err
	}
	// The community comes first, since every later chunk shows through it that the import is alive.
	first := slices.IndexFunc(schema, func(t db.Table) bool { return t.Name == communities })
	if err := m.begin(ctx, schema[first]); err != nil {
		return err
	}
	for _, t := range slices.Delete(schema, first, first+1) {
		if err := m.copy(ctx, t); err != nil {
			return err
		}
	}
	return m.namePlayers(ctx)
}

// idsPerChunk is many, since reserving them stores nothing.
const idsPerChunk = 50_000

// number gives out a table's new ids before anything is copied, since a row may name one that is stored after it.
func (m *copier) number(ctx context.Context, t db.Table) error {
	where, args := m.rowsOf(t)
	var count int
	if err := m.from.Row(`SELECT COUNT(*) FROM `+t.Name+` WHERE `+where, args...).Scan(&count); err != nil {
		return err
	}
	if m.total += count; !t.Numbered {
		return nil
	}
	before, err := db.Column[int64](m.from, `SELECT id FROM `+t.Name+` WHERE `+where+` ORDER BY id`, args...)
	if err != nil {
		return err
	}
	n := numbering{before: before}
	for some := range slices.Chunk(before, idsPerChunk) {
		reserved, err := db.Chunk(ctx, m.to, func(tx *db.Tx) ([]int64, error) { return db.ReserveIDs[int64](tx, t.Name, len(some)) })
		if err != nil {
			return err
		}
		n.after = append(n.after, reserved...)
	}
	m.numbers[t.Name] = n
	return nil
}

func (m *copier) rowsOf(t db.Table) (where string, args []any) {
	if t.Name == players {
		return `TRUE`, nil
	}
	return archived[t.Name].where, []any{m.old}
}

// boardsWhere gives the new ids of the archive's boards that meet a condition.
func (m *copier) boardsWhere(condition string, args ...any) (map[int64]bool, error) {
	old, err := db.Column[int64](m.from, `SELECT id FROM boards WHERE `+condition, args...)
	found := map[int64]bool{}
	for _, board := range known(m, boards, old) {
		found[board] = true
	}
	return found, err
}

// recognise finds what changes how rows are copied: image boards, derived ones, and the players and emojis that the site has.
func (m *copier) recognise(ctx context.Context) (err error) {
	if m.galleries, err = m.boardsWhere(`type = $1`, standing.Image); err != nil {
		return err
	}
	if m.derived, err = m.boardsWhere(`derived_from IS NOT NULL`); err != nil {
		return err
	}
	_, err = db.Read(ctx, m.to, func(tx *db.Tx) (_ bool, err error) {
		if m.knownEmojis, err = db.Column[string](tx, `SELECT id FROM emojis`); err != nil {
			return false, err
		}
		return true, m.recognisePlayers(tx)
	})
	return err
}

func (m *copier) begin(ctx context.Context, t db.Table) error {
	m.id = id.Community(m.numbers[communities].after[0])
	return m.eachBatch(t, func(row []db.Record) error {
		return db.DoChunk(ctx, m.to, func(tx *db.Tx) error {
			if err := tx.Store(t, row); err != nil {
				return err
			}
			return touch(tx, m.id)
		})
	})
}

func (m *copier) copy(ctx context.Context, t db.Table) error {
	if t.Name == jobsTable {
		m.jobs = t
		return m.eachBatch(t, func(some []db.Record) error {
			m.timers = append(m.timers, some...)
			return nil
		})
	}
	into, before := t, m.copied
	err := m.eachBatch(t, func(some []db.Record) error {
		if t.Name == xpAwards {
			into = m.stageAwards(t, some)
		}
		m.copied += len(some)
		progress.Report(ctx, m.copied, m.total)
		return m.chunk(ctx, func(tx *db.Tx) error { return tx.Store(into, some) })
	})
	if err != nil || m.copied-before < db.AnalyzeFrom {
		return err
	}
	return m.chunk(ctx, func(tx *db.Tx) error { return tx.Analyze(into.Name) })
}

// stageAwards turns awards into rows of the table where they wait, since XP shows across the site.
func (m *copier) stageAwards(t db.Table, awards []db.Record) db.Table {
	for i, award := range awards {
		player := row{t.Columns, award}.number("player_id")
		awards[i] = append(award, m.id, cmp.Or(m.holders[player], player))
	}
	return db.Table{Name: "staged_xp_awards", Columns: slices.Concat(t.Columns, []string{"community_id", "holder_id"})}
}

// chunk stores a part of an import that has not been given up.
func (m *copier) chunk(ctx context.Context, store func(*db.Tx) error) error {
	return db.DoChunk(ctx, m.to, func(tx *db.Tx) error {
		if err := touch(tx, m.id); err != nil {
			return err
		}
		return store(tx)
	})
}

// eachBatch reads a table's rows as they are to be here, as many at a time as fit in a chunk.
func (m *copier) eachBatch(t db.Table, visit func([]db.Record) error) error {
	where, args := m.rowsOf(t)
	records := changing(t, m.from.Records(t, where, args...), func(r row) error { return m.change(t, r) })
	for batch, err := range db.Batches(records, max(1, m.to.ChunkRows()/rowsPerKey)) {
		if err != nil {
			return err
		}
		if err := visit(batch); err != nil {
			return err
		}
	}
	return nil
}

func (m *copier) change(t db.Table, r row) error {
	if t.Name == players {
		return m.player(r)
	}
	if t.Numbered {
		if err := m.renumber(r, "id", t.Name); err != nil {
			return err
		}
	}
	how := archived[t.Name]
	for column, of := range how.ids {
		if err := m.renumber(r, column, of); err != nil {
			return err
		}
	}
	if how.onImport == nil {
		return nil
	}
	return how.onImport(m, r)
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
