package importer

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of files that come over the network.
const (
	MaxUploadBytes = 50_000_000
	uploadsKept    = 3 // in a community
	uploadLife     = 24 * time.Hour
)

// ErrUploadTooLarge refuses a file that only the command line takes.
var ErrUploadTooLarge = apperr.TooLarge("upload_too_large").Int("Megabytes", MaxUploadBytes/1_000_000)

// An Upload is a file that waits between its preview and its import.
type Upload struct {
	FileName string
	Content  []byte
}

// StoreUpload stores an upload in chunks, and clears away the old ones.
func (s *Service) StoreUpload(ctx context.Context, by actor.Actor, slug string, u Upload) (id.Upload, error) {
	stored, err := db.Write(ctx, s.db, func(tx *db.Tx) (id.Upload, error) { return startUpload(tx, by, slug, u) })
	if err != nil {
		return 0, err
	}
	for number, part := range slices.Collect(slices.Chunk(u.Content, db.ChunkBytes)) {
		err := db.DoChunk(ctx, s.db, func(tx *db.Tx) error {
			// Later uploads may have cleared it away meanwhile, and a repeated request finds its parts there.
			return tx.Exec(`
				INSERT INTO upload_parts (upload_id, number, content) SELECT id, $2, $3 FROM uploads WHERE id = $1
				ON CONFLICT DO NOTHING`, stored, number, part)
		})
		if err != nil {
			return 0, err
		}
	}
	return stored, nil
}

var errUploadUnknown = apperr.NotFound("upload_unknown")

func startUpload(tx *db.Tx, by actor.Actor, slug string, u Upload) (started id.Upload, err error) {
	a, err := community.Authorize(tx, by, slug, community.ManageBoards)
	switch {
	case err != nil:
		return 0, err
	case len(u.Content) == 0:
		return 0, apperr.Invalid("sheet_empty").At("file")
	case len(u.Content) > MaxUploadBytes:
		return 0, ErrUploadTooLarge.At("file")
	}
	err = tx.Row(`INSERT INTO uploads (community_id, at, file_name, size) VALUES ($1, $2, $3, $4) RETURNING id`,
		a.ID, tx.Now(), text.Quote(u.FileName), len(u.Content)).Scan(&started)
	if err != nil {
		return 0, err
	}
	return started, tx.Exec(`
		DELETE FROM uploads WHERE community_id = $1 AND id NOT IN (SELECT id FROM uploads
		WHERE community_id = $1 ORDER BY id DESC LIMIT $2)`,
		a.ID, uploadsKept)
}

// DeleteExpired deletes an upload that nobody came back for, and reports whether there was one.
func DeleteExpired(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM uploads WHERE id IN (SELECT id FROM uploads WHERE at < $1 LIMIT 1)`, tx.Now().Add(-uploadLife))
}

// LoadUpload reads an upload. Importing it, under Request.Upload, deletes it.
func (s *Service) LoadUpload(ctx context.Context, by actor.Actor, slug string, which id.Upload) (Upload, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (u Upload, err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageBoards)
		if err != nil {
			return u, err
		}
		var size int
		err = tx.Row(`SELECT file_name, size FROM uploads WHERE community_id = $1 AND id = $2 AND at >= $3`,
			a.ID, which, tx.Now().Add(-uploadLife)).Scan(&u.FileName, &size)
		if err != nil {
			return u, db.Missing(err, errUploadUnknown)
		}
		u.Content = make([]byte, 0, size)
		err = db.Each(tx, db.Single, func(part []byte) { u.Content = append(u.Content, part...) },
			`SELECT content FROM upload_parts WHERE upload_id = $1 ORDER BY number`, which)
		if err == nil && len(u.Content) < size {
			return Upload{}, errUploadUnknown
		}
		return u, err
	})
}

func deleteUpload(tx *db.Tx, c id.Community, which id.Upload) error {
	return tx.Exec(`DELETE FROM uploads WHERE community_id = $1 AND id = $2`, c, which)
}
