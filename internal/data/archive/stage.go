package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/internal/site/audit"
)

// MaxBytes is the most that an archive may unpack to.
const MaxBytes = 2_000_000_000

// staged is an archive as a site of its own, at the present schema, and found sound.
type staged struct {
	scratch   disk.Scratch
	db        *db.DB
	community community.Community
}

func stage(ctx context.Context, source io.ReadSeeker) (*staged, error) {
	file, err := backup.Open(source, backup.ArchiveFile, MaxBytes)
	if err != nil {
		return nil, err
	}
	s := &staged{}
	if s.scratch, err = disk.NewScratch(os.TempDir()); err != nil {
		return nil, disk.Unwritten(os.TempDir(), err)
	}
	if err = s.load(db.WithoutOnce(ctx), file); err == nil {
		return s, nil
	}
	s.close()
	refusal, refused := apperr.From(err)
	switch {
	case ctx.Err() != nil, errors.Is(err, backup.ErrDamaged), errors.Is(err, backup.ErrNewer), errors.Is(err, errUnsound):
		return nil, err
	case refused:
		return nil, errUnsound.Nest("Finding", refusal.Message)
	default:
		return nil, apperr.Invalid("archive_unloaded").With("Cause", text.Safe(db.Cause(err)))
	}
}

func (s *staged) close() {
	if s.db != nil {
		_ = s.db.Close() // it is about to be deleted
	}
	s.scratch.Remove()
}

var errUnsound = apperr.Invalid("archive_unsound")

func (s *staged) load(ctx context.Context, file backup.File) (err error) {
	// The audit expects rows that the program wrote.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", backup.ErrDamaged, cause)
		}
	}()
	options := db.Options{Location: s.scratch.Path("archive.db"), Create: true, Migrations: schema.Migrations}
	options.ChunkRows = math.MaxInt32 / 2 // nobody waits for this database, and its history must stay in edition zero
	if _, err := file.Load(ctx, options, db.Filling{}); err != nil {
		return err
	}
	if s.db, err = db.Open(ctx, options); err != nil {
		return err
	}
	if s.community, err = db.Read(ctx, s.db, validate); err != nil {
		return err
	}
	if err := board.ReplayDue(ctx, s.db); err != nil {
		return err
	}
	if err := db.Do(ctx, s.db, func(tx *db.Tx) error { return countXP(tx, s.community.ID) }); err != nil {
		return err
	}
	report, err := audit.New(s.db).Run(ctx, actor.CommandLine())
	if err == nil && report.Problems > 0 {
		return errUnsound.Nest("Finding", report.Findings[0])
	}
	return err
}

// countXP does in the scratch database what XPTask will do here, so that the audit can check it and the task need refuse nothing.
func countXP(tx *db.Tx, c id.Community) error {
	err := xp.CountAll(tx, xpOccasion(c))
	var imported importer.ArchivedXP
	for done := false; !done && err == nil; {
		done, err = imported.GiveSome(tx, c)
	}
	return err
}

// invalidRows has, for some tables, what no row of the program's meets and the audit does not look for.
var invalidRows = [][2]string{
	{players, `id < 1 OR merged_into IN (SELECT id FROM players
		WHERE merged_into IS NOT NULL) OR (regular OR merged_into IS NOT NULL) AND discord_id IS NOT NULL`},
	{"members", `role NOT IN ('member', 'referee', 'moderator', 'admin', 'owner')
		OR status NOT IN ('active', 'waiting', 'left', 'banned', 'erased', 'merged')
		OR (status = 'merged') <> (player_id IN (SELECT id FROM players WHERE merged_into IS NOT NULL))`},
	{results, `status NOT IN ('pending', 'approved', 'rejected', 'cancelled') OR id NOT IN (SELECT result_id FROM seats)
		OR arrival > (SELECT version FROM boards WHERE id = board_id)`},
	{pictures, `media_type NOT IN ` + pictureTypes + ` OR thumbnail_type NOT IN ` + pictureTypes},
	{communities, `hidden OR updating`},
	{boards, `hidden OR hidden_last <> 0 OR parts <> '[]'`},
	{history, `edition <> 0`},
	{imports, `stage <> ''`},
	{"emojis", `media_type NOT IN ` + pictureTypes},
	{xpAwards, `result_id NOT IN (SELECT id FROM results)`},
}

// pictureTypes keeps a file from having the site serve a page of its own.
const pictureTypes = `('image/png', 'image/jpeg', 'image/gif')`

// validate holds what people typed to the rules that the forms have.
func validate(tx *db.Tx) (community.Community, error) {
	all, err := db.Column[id.Community](tx, `SELECT id FROM communities`)
	if err != nil || len(all) != 1 {
		return community.Community{}, cmp.Or(err, error(backup.ErrDamaged))
	}
	for _, rule := range invalidRows {
		if found, err := tx.Row(`SELECT 1 FROM ` + rule[0] + ` WHERE ` + rule[1] + ` LIMIT 1`).Find(new(int)); found || err != nil {
			return community.Community{}, cmp.Or(err,
				error(errUnsound.Nest("Finding", i18n.M("archive.impossible").With("Table", rule[0]))))
		}
	}
	a, err := community.AuthorizeByID(tx, actor.CommandLine(), all[0], community.Configure)
	if err != nil {
		return a.Community, err
	}
	e, err := currency.Load(tx, a.Community)
	_, unchecked := e.Check()
	if err := cmp.Or(err, unchecked); err != nil {
		return a.Community, err
	}
	if err := a.Validate(tx); err != nil {
		return a.Community, err
	}
	if err := board.Validate(tx, a); err != nil {
		return a.Community, err
	}
	return a.Community, shop.Validate(tx, a.ID)
}
