package result

import (
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/upload"
)

// cleanPicture cleans an upload, if there is one. It is slow, so it comes before the
// write, and only for an actor whom authorize lets in.
func (s *Service) cleanPicture(ctx context.Context, file []byte, authorize func(*db.Tx) (board.View, error)) (*upload.Picture, error) {
	if file == nil {
		return nil, nil //nolint:nilnil // a picture is optional
	}
	if _, err := db.Read(ctx, s.db, authorize); err != nil {
		return nil, err
	}
	leave, err := s.decoding.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	picture, err := upload.Clean(file)
	return &picture, apperr.At("picture", err)
}

func (r *Result) attach(tx *db.Tx, p *upload.Picture) error {
	if err := r.detach(tx); err != nil {
		return err
	}
	return tx.Row(`INSERT INTO pictures (media_type, thumbnail_type, thumbnail, data) VALUES ($1, $2, $3, $4) RETURNING id`,
		p.MediaType, p.ThumbnailType, p.Thumbnail, p.Data).Scan(&r.Picture)
}

func (r *Result) detach(tx *db.Tx) error {
	picture := r.Picture
	if r.Picture = 0; picture == 0 {
		return nil
	}
	return tx.Exec(`DELETE FROM pictures WHERE id = $1`, picture)
}

// A File is a stored picture. One with the same ID never changes.
type File struct {
	ID        id.Picture
	MediaType string
	Data      []byte
}

// Picture reads a result's picture, or its thumbnail.
func (s *Service) Picture(ctx context.Context, by actor.Actor, result id.Result, thumbnail bool) (File, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (file File, err error) {
		_, r, err := loadForReader(tx, by, result)
		if err != nil {
			return file, err
		}
		query := `SELECT id, media_type, data FROM pictures WHERE id = $1`
		if thumbnail {
			query = `SELECT id, thumbnail_type, thumbnail FROM pictures WHERE id = $1`
		}
		err = tx.Row(query, r.Picture).Scan(&file.ID, &file.MediaType, &file.Data)
		return file, db.Missing(err, apperr.NotFound("picture_unknown"))
	})
}

// Titles is the board.TitleReader.
func Titles(tx *db.Tx, results []id.Result) (map[id.Result]string, error) {
	titles := make(map[id.Result]string, len(results))
	err := db.Each(tx, func(r *Result) []any { return []any{&r.ID, &r.Note} }, func(r Result) { titles[r.ID] = r.Note },
		`SELECT id, note FROM results WHERE id = ANY($1)`, db.List(results))
	return titles, err
}
