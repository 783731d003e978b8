// Package pagination bounds how much of a list one request gets.
package pagination

import (
	"cmp"

	"github.com/placar/placar/internal/platform/apperr"
)

// The sizes of a page, and how far into a list one may start.
const (
	DefaultLimit = 25
	MaxLimit     = 1000
	MaxOffset    = 100_000_000
)

// A Request asks for part of a list. Its zero value is the first page.
type Request struct{ Limit, Offset int }

// Check fills in the default and refuses what is out of range.
func (r Request) Check() (Request, error) {
	r.Limit = cmp.Or(r.Limit, DefaultLimit)
	switch {
	case r.Limit < 1 || r.Limit > MaxLimit:
		return r, apperr.OutOfRange("limit", 1, MaxLimit)
	case r.Offset < 0 || r.Offset > MaxOffset:
		return r, apperr.OutOfRange("offset", 0, MaxOffset)
	default:
		return r, nil
	}
}

// Of is part of a list.
type Of[T any] struct {
	Items []T
	// More reports whether the list goes on.
	More bool
}

// Cut makes a page of up to r.Limit+1 items: the extra one shows that there are more.
func Cut[T any](r Request, items []T) Of[T] {
	return Of[T]{Items: items[:min(len(items), r.Limit)], More: len(items) > r.Limit}
}
