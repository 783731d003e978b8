package api

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/upload"
)

// The limits of a request.
const (
	// MaxBodyBytes leaves out a picture, which has upload.MaxBytes.
	MaxBodyBytes      = megabyte
	MaxIdempotencyKey = 255 // characters
	MaxListItems      = 10_000
	// MinVisitorKey is for an idempotency key that comes with no token, and so is all that
	// keeps a stored sign-in's password and session from whoever reads the database.
	MinVisitorKey = 20

	megabyte = 1 << 20
)

var errBodyTooLarge = apperr.TooLarge("body_too_large").Int("Limit", MaxBodyBytes/megabyte).Int("Picture", upload.MaxBytes/megabyte)

// content reads the request's body, whatever its Content-Type claims.
func (c *call) content(takesPicture bool) ([]byte, error) {
	limit := int64(MaxBodyBytes)
	if takesPicture {
		limit += int64(base64.StdEncoding.EncodedLen(upload.MaxBytes))
	}
	content, err := c.readBody(limit, errBodyTooLarge)
	if err != nil {
		return nil, err
	}
	if len(content) > MaxBodyBytes && len(content)-pictureSize(content) > MaxBodyBytes {
		return nil, errBodyTooLarge
	}
	return content, nil
}

func (c *call) readBody(limit int64, tooLarge error) ([]byte, error) {
	content, err := io.ReadAll(http.MaxBytesReader(c.answer, c.request.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	}
	if err != nil && !errors.Is(err, limiter.ErrBusy) {
		return nil, apperr.Malformed("body_cut_short")
	}
	return content, err
}

func pictureSize(content []byte) int {
	var body struct {
		Picture json.RawMessage `json:"picture"`
	}
	if json.Unmarshal(content, &body) != nil {
		return 0
	}
	return len(body.Picture)
}

// once makes the operation honour the request's Idempotency-Key, if it has one.
func (c *call) once(ctx context.Context, content []byte) (context.Context, error) {
	r := c.request
	key := r.Header.Get(idempotencyHeader)
	if key == "" {
		return ctx, nil
	}
	if utf8.RuneCountInString(key) > MaxIdempotencyKey {
		return ctx, apperr.Invalid("text_too_long").With("Field", idempotencyHeader).
			Int("Limit", MaxIdempotencyKey).At(idempotencyHeader)
	}
	if shared := bearer(r) == "" || c.by.Public() && !c.by.IsDevice(); shared && utf8.RuneCountInString(key) < MinVisitorKey {
		return ctx, apperr.Invalid("idempotency_key_short").Int("Limit", MinVisitorKey).At(idempotencyHeader)
	}
	input := sha256.New()
	fmt.Fprintln(input, r.Method, r.URL.RequestURI())
	input.Write(content)
	return db.Once(ctx, db.Request{Sender: fmt.Sprint(bearer(r), " ", c.by.Player), Key: key, Input: input.Sum(nil)}), nil
}
