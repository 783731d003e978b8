package backup

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"io"
	"iter"

	"github.com/klauspost/compress/gzip"

	"github.com/placar/placar/internal/platform/db"
)

// A Writer writes a file, which is whole once it is closed. The same rows at the
// same time give the same bytes.
type Writer struct {
	packed   *gzip.Writer
	buffered *bufio.Writer
	sum      hash.Hash
	lines    *json.Encoder
	// Rows counts those written so far.
	Rows int
}

// NewWriter starts a file for rows of a snapshot.
func NewWriter(out io.Writer, kind Kind, tx *db.Tx) (*Writer, error) {
	version, err := tx.Version()
	if err != nil {
		return nil, err
	}
	w := &Writer{packed: gzip.NewWriter(out), sum: sha256.New()}
	w.buffered = bufio.NewWriterSize(io.MultiWriter(w.packed, w.sum), 1<<16)
	w.lines = json.NewEncoder(w.buffered)
	w.lines.SetEscapeHTML(false)
	return w, w.lines.Encode(Header{kind, Format, version, tx.Now()})
}

// Table writes a table's rows, and the last id that it gave out, unless that is zero.
func (w *Writer) Table(t db.Table, lastID int64, records iter.Seq2[db.Record, error]) error {
	if err := w.lines.Encode(heading{Table: t.Name, Columns: t.Columns, LastID: lastID}); err != nil {
		return err
	}
	for record, err := range records {
		if err != nil {
			return err
		}
		for i, value := range record {
			if binary, ok := value.([]byte); ok && binary == nil {
				record[i] = "" // empty, which JSON would call null
			}
		}
		if err := w.lines.Encode(record); err != nil {
			return err
		}
		w.Rows++
	}
	return nil
}

// Close writes the checksum.
func (w *Writer) Close() error {
	if err := w.buffered.Flush(); err != nil {
		return err
	}
	if err := w.lines.Encode(heading{SHA256: hex.EncodeToString(w.sum.Sum(nil))}); err != nil {
		return err
	}
	if err := w.buffered.Flush(); err != nil {
		return err
	}
	return w.packed.Close()
}
