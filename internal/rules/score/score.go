// Package score holds points, scores and times as exact decimals.
package score

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// A Score counts thousandths. A time is in milliseconds, and so reads as
// seconds with three places.
type Score int64

const (
	// One is a point, or a second.
	One Score = 1000
	// Max is the limit of a score and of a total, on either side of zero.
	Max = 1_000_000_000_000 * One

	places = 3
)

// String is the shortest decimal that is exactly s.
func (s Score) String() string {
	sign, size := s.split()
	whole := sign + strconv.FormatUint(size/uint64(One), 10)
	if s.Decimals() == 0 {
		return whole
	}
	return whole + "." + thousandths(size)[:s.Decimals()]
}

func (s Score) split() (sign string, size uint64) {
	if s < 0 {
		return "-", uint64(-s)
	}
	return "", uint64(s)
}

func thousandths(size uint64) string {
	return strconv.FormatUint(uint64(One)+size%uint64(One), 10)[1:]
}

// Float is the nearest floating-point number, for formulas and charts.
func (s Score) Float() float64 { return float64(s) / float64(One) }

// Decimals is how many places it takes to write s exactly, from 0 to 3.
func (s Score) Decimals() int {
	needed := places
	for ; needed > 0 && s%10 == 0; s /= 10 {
		needed--
	}
	return needed
}

// Add sums two scores, and refuses a total beyond [Max].
func (s Score) Add(other Score) (Score, error) {
	total := s + other
	wrapped := (total < s) != (other < 0)
	if wrapped || total > Max || total < -Max {
		return 0, apperr.Invalid("score_total_too_large").Int("Limit", int(Max/One))
	}
	return total, nil
}

// MarshalJSON writes a JSON number.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalJSON reads a JSON number, or a string that holds a decimal or a time.
func (s *Score) UnmarshalJSON(data []byte) error {
	text, parse := string(data), Parse
	if text == "null" {
		return nil
	}
	if strings.HasPrefix(text, `"`) {
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
		if strings.ContainsAny(text, ":hmsHMS") {
			parse = ParseTime
		}
	}
	parsed, err := parse(text)
	if err == nil {
		*s = parsed
	}
	return err
}
