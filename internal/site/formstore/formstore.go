// Package formstore keeps the website's latest forms and their answers, where every server can find them.
// An entry is encrypted under its key, which is not stored, so it may hold a secret.
package formstore

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
)

// The limits of the store. A new entry pushes out the oldest, so nobody is refused for what others have sent.
const (
	MaxEntries         = 8192
	MaxEntriesOfSender = 100
	// MaxEntryBytes is measured after compression.
	MaxEntryBytes = 100_000
)

// ErrTooLarge refuses an entry over MaxEntryBytes.
var ErrTooLarge = errors.New("too large for the store of forms")

// An Entry is a value that is kept for a time.
type Entry struct {
	// Key must hold something that cannot be guessed.
	Key string
	// Sender names the player or the address that the entry is counted against.
	Sender string
	Life   time.Duration
	// Value is stored as JSON.
	Value any
}

// Service is the store.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Add stores an entry, unless its key is in use. Of several callers at once, only one adds it.
func (s *Service) Add(ctx context.Context, e Entry) (added bool, err error) {
	content, err := encode(e)
	if err != nil {
		return false, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (bool, error) {
		if err := tx.Exec(`DELETE FROM form_entries WHERE hash = $1 AND expires_at <= $2`, hash(e.Key), tx.Now()); err != nil {
			return false, err
		}
		var number int64
		sender := secret.Hash(e.Sender)
		added, err := tx.Row(`INSERT INTO form_entries (hash, sender, content, expires_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING RETURNING id`, hash(e.Key), sender, content, tx.Now().Add(e.Life)).Find(&number)
		if err != nil || !added {
			return false, err
		}
		return true, dropOldest(tx, sender, number)
	})
}

func dropOldest(tx *db.Tx, sender []byte, newest int64) error {
	if err := tx.Exec(`DELETE FROM form_entries WHERE id <= $1`, newest-MaxEntries); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM form_entries WHERE sender = $1
		AND id <= (SELECT id FROM form_entries WHERE sender = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)`, sender, MaxEntriesOfSender)
}

// Replace gives an entry that was added a new value, and starts its life again.
func (s *Service) Replace(ctx context.Context, e Entry) error {
	content, err := encode(e)
	if err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE form_entries SET content = $2, expires_at = $3 WHERE hash = $1`,
			hash(e.Key), content, tx.Now().Add(e.Life))
	})
}

// Get reads the value under a key into a pointer, if there is one.
func (s *Service) Get(ctx context.Context, key string, value any) (found bool, err error) {
	contents, err := db.Read(ctx, s.db, func(tx *db.Tx) ([][]byte, error) {
		return db.Column[[]byte](tx, `SELECT content FROM form_entries WHERE hash = $1 AND expires_at > $2`, hash(key), tx.Now())
	})
	if err != nil || len(contents) == 0 {
		return false, err
	}
	return true, decode(key, contents[0], value)
}

// Delete frees a key.
func (s *Service) Delete(ctx context.Context, key string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM form_entries WHERE hash = $1`, hash(key)) })
}

// DeleteExpired deletes some of the entries whose life is over, and reports whether it found any.
func DeleteExpired(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM form_entries WHERE id IN (SELECT id FROM form_entries WHERE expires_at <= $1 LIMIT 100)`, tx.Now())
}

func hash(key string) []byte { return secret.Hash("find " + key) }

func encryptionKey(key string) []byte { return secret.Hash("encrypt " + key) }

func encode(e Entry) ([]byte, error) {
	var packed bytes.Buffer
	packer, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(packer).Encode(e.Value); err != nil {
		return nil, err
	}
	if err := packer.Close(); err != nil {
		return nil, err
	}
	if packed.Len() > MaxEntryBytes {
		return nil, ErrTooLarge
	}
	return secret.Encrypt(encryptionKey(e.Key), packed.Bytes())
}

func decode(key string, content []byte, value any) error {
	packed, err := secret.Decrypt(encryptionKey(key), content)
	if err != nil {
		return err
	}
	return json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(value)
}
