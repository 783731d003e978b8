package httpserver

import (
	"context"
	"io"
	"mime"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/limiter"
)

// How many files may be waiting, being made or being sent: in all, of one community, and for one address or player.
const (
	MaxAtOnce      = 32
	MaxOfCommunity = 16
	MaxOfVisitor   = 4
)

// slowestBytesPerSecond is the pace below which a reader loses its slot.
const slowestBytesPerSecond = 20_000

// downloadSlots is the process's, as the temporary folder is.
var downloadSlots = limiter.NewPool(limiter.Shares{Total: MaxAtOnce, Visitor: MaxOfVisitor, Community: MaxOfCommunity})

// A Download is made when it is served.
type Download struct {
	Name, MediaType string
	Write           func(io.Writer) error
}

// Serve makes the file on disk, and then sends it: so a slow reader keeps no
// snapshot open, and a failure is an error and not half a file.
func (f Download) Serve(ctx context.Context, w http.ResponseWriter) error {
	release, ok := downloadSlots.Take(ctx, 1)
	if !ok {
		return apperr.Unavailable("downloads_busy")
	}
	defer release()
	spool, err := os.CreateTemp("", "placar-download-")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	AllowLongWork(w)
	if err := f.Write(spool); err != nil {
		return err
	}
	size, err := spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", f.MediaType)
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.Name}))
	w.Header().Set("Cache-Control", "private, no-store")
	_ = http.NewResponseController(w).
		SetWriteDeadline(time.Now().Add(WriteTimeout + time.Duration(size/slowestBytesPerSecond)*time.Second))
	_, _ = io.Copy(w, io.NewSectionReader(spool, 0, size)) // this fails only when the reader has left
	return nil
}
