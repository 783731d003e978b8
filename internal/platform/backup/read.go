package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	// MaxRowBytes is above the largest row, an upload in base64.
	MaxRowBytes    = 100_000_000
	maxHeaderBytes = 4096
)

// A File has been read to its end once, and found whole.
type File struct {
	Header
	source io.ReadSeeker
}

// Open checks a file before anything is made of it. Limit, unless zero, is the
// most that it may unpack to.
func Open(source io.ReadSeeker, want Kind, limit int64) (File, error) {
	r, err := newReader(source, want)
	if err != nil {
		return File{}, err
	}
	sum, size := sha256.New(), int64(0)
	var end heading
	for ; end.SHA256 == ""; r.next() {
		if r.line == nil {
			return File{}, cmp.Or(r.err, error(errTruncated))
		}
		if size += int64(len(r.line)) + 1; limit > 0 && size > limit {
			return File{}, apperr.TooLarge("dump_too_large").Int("Megabytes", int(limit/1_000_000))
		}
		if !bytes.HasPrefix(r.line, []byte(`{"sha256"`)) || json.Unmarshal(r.line, &end) != nil {
			sum.Write(r.line)
			sum.Write([]byte{'\n'})
		}
	}
	if r.err != nil || r.line != nil || end.SHA256 != hex.EncodeToString(sum.Sum(nil)) {
		return File{}, cmp.Or(r.err, error(ErrDamaged))
	}
	return File{r.header, source}, nil
}

// MayReplace refuses a path that holds anything but an empty file or one of this
// kind, so that a slip of the hand cannot write over the database.
func (k Kind) MayReplace(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // writing will say what is wrong
	}
	refusal := apperr.Conflict("dump_in_the_way").With("Path", path).Nest("Want", k.name())
	if !info.Mode().IsRegular() {
		return refusal
	}
	file, err := os.Open(path)
	if err != nil {
		return refusal
	}
	defer file.Close()
	if r, _ := newReader(file, k); r.header.Kind != k {
		return refusal
	}
	return nil
}

// A reader stands on one line. That is nil at the end, and after an error.
type reader struct {
	header Header
	lines  *bufio.Scanner
	line   []byte
	err    error
}

// newReader stands on the header.
func newReader(source io.ReadSeeker, want Kind) (r reader, err error) {
	if _, err := source.Seek(0, io.SeekStart); err != nil {
		return r, err
	}
	unpacked, err := gzip.NewReader(source)
	if err != nil {
		return r, unlessUnreadable(err, errForeign(want))
	}
	buffered := bufio.NewReaderSize(unpacked, maxHeaderBytes)
	start, err := buffered.Peek(maxHeaderBytes)
	first, _, whole := bytes.Cut(start, []byte{'\n'})
	switch {
	case !whole && err != nil && !errors.Is(err, io.EOF):
		return r, explain(err)
	case !whole, json.Unmarshal(first, &r.header) != nil, r.header.Kind != SiteFile && r.header.Kind != ArchiveFile:
		return r, errForeign(want)
	case r.header.Kind != want:
		return r, apperr.Invalid("dump_other_kind").Nest("Got", r.header.Kind.name()).Nest("Want", want.name())
	case r.header.Format > Format:
		return r, ErrNewer
	case r.header.Format < 1, r.header.Schema < 1:
		return r, ErrDamaged
	}
	r.lines = bufio.NewScanner(buffered)
	r.lines.Buffer(make([]byte, 1<<16), MaxRowBytes)
	r.next()
	return r, nil
}

func (r *reader) next() {
	if r.line = nil; r.lines.Scan() {
		r.line = r.lines.Bytes()
	} else if err := r.lines.Err(); err != nil {
		r.err = explain(err)
	}
}

func explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return unlessUnreadable(err, ErrDamaged)
}

// unlessUnreadable keeps a failure of the disk from being blamed on the file.
func unlessUnreadable(err, refusal error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return err
	}
	return refusal
}
