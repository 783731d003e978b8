package notation

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// These stand for a place until all of a race's players are known.
const (
	DidNotFinish = -1 - iota
	DidNotStart
)

// placePattern allows 2.5, which is how some write a shared second place.
var placePattern = regexp.MustCompile(`(?i)^[=t#p]?(\d{1,9})(?:[.,]5?0*)?\s?(?:st|nd|rd|th|o|a|e|er|°|=|位|着|名|위|등)?(?: lugar| place)?$`)

// ParsePlace reads 2, 2nd, 2º and =2, a win or a loss, and what is written for those who have no place. It gives 0 for anything else.
func ParsePlace(cell string) int {
	if parts := placePattern.FindStringSubmatch(norm.NFKC.String(cell)); parts != nil {
		return atoi(parts[1])
	}
	switch strings.ToLower(cell) {
	case "w", "win", "won":
		return 1
	case "l", "loss", "lost":
		return 2
	case "dnf", "ret", "retired", "nc", "dq", "dsq":
		return DidNotFinish
	case "dns", "dnq", "dnp", "dnr":
		return DidNotStart
	default:
		return 0
	}
}
