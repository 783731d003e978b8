package score

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
)

const (
	minute = 60 * One
	hour   = 60 * minute
)

// Both spellings capture hours, minutes and seconds.
var (
	withColons = regexp.MustCompile(`^(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?|\.\d+)$`)
	withUnits  = regexp.MustCompile(`^(?:(\d+) ?h ?)?(?:(\d+) ?m(?:in)? ?)?(?:(\d+(?:\.\d+)?) ?s)?$`)
)

// ParseTime reads a duration: 83.456, 1:23.456, 1:02:03.5, 1h02m or 1m23.4s,
// with a decimal point or comma.
func ParseTime(text string) (Score, error) {
	plain := strings.ToLower(strings.Replace(strings.TrimSpace(text), ",", ".", 1))
	parts := withColons.FindStringSubmatch(plain)
	if parts == nil {
		parts = withUnits.FindStringSubmatch(plain)
	}
	if parts == nil || plain == "" {
		return 0, invalidTime(text)
	}
	var total Score
	leading := true
	for i, unit := range [...]Score{hour, minute, One} {
		if parts[i+1] == "" {
			continue
		}
		count, err := parseDecimal(parts[i+1], text)
		switch {
		case err != nil:
			return 0, err
		case !leading && count >= 60*One:
			return 0, invalidTime(text)
		case count > (Max-total)/(unit/One):
			return 0, tooLarge(text)
		}
		total += count * (unit / One)
		leading = false
	}
	return total, nil
}

// ParseTypedTime is ParseTime for a form. The site writes times with a point in every
// language, so only a comma, where that marks thousands, can leave a doubt.
func ParseTypedTime(l i18n.Language, typed string) (Score, error) {
	typed = strings.TrimSpace(typed)
	if seconds, err := number.Read(l, typed); err == nil && strings.Contains(typed, ",") {
		if _, fraction := number.Readings(typed); fraction != "" && fraction != seconds {
			return 0, number.Ambiguous(l, typed)
		}
	}
	return ParseTime(typed)
}

func invalidTime(text string) error {
	return apperr.Invalid("time_invalid").With("Text", quote(text))
}

// Clock writes s as a stopwatch does: 59.850, 1:23.456 or 1:02:00.000.
func (s Score) Clock() string {
	sign, size := s.split()
	seconds, fraction := size/uint64(One), thousandths(size)
	switch {
	case size >= uint64(hour):
		return fmt.Sprintf("%s%d:%02d:%02d.%s", sign, seconds/3600, seconds/60%60, seconds%60, fraction)
	case size >= uint64(minute):
		return fmt.Sprintf("%s%d:%02d.%s", sign, seconds/60, seconds%60, fraction)
	default:
		return fmt.Sprintf("%s%d.%s", sign, seconds, fraction)
	}
}
