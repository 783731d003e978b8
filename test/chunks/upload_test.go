package chunks

import (
	"bytes"
	"context"
	"testing"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestAnUploadThatWasKilledIsNeverReadInPart(t *testing.T) {
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		s := newScene(t, kind, 0)
		file := importer.Upload{FileName: "games.csv", Content: bytes.Repeat([]byte("Ana,Bia,1\n"), db.ChunkBytes/4)}
		var stored id.Upload
		store := func(ctx context.Context) (err error) {
			stored, err = s.Imports.StoreUpload(ctx, s.Operator, "club", file)
			return err
		}
		commits := int64(1)
		for ; s.killAt(commits, store) != nil; commits++ {
			latest := id.Upload(s.Count(`SELECT COALESCE(MAX(id), 0) FROM uploads`))
			Refused(t, Err(s.Imports.LoadUpload(t.Context(), s.Operator, "club", latest)), "upload_unknown")
		}
		Equal(t, commits, 5) // the upload and its three parts
		if loaded := Must(s.Imports.LoadUpload(t.Context(), s.Operator, "club", stored))(t); !bytes.Equal(loaded.Content, file.Content) {
			t.Error("the upload came back changed")
		}
		Equal(t, s.Count(`SELECT COUNT(DISTINCT upload_id) FROM upload_parts WHERE upload_id NOT IN (SELECT id FROM uploads)`), 0)
	})
}
