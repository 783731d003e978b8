package score_test

import (
	"cmp"
	"encoding/json"
	"math/big"
	"regexp"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// plainDecimal is what Parse takes, as far as math/big can say what that is worth.
var plainDecimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"-12.5", "1.5e2", ".001", "1e12", "1000000000000.001", "0e99999999999", "1e-4", "1,5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := score.Parse(text)
		if err != nil && apperr.Code(err) == "" {
			t.Fatalf("not a refusal: %v", err)
		}
		if plainDecimal.MatchString(text) {
			exact, _ := new(big.Rat).SetString(text)
			exact.Mul(exact, big.NewRat(int64(score.One), 1))
			fits := exact.IsInt() && exact.Num().CmpAbs(big.NewInt(int64(score.Max))) <= 0
			if fits != (err == nil) || fits && exact.Num().Int64() != int64(got) {
				t.Fatalf("%q is %s thousandths, and gave %d, %v", text, exact, got, err)
			}
		}
		if err != nil {
			return
		}
		var decoded score.Score
		typed, err := score.ParseTyped(i18n.Portuguese, got.Typed(i18n.Portuguese))
		if err := cmp.Or(err, json.Unmarshal([]byte(got.String()), &decoded)); err != nil || typed != got || decoded != got {
			t.Fatalf("%s came back as %s and %s, %v", got, typed, decoded, err)
		}
	})
}

func FuzzParseTime(f *testing.F) {
	for _, seed := range []string{"83.456", "1:23,456", "1:02:03.5", "1h02m", "1 min 23.4 s", "277777777:46:40", "1:60"} {
		f.Add(seed, uint64(83_456))
	}
	f.Fuzz(func(t *testing.T, text string, milliseconds uint64) {
		got, err := score.ParseTime(text)
		if err != nil && apperr.Code(err) == "" || got < 0 || got > score.Max {
			t.Fatalf("%q gave %s, %v", text, got, err)
		}
		if theirs, unread := time.ParseDuration(text); err == nil && unread == nil &&
			theirs.Round(time.Millisecond).Milliseconds() != int64(got) {
			t.Fatalf("%q gave %s, and is %s", text, got, theirs)
		}
		for _, want := range []score.Score{got, score.Score(milliseconds % uint64(score.Max+1))} {
			for _, written := range []string{want.Clock(), want.String()} {
				if again, err := score.ParseTime(written); err != nil || again != want {
					t.Fatalf("%q came back as %s, %v", written, again, err)
				}
			}
		}
	})
}
