package db

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"io/fs"
	"os"

	codes "modernc.org/sqlite/lib"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/disk"
)

// SQLite keeps the latest writes in a journal, and an index of it, which are named after the database's file.
// It applies a journal to whatever file has that name, and so damages any but the one that it came from.
const (
	journalSuffix      = "-wal"
	journalIndexSuffix = "-shm"
)

func hasJournal(path string) bool {
	journal, err := os.Stat(path + journalSuffix)
	return err == nil && journal.Size() > 0
}

// checkFile makes the file if that is allowed, and never beside the journal of another.
func checkFile(options Options) error {
	path := options.Location
	// The journal is looked at first. Another process may be making the database, and fills the file before it starts one.
	journal := hasJournal(path)
	file, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err == nil && file.IsDir(), path == "":
		return apperr.Invalid("database_foreign").With("Path", path)
	case err != nil && !missing:
		return unopened(path, err)
	case (missing || file.Size() == 0) && journal:
		return apperr.Conflict("database_journal_alone").With("Path", path).With("Journal", path+journalSuffix)
	case !missing:
		return nil
	case !options.Create:
		return apperr.NotFound("database_missing").With("Path", path)
	}
	// The file will hold password hashes, and SQLite would let everyone read it.
	created, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return unopened(path, err)
	}
	return created.Close()
}

func unopened(path string, err error) error {
	return apperr.Unavailable("database_unopened").With("Path", path).Nest("Cause", disk.Cause(err))
}

var errDamaged = errors.New("damaged database")

// verifyFile reads every page.
func verifyFile(path, busyTimeout string) error {
	uri := sqliteURI(path)
	if hasJournal(path) {
		uri += "?mode=ro" // or closing would write the journal into the file, and it may be another file's
	}
	c, err := connectSQLiteURI(uri, busyTimeout)
	if err != nil {
		return err
	}
	err = c.query(`PRAGMA quick_check(1)`, nil, func(row []driver.Value) error {
		if row[0] != "ok" {
			return errDamaged
		}
		return nil
	})
	return errors.Join(err, c.close())
}

// flushJournal moves what any process has written into the file, so that a copy of the file alone is whole.
// It is best effort: a reader or a full disk only leaves the journal for the next call.
func flushJournal(c *sqliteConnection, path string) {
	if hasJournal(path) {
		_ = c.set("wal_checkpoint(TRUNCATE)")
	}
}

// ReplaceFile gives the SQLite file at replacement the name path. The database that had it, and
// any journal, stay whole under the name kept, which ReplaceFile gives back if there was one.
func ReplaceFile(path, replacement, kept string) (string, error) {
	if err := requireUnused(path); err != nil {
		return "", err
	}
	moved := ""
	// The file goes before its journal: should the program be killed between them, checkFile refuses to go on.
	for _, suffix := range []string{"", journalSuffix, journalIndexSuffix} {
		if _, err := os.Lstat(kept + suffix); err == nil {
			return "", apperr.Conflict("file_exists").With("Path", kept+suffix)
		}
		switch err := os.Rename(path+suffix, kept+suffix); {
		case err == nil:
			moved = cmp.Or(moved, kept+suffix)
		case !errors.Is(err, fs.ErrNotExist):
			return "", disk.Unwritten(kept, err)
		}
	}
	if err := os.Rename(replacement, path); err != nil {
		return "", disk.Unwritten(path, err)
	}
	return moved, disk.SyncFolder(path)
}

// requireUnused refuses a file that any process has open, or that is another program's database.
// A damaged one passes. Closing a sound one moves its journal into it.
func requireUnused(path string) error {
	file, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && file.Mode().IsRegular() && file.Size() == 0:
		return nil
	case err == nil && file.IsDir():
		return explainSQLite(path, errForeign)
	}
	c, err := connectSQLite(path, "locking_mode = EXCLUSIVE")
	if err == nil {
		err = errors.Join(refuseForeign(c), c.close())
	}
	switch code := sqliteCode(err); {
	case err == nil, code == codes.SQLITE_CORRUPT, code == codes.SQLITE_NOTADB:
		return nil
	case code == codes.SQLITE_BUSY:
		return apperr.Conflict("database_in_use").With("Path", path)
	default:
		return explainSQLite(path, err)
	}
}
