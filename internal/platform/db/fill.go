package db

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5"
)

// The refusals of Fill.
var (
	ErrNotEmpty       = errors.New("the database has tables")
	ErrVersionUnknown = errors.New("no such version of the schema")
)

// Filling is what Fill does around the migrations. Before and After are optional.
type Filling struct {
	// Before may make the database empty.
	Before func(*Tx) error
	// Load stores rows once the schema has had Version migrations.
	Version int
	Load    func(*Tx) error
	// After sees the latest schema.
	After func(*Tx) error
}

// Fill gives a database that has no tables the schema of an earlier version, puts
// rows into it, and migrates on, all in one transaction.
func Fill(ctx context.Context, options Options, filling Filling) error {
	migrations := options.Migrations
	names, err := fs.Glob(migrations, "*.sql")
	if err != nil || filling.Version < 1 || filling.Version > len(names) {
		return cmp.Or(err, ErrVersionUnknown)
	}
	options.Migrations = nil
	d, err := Open(ctx, options)
	if err != nil {
		return err
	}
	if filling.Before == nil {
		// A database in use is refused without waiting for its writers.
		_, err = Read(ctx, d, func(tx *Tx) (bool, error) { return true, tx.requireEmpty() })
	}
	if err == nil {
		err = Do(ctx, d, func(tx *Tx) error { return filling.run(tx, migrations, names) })
	}
	return errors.Join(err, d.Close())
}

func (f Filling) run(tx *Tx, migrations fs.FS, names []string) error {
	if err := tx.Lock(lockSchema); err != nil {
		return err
	}
	if f.Before != nil {
		if err := f.Before(tx); err != nil {
			return err
		}
	}
	if err := tx.requireEmpty(); err != nil {
		return err
	}
	if err := applyMissing(tx, migrations, names[:f.Version]); err != nil {
		return err
	}
	if err := f.Load(tx); err != nil {
		return err
	}
	if err := applyMissing(tx, migrations, names); err != nil || f.After == nil {
		return err
	}
	return f.After(tx)
}

func (tx *Tx) requireEmpty() error {
	tables, err := tx.Tables()
	if len(tables) > 0 {
		return ErrNotEmpty
	}
	return err
}

// MoveTables empties a PostgreSQL database by moving Placar's tables to a new schema, named
// like the present one with a suffix. It gives that name, or none if it found no such tables.
func MoveTables(tx *Tx, suffix string) (schema string, err error) {
	if version, err := applied(tx); err != nil || version == 0 {
		return "", err
	}
	if err := tx.Lock(lockMigrations); err != nil {
		return "", err
	}
	const longestName = 63
	err = tx.Row(`SELECT LEFT(current_schema(), $1) || CAST($2 AS TEXT)`, longestName-len(suffix), suffix).Scan(&schema)
	if err != nil {
		return "", err
	}
	tables, err := tx.Tables()
	if err != nil {
		return "", err
	}
	quoted := pgx.Identifier{schema}.Sanitize()
	statements := []string{"CREATE SCHEMA " + quoted}
	for _, table := range tables {
		statements = append(statements, "ALTER TABLE "+pgx.Identifier{table}.Sanitize()+" SET SCHEMA "+quoted)
	}
	return schema, tx.Exec(strings.Join(statements, ";"))
}
