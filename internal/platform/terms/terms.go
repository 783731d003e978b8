// Package terms binds a confirmation to what was shown. A page, an API answer or
// a button carries the digest of the terms, and the operation that it confirms
// compares that, inside its write, with the digest of the terms as they are then.
package terms

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/placar/placar/internal/platform/apperr"
)

// A Digest stands for a set of terms. It is 16 hex digits, to fit in the id of a Discord button.
type Digest string

// Unseen is the digest of a caller that confirms nothing, such as an app that sends none.
const Unseen Digest = ""

// ErrChanged refuses a confirmation of terms that no longer hold. The caller shows the new ones and asks again.
var ErrChanged = apperr.Conflict("terms_changed")

// Of digests the exported fields of a value, which holds everything that someone agrees to.
func Of[T any](shown T) Digest {
	encoded, err := json.Marshal(shown)
	if err != nil {
		panic(err) // a type that JSON cannot hold is a defect of the caller
	}
	return Digest(fmt.Sprintf("%.8x", sha256.Sum256(encoded)))
}

// Check refuses terms that were seen, if they are not the current ones.
func (seen Digest) Check(current Digest) error {
	if seen != Unseen && seen != current {
		return ErrChanged
	}
	return nil
}

// A Condition refuses a change by how things stand inside its write, such as when they are no longer as a form showed.
type Condition[T any] func(present T) error

// Require gives the first refusal of some conditions.
func Require[T any](present T, conditions []Condition[T]) error {
	for _, condition := range conditions {
		if err := condition(present); err != nil {
			return err
		}
	}
	return nil
}
