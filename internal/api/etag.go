package api

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// allowConditional has an operation send an ETag, and answer 304 to a caller who already has that answer.
// The operation runs either way, so a caller who has lost their right is refused as ever.
func allowConditional(op *huma.Operation) {
	op.Description += " It sends an ETag, and responds with 304 to an If-None-Match that is still current."
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		held := &heldAnswer{humaContext: ctx}
		next(held)
		if held.status == http.StatusOK {
			digest := sha256.Sum256(held.body.Bytes())
			tag := `"` + base64.RawURLEncoding.EncodeToString(digest[:15]) + `"`
			ctx.SetHeader("ETag", tag)
			ctx.SetHeader("Cache-Control", "private, no-cache")
			// This also finds it in a list, and after the W/ that a compressing proxy adds.
			if strings.Contains(ctx.Header("If-None-Match"), tag) {
				ctx.SetStatus(http.StatusNotModified)
				return
			}
		}
		ctx.SetStatus(held.status)
		_, _ = held.body.WriteTo(ctx.BodyWriter()) // it fails only if the caller has gone
	})
}

// humaContext lets heldAnswer embed an interface that has a method of its own name.
type humaContext = huma.Context

// A heldAnswer keeps an answer's status and body from being sent.
type heldAnswer struct {
	humaContext
	status int
	body   bytes.Buffer
}

func (a *heldAnswer) SetStatus(status int)  { a.status = status }
func (a *heldAnswer) Status() int           { return a.status }
func (a *heldAnswer) BodyWriter() io.Writer { return &a.body }
