package adminui

import (
	"net/url"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/web/request"
)

const digestField = "stamp"

func digestOf(values url.Values) terms.Digest { return terms.Of(values.Encode()) }

// WithDigest is a form of settings that remembers what they were: see Unchanged.
func WithDigest(present url.Values) request.Form {
	present.Set(digestField, string(digestOf(present)))
	return Filled(present)
}

// Unchanged is the condition, for an operation to check inside its write, that a form overwrites no change which
// its sender has not seen. Write fills the form from settings. It renews the digest, so that the form
// passes when it is sent again.
func Unchanged[T any](form request.Form, write func(T) url.Values, wanted T) terms.Condition[T] {
	seen := terms.Digest(form.Get(digestField))
	return func(present T) error {
		current := digestOf(write(present))
		form.Set(digestField, string(current))
		if seen.Check(current) == nil || digestOf(write(wanted)) == current {
			return nil
		}
		return apperr.Conflict("settings_changed")
	}
}

// AsShown is Unchanged for a question, which has no fields to send again.
func AsShown[T any](form request.Form, write func(T) url.Values, refusal error) terms.Condition[T] {
	return func(present T) error {
		if terms.Digest(form.Get(digestField)).Check(digestOf(write(present))) != nil {
			return refusal
		}
		return nil
	}
}
