package match

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of a score in sets.
const (
	MaxSets = 15
	// MaxScoreText is in characters, and is for a shoot-out too.
	MaxScoreText = 200
)

// Sets are the score of a match between two sides, from the first side's view.
type Sets struct {
	Played []Set
	// Retired says that a side gave up, and Walkover that it never played.
	Retired, Walkover bool
}

// A Set is each side's games or points in it.
type Set struct {
	Points [2]int
	// TieBreak is as it was typed, such as "5" or "7-5".
	TieBreak string
	// Bracketed marks a tie-break that is played in place of a set.
	Bracketed bool
}

const pair = `(\d{1,3}) ?[-–—:x×/] ?(\d{1,3})`

var (
	nextSet  = regexp.MustCompile(`^[\s,;]*(\[?)` + pair + `(\]?)(?: ?\((\d{1,3}(?:[-–:]\d{1,3})?)\))?(?:[\s,;]+|$)`)
	onePair  = regexp.MustCompile(`^` + pair + `$`)
	retired  = regexp.MustCompile(`[\s,;]*\(?(?:ret|retd|retired|ab|abandono|desistência)\.?\)?$`)
	walkover = regexp.MustCompile(`^(?:w[/.]?o\.?|walkover)$`)
)

// ParseSets reads "6-4 3-6 7-6(5)", "11-9, 9-11, 11-7", "6-4 2-1 ret." or "w/o".
func ParseSets(typed string) (s Sets, err error) {
	invalid := apperr.Invalid("sets_invalid").With("Text", text.Quote(typed))
	rest := strings.ToLower(strings.TrimSpace(typed))
	if utf8.RuneCountInString(rest) > MaxScoreText {
		return s, apperr.Invalid("text_too_long").With("Field", "sets").Int("Limit", MaxScoreText)
	}
	if s.Walkover = walkover.MatchString(rest); s.Walkover {
		return s, nil
	}
	s.Retired, rest = retired.MatchString(rest), retired.ReplaceAllString(rest, "")
	for rest != "" {
		found := nextSet.FindStringSubmatch(rest)
		if found == nil || len(found[1]) != len(found[4]) {
			return Sets{}, invalid
		}
		set := Set{pointsOf(found[2], found[3]), found[5], found[1] != ""}
		rest = rest[len(found[0]):]
		if unfinished := s.Retired && rest == ""; set.Points[0] == set.Points[1] && !unfinished {
			return Sets{}, apperr.Invalid("set_level").With("Set", set.String())
		}
		s.Played = append(s.Played, set)
	}
	switch {
	case len(s.Played) == 0:
		return Sets{}, invalid
	case len(s.Played) > MaxSets:
		return Sets{}, apperr.Invalid("too_many_sets").Int("Limit", MaxSets)
	default:
		return s, nil
	}
}

// pointsOf takes what a pattern has found to be digits.
func pointsOf(first, second string) (points [2]int) {
	points[0], _ = strconv.Atoi(first)
	points[1], _ = strconv.Atoi(second)
	return points
}

// String writes a set in one way, however it was typed.
func (s Set) String() string {
	written := fmt.Sprint(s.Points[0], "-", s.Points[1])
	if s.Bracketed {
		written = "[" + written + "]"
	}
	if s.TieBreak != "" {
		written += "(" + s.TieBreak + ")"
	}
	return written
}

// String writes the sets for ParseSets to take back. A walkover has none.
func (s Sets) String() string {
	var parts []string
	for _, set := range s.Played {
		parts = append(parts, set.String())
	}
	if s.Retired {
		parts = append(parts, "ret.")
	}
	return strings.Join(parts, " ")
}

// Reversed gives the sets from the second side's view.
func (s Sets) Reversed() Sets {
	s.Played = slices.Clone(s.Played)
	for i := range s.Played {
		set := &s.Played[i]
		set.Points[0], set.Points[1] = set.Points[1], set.Points[0]
		if at := strings.IndexAny(set.TieBreak, "-–:"); at >= 0 {
			set.TieBreak = strings.TrimLeft(set.TieBreak[at:], "-–:") + "-" + set.TieBreak[:at]
		}
	}
	return s
}

// Won counts the sets in which each side was ahead.
func (s Sets) Won() (won [2]int) {
	for _, set := range s.Played {
		if side, ahead := leader(set.Points); ahead {
			won[side]++
		}
	}
	return won
}

func leader(points [2]int) (side int, ahead bool) {
	if points[1] > points[0] {
		side = 1
	}
	return side, points[0] != points[1]
}

// A ShootOut is each side's goals in the one that followed a draw.
type ShootOut [2]int

// ParseShootOut reads "4-2".
func ParseShootOut(typed string) (ShootOut, error) {
	found := onePair.FindStringSubmatch(strings.ToLower(strings.TrimSpace(typed)))
	if found != nil {
		if goals := pointsOf(found[1], found[2]); goals[0] != goals[1] {
			return goals, nil
		}
	}
	return ShootOut{}, apperr.Invalid("shootout_invalid").With("Text", text.Quote(typed))
}

// String writes it for ParseShootOut to take back.
func (s ShootOut) String() string { return fmt.Sprint(s[0], "-", s[1]) }

// Winner is the side that goes through.
func (s ShootOut) Winner() int {
	side, _ := leader(s)
	return side
}

// ShootOutWonBy stands for one of which only the winner is known.
func ShootOutWonBy(side int) (s ShootOut) {
	s[side] = 1
	return s
}
