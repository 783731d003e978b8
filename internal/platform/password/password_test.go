package password_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/password"
)

func TestAHashHasTheDefaultCostAndIsVerifiedAtItsOwn(t *testing.T) {
	hash, err := password.NewHasher(password.Cost{}).Hash(t.Context(), "correct horse")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatal(hash, err)
	}
	cheap := password.NewHasher(password.Cost{MemoryKiB: 8, Passes: 1})
	for typed, want := range map[string]bool{"correct horse": true, "wrong horse": false} {
		if got, err := cheap.Verify(t.Context(), typed, hash); got != want || err != nil {
			t.Errorf("%q is right: %t (%v), want %t", typed, got, err, want)
		}
	}
}
