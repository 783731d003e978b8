// Package secret makes bearer tokens, which are stored only as their hashes.
package secret

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"
)

// New makes a token of 130 random bits that is safe in an address.
func New() string { return strings.ToLower(rand.Text()) }

// Hash is what is stored of a token. A token cannot be guessed, so a fast hash will do.
func Hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
