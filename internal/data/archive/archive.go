// Package archive moves a whole community to another site, as one file.
//
// The file is a backup of a site that has only that community. Importing one
// restores it into a scratch database, which migrates it, audits it there, and
// copies its rows under new ids. So this is the one feature that writes the
// tables of others, and only rows that were theirs on another site.
package archive

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
)

// How an archive is served.
const (
	Extension = ".placar"
	MediaType = "application/gzip"
)

// Service holds the operations on archives.
type Service struct {
	db *db.DB
	// line has archives made and read one at a time, since each holds a connection for long.
	line *limiter.Queue
}

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d, line: limiter.NewQueue(1)} }

// Export writes one snapshot of a community, for its admins.
func (s *Service) Export(ctx context.Context, by actor.Actor, slug string, out io.Writer) error {
	enter := func(tx *db.Tx) (community.Access, error) {
		a, err := community.Authorize(tx, by, slug, community.Configure)
		return a, cmp.Or(err, by.RequireScope(actor.Read))
	}
	if _, err := db.Read(ctx, s.db, enter); err != nil {
		return err
	}
	leave, err := s.line.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	_, err = db.Read(ctx, s.db, func(tx *db.Tx) (community.Access, error) {
		a, err := enter(tx)
		if err != nil {
			return a, err
		}
		if err := importer.RequireNoneUnderWay(tx, a.ID); err != nil {
			return a, err
		}
		return a, export(tx, a, out)
	})
	return err
}

func export(tx *db.Tx, a community.Access, out io.Writer) error {
	schema, err := tx.Schema()
	if err != nil {
		return err
	}
	w, err := backup.NewWriter(out, backup.ArchiveFile, tx)
	if err != nil {
		return err
	}
	for _, t := range schema {
		switch how, ok := archived[t.Name]; {
		case t.Name == players:
			err = exportPlayers(tx, a, t, w)
		case t.Name == history:
			err = exportHistory(tx, a, t, w)
		case t.Name == boards || t.Name == "standings":
			err = exportOfShownBoards(tx, a, t, w)
		case ok:
			err = w.Table(t, 0, changing(t, tx.Records(t, how.where, a.ID), how.onExport))
		}
		if err != nil {
			return err
		}
	}
	return w.Close()
}

// exportOfShownBoards leaves out the derived boards that are still being made, and the splits that are being deleted.
func exportOfShownBoards(tx *db.Tx, a community.Access, t db.Table, w *backup.Writer) error {
	how, column := archived[t.Name], "board_id"
	if t.Name == boards {
		column = "id"
	}
	where := how.where + ` AND ` + column + ` NOT IN (SELECT id FROM boards WHERE community_id = $1 AND hidden)`
	return w.Table(t, 0, changing(t, tx.Records(t, where, a.ID), how.onExport))
}

// exportHistory writes the lines that count, all as edition zero.
func exportHistory(tx *db.Tx, a community.Access, t db.Table, w *backup.Writer) error {
	counts, err := board.LineFilter(tx, a.ID)
	if err != nil {
		return err
	}
	return w.Table(t, 0, changing(t, tx.Records(t, ofBoard, a.ID), func(r row) error {
		if !counts(id.Board(r.number("board_id")), r.number("edition"), time.UnixMilli(r.number("played_at"))) {
			return errSkip
		}
		r.set("edition", int64(0))
		return nil
	}))
}

// named gives every player whom a carried row names, and those whom they were merged into.
func named(tx *db.Tx, c id.Community) ([]id.Player, error) {
	var queries []string
	for name, how := range archived {
		for column, of := range how.ids {
			if of == players {
				queries = append(queries, `SELECT `+column+` FROM `+name+` WHERE `+how.where)
			}
		}
	}
	slices.Sort(queries) // one statement to prepare, and not one for each order of the maps
	return db.Column[id.Player](tx, `
		WITH named AS (SELECT id, merged_into FROM players WHERE id IN (`+strings.Join(queries, " UNION ")+`))
		SELECT id FROM named UNION SELECT merged_into FROM named WHERE merged_into IS NOT NULL`, c)
}
