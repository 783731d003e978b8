// Package password judges passwords, and hashes them with Argon2id.
package password

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/limiter"
)

// The length of a password, in characters.
const (
	MinLength = 8
	MaxLength = 256
)

const (
	keyBytes = 32
	format   = "$argon2id$v=19$m=%d,t=%d,p=1$%s"
)

// A Cost is what making one hash takes. A hash carries its own, so the cost of new ones can rise.
type Cost struct{ MemoryKiB, Passes uint32 }

// defaultCost is OWASP's least for Argon2id.
var defaultCost = Cost{MemoryKiB: 19 * 1024, Passes: 2}

// Check refuses a password that is short, or among the first that anyone would
// try. Personal lists what else they would try, such as a nickname.
func Check(password string, personal ...string) error {
	if n := utf8.RuneCountInString(password); n < MinLength || n > MaxLength {
		return apperr.Invalid("password_length").Int("Min", MinLength).Int("Max", MaxLength).At("password")
	}
	lower := strings.ToLower(password)
	stem := strings.TrimRightFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) })
	distinct := len(slices.Compact(slices.Sorted(slices.Values([]rune(lower)))))
	known := func(word string) bool { return strings.EqualFold(word, password) || strings.EqualFold(word, stem) }
	const runs = "01234567890 09876543210 abcdefghijklmnopqrstuvwxyz qwertyuiop asdfghjkl 1q2w3e4r5t6y 1qaz2wsx3edc"
	common := []string{
		"abc", "abcd", "admin", "baseball", "brasil", "corinthians", "dragon", "flamengo", "football", "futebol", "iloveyou",
		"letmein", "monkey", "mudar", "p@ssw0rd", "palmeiras", "passw0rd", "password", "placar", "princess", "qwerty",
		"senha", "sunshine", "superman", "teste", "welcome",
	}
	if distinct < 4 || strings.Contains(runs, lower) || slices.ContainsFunc(append(common, personal...), known) {
		return apperr.Invalid("password_weak").At("password")
	}
	return nil
}

// A Hasher bounds how many hashes are made at once, for the sake of memory.
type Hasher struct {
	cost  Cost
	queue *limiter.Queue
}

// NewHasher makes a hasher. The zero Cost means the default.
func NewHasher(cost Cost) *Hasher { return &Hasher{cmp.Or(cost, defaultCost), limiter.NewQueue(2)} }

func (h *Hasher) derive(ctx context.Context, password, salt string, cost Cost) (string, error) {
	leave, err := h.queue.Enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	// Keyboards differ in how they send an accent.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), []byte(salt), cost.Passes, cost.MemoryKiB, 1, keyBytes)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(format, cost.MemoryKiB, cost.Passes, encode([]byte(salt))+"$"+encode(key)), nil
}

// Hash makes what is stored of a password, in the PHC string format.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	return h.derive(ctx, password, rand.Text(), h.cost)
}

// HashLike is Hash with the salt and the cost of another hash, or with none a new salt.
func (h *Hasher) HashLike(ctx context.Context, password, other string) (string, error) {
	if other == "" {
		return h.Hash(ctx, password)
	}
	var cost Cost
	var rest string
	if _, err := fmt.Sscanf(other, format, &cost.MemoryKiB, &cost.Passes, &rest); err != nil {
		return "", fmt.Errorf("stored password hash: %w", err)
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return "", fmt.Errorf("stored password salt: %w", err)
	}
	return h.derive(ctx, password, string(salt), cost)
}

// Verify reports whether a password made a hash. With no hash it takes as long
// to say no, so that time does not tell who has an account.
func (h *Hasher) Verify(ctx context.Context, password, hash string) (bool, error) {
	again, err := h.HashLike(ctx, password, hash)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}
