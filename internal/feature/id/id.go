// Package id gives each kind of row its own type of id, so that one cannot be
// passed for another. Zero means none.
package id

// The kinds of id.
type (
	Player    int64
	Community int64
	Board     int64
	Result    int64
	Picture   int64
	Key       int64
)
