// Package certstore keeps the certificates for HTTPS, with their keys and accounts, where every server can find them.
package certstore

import (
	"context"
	"io/fs"
	"time"

	"github.com/placar/placar/internal/platform/db"
)

// An Entry is a value under a name like a path.
type Entry struct {
	Content  []byte
	StoredAt time.Time
}

// Service is the store. Only the program itself uses it.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

const insert = `INSERT INTO certificates (name, content, stored_at) VALUES ($1, $2, $3) `

// Put stores a value, in place of any other of its name.
func (s *Service) Put(ctx context.Context, name string, content []byte) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		return tx.Exec(insert+db.Replacing("name", "content, stored_at"), name, content, tx.Now())
	})
}

// Get gives fs.ErrNotExist for a name that has no value.
func (s *Service) Get(ctx context.Context, name string) (Entry, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (e Entry, err error) {
		err = tx.Row(`SELECT content, stored_at FROM certificates WHERE name = $1`, name).Scan(&e.Content, &e.StoredAt)
		return e, db.Missing(err, fs.ErrNotExist)
	})
}

// Names lists all that there are, which is a few for each domain.
func (s *Service) Names(ctx context.Context) ([]string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]string, error) { return db.Column[string](tx, `SELECT name FROM certificates`) })
}

// Delete deletes a value, and all that are under it.
func (s *Service) Delete(ctx context.Context, name string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		return tx.Exec(`DELETE FROM certificates WHERE name = $1 OR SUBSTR(name, 1, LENGTH($2)) = $2`, name, name+"/")
	})
}

// Lease stores a name for a holder, or renews it, unless another has stored it within its life.
func (s *Service) Lease(ctx context.Context, name, holder string, life time.Duration) (held bool, err error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (bool, error) {
		return tx.Changed(insert+db.Replacing("name", "content, stored_at")+`
			WHERE certificates.content = excluded.content OR certificates.stored_at < $4`,
			name, []byte(holder), tx.Now(), tx.Now().Add(-life))
	})
}
