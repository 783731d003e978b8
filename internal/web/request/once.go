package request

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// OnceField names the hidden field that ui.Once writes.
const OnceField = "once"

// Once is the context for the one operation of a form that creates something:
// sent twice, the form gets its first answer again. A form without the field
// is taken as new.
func (v *Visit) Once(form Form, files ...[]byte) context.Context {
	key := form.Get(OnceField)
	if key == "" {
		return v.Context()
	}
	// The key is among the fields and is never stored, so it salts a password there.
	input := sha256.New()
	fmt.Fprintln(input, v.Request.URL.EscapedPath(), form.Encode())
	for _, file := range files {
		input.Write(file)
	}
	return db.Once(v.Context(), db.Request{Sender: v.Cookie(SessionCookie), Key: key, Input: input.Sum(nil)})
}

// Refusal finds the refusal in err, in the words of a website.
func Refusal(err error) (*apperr.Error, bool) {
	if apperr.Code(err) == "idempotency_key_reused" {
		return apperr.Conflict("form_sent_before"), true
	}
	return apperr.From(err)
}
