// Package limits tries the limits of docs/limits.md, each at its edge and one step past it.
// The figures are written out, so that a constant cannot move without its page.
package limits

import (
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A limit is the last value that try takes, and the code with which it refuses the next.
type limit struct {
	what    string
	edge    int
	refusal string
	try     func(n int) error
}

// The commonest refusals.
const (
	tooLong = "text_too_long"
	outside = "out_of_range"
)

// checkLimits tries each past its edge first, so that a refusal which left something behind shows too.
func checkLimits(t *testing.T, limits []limit) {
	t.Helper()
	for _, l := range limits {
		past := l.edge + 1
		if l.edge < 0 {
			past = l.edge - 1
		}
		if err := l.try(past); apperr.Code(err) != l.refusal {
			t.Errorf("%s of %d: want the refusal %s, got %q: %v", l.what, past, l.refusal, apperr.Code(err), err)
		}
		if err := l.try(l.edge); err != nil {
			t.Errorf("%s of %d: %v", l.what, l.edge, err)
		}
	}
}

// fill is hold for limits on how many there may be, whose try adds the nth.
func fill(t *testing.T, limits []limit) {
	t.Helper()
	for _, l := range limits {
		for n := 1; n <= l.edge; n++ {
			if err := l.try(n); err != nil {
				t.Fatalf("%s, number %d: %v", l.what, n, err)
			}
		}
		if err := l.try(l.edge + 1); apperr.Code(err) != l.refusal {
			t.Errorf("%s, number %d: want the refusal %s, got %q: %v", l.what, l.edge+1, l.refusal, apperr.Code(err), err)
		}
	}
}

// counting opens a site for fill. A count is the same on either database, and takes many writes.
func counting(t *testing.T) *Site {
	t.Helper()
	return Open(t, dbtest.SQLite(t), dbtest.NewClock())
}

// letters is text of n characters, of two bytes each.
func letters(n int) string { return strings.Repeat("é", n) }

// several makes n things, numbered from one.
func several[T any](n int, one func(n int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = one(i + 1)
	}
	return all
}

func numeral(n int) string { return strconv.Itoa(n) }
