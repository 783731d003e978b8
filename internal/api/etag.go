package api

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// maxKeptBytes bounds the memory of the answers that are kept. It is some fifty rows of a board.
const maxKeptBytes = 16 << 10

// A question is all that an answer about a board depends on, besides the database and the time.
type question struct {
	url, language string
	key           id.Key
	player        id.Player
}

// An encodedAnswer is ready to be sent. Only one that is a success has a tag.
type encodedAnswer struct {
	status           int
	contentType, tag string
	body             []byte
}

// allowConditional has an operation send an ETag, and answer 304 to a caller who already has that answer.
// The answer is kept until anything is written, so a caller who has lost their right is refused as ever.
func allowConditional(op *huma.Operation) {
	op.Description += " It sends an ETag, and responds with 304 to an If-None-Match that is still current."
	var kept db.Memo[question, encodedAnswer]
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		c := callOf(ctx.Context())
		asked := c.question()
		answer := kept.Compute(ctx.Context(), c.db, asked, func() (encodedAnswer, bool) {
			answer := c.encode(ctx, next)
			return answer, answer.tag != "" && len(answer.body)+len(asked.url)+len(asked.language) <= maxKeptBytes
		})
		if answer.tag != "" {
			ctx.SetHeader("Content-Type", answer.contentType)
			ctx.SetHeader("ETag", answer.tag)
			ctx.SetHeader("Cache-Control", "private, no-cache")
			// This also finds it in a list, and after the W/ that a compressing proxy adds.
			if strings.Contains(ctx.Header("If-None-Match"), answer.tag) {
				ctx.SetStatus(http.StatusNotModified)
				return
			}
			ctx.SetHeader("Content-Length", strconv.Itoa(len(answer.body))) // or a longer one would be sent in pieces
		}
		ctx.SetStatus(answer.status)
		_, _ = ctx.BodyWriter().Write(answer.body) // it fails only if the caller has gone
	})
}

func (c *call) question() question {
	q := question{url: c.request.URL.RequestURI(), language: c.request.Header.Get("Accept-Language"), player: c.by.Player}
	if c.by.Key != nil {
		q.key = c.by.Key.ID
	}
	return q
}

func (c *call) encode(ctx huma.Context, operation func(huma.Context)) encodedAnswer {
	held := &heldAnswer{humaContext: ctx}
	operation(held)
	answer := encodedAnswer{status: held.status, contentType: c.answer.Header().Get("Content-Type"), body: held.body.Bytes()}
	if answer.status == http.StatusOK {
		digest := sha256.Sum256(answer.body)
		answer.tag = `"` + base64.RawURLEncoding.EncodeToString(digest[:15]) + `"`
	}
	return answer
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
