package adminui

import (
	"net/url"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/web/request"
)

const stampField = "stamp"

func stamp(values url.Values) terms.Digest { return terms.Of(values.Encode()) }

// Stamped is a form of settings that remembers what they were: see Unchanged.
func Stamped(present url.Values) request.Form {
	present.Set(stampField, string(stamp(present)))
	return Filled(present)
}

// Unchanged is the condition, for an operation to check inside its write, that a form overwrites no change which
// its sender has not seen. Write fills the form from settings. It renews the stamp, so that the form
// passes when it is sent again.
func Unchanged[T any](form request.Form, write func(T) url.Values, wanted T) terms.Condition[T] {
	seen := terms.Digest(form.Get(stampField))
	return func(present T) error {
		current := stamp(write(present))
		form.Set(stampField, string(current))
		if seen.Check(current) == nil || stamp(write(wanted)) == current {
			return nil
		}
		return apperr.Conflict("settings_changed")
	}
}

// AsShown is Unchanged for a question, which has no fields to send again.
func AsShown[T any](form request.Form, write func(T) url.Values, refusal error) terms.Condition[T] {
	return func(present T) error {
		if terms.Digest(form.Get(stampField)).Check(stamp(write(present))) != nil {
			return refusal
		}
		return nil
	}
}
