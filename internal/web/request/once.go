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

// Once is the context for the one operation of a form that creates something. Handle already answers a plain repeat.
// This stores the form's key with the operation, so that a form which was altered, or is sent days later, creates no second one.
func (v *Visit) Once() context.Context {
	form, err := v.Form()
	if err != nil || form.Get(OnceField) == "" {
		return v.Context()
	}
	return db.Once(v.Context(), db.Request{Sender: v.Cookie(SessionCookie), Key: form.Get(OnceField), Input: v.digest()})
}

// digest is a hash of all that was posted, and where to. OnceField is part of it and is never stored, so it salts a password.
func (v *Visit) digest() []byte {
	sum := sha256.New()
	fmt.Fprintln(sum, v.Request.URL.RequestURI(), v.posted.form.Encode())
	sum.Write(v.posted.file)
	return sum.Sum(nil)
}

// Refusal finds the refusal in err, in the words of a website.
func Refusal(err error) (*apperr.Error, bool) {
	if apperr.Code(err) == "idempotency_key_reused" {
		return apperr.Conflict("form_sent_before"), true
	}
	return apperr.From(err)
}
