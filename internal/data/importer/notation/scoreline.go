package notation

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

var (
	scorePair = regexp.MustCompile(`^([\d.,]+)\s*(?:[-–—−:xX×/]|a|to|zu|vs?\.?)\s*([\d.,]+)$`)
	// signedPair has spaces around its dash, which tell that from a minus.
	signedPair = regexp.MustCompile(`^(-?[\d.,]+) [-–:xX×] (-?[\d.,]+)$`)
	setScore   = regexp.MustCompile(`(\d+) ?[-–—:xX×/] ?(\d+)`)
	halves     = strings.NewReplacer("1/2-1/2", ".5-.5", "1/2 - 1/2", ".5-.5", "1/2:1/2", ".5-.5", "1/2–1/2", ".5-.5", "½", ".5")
	// bracketedTieBreak is one that decided the set before it. Any other in brackets is a set itself.
	bracketedTieBreak = regexp.MustCompile(`\b(7-6|6-7|1-0|0-1) ?\[(\d+-\d+)\]`)
	// scoreAsTime is what a spreadsheet makes of a typed 3:1.
	scoreAsTime = regexp.MustCompile(`^(\d):0(\d):00$`)

	// These look like scorelines, and are a season, the sizes of teams, or a duration that could not be one as 28:25 could.
	season    = regexp.MustCompile(`^(?:19|20)\d\d[-/–]\d+$|^\d+/\d+$`)
	teamSizes = regexp.MustCompile(`(?i)^(?:1 ?vs?\.? ?1|2 ?vs?\.? ?2|3 ?vs?\.? ?3|4 ?vs?\.? ?4|5 ?vs?\.? ?5)$`)
	duration  = regexp.MustCompile(`^\d+:(?:0\d|\d\d[.,]\d+)$`)
)

// ParseScoreline reads both scores from one cell: "3-1", "3 x 1", "3:1 (1:0)",
// or a list of sets, such as "11-7, 9-11, 11-5", which gives the sets won.
func ParseScoreline(cell string, mark DecimalMark) (scores [2]score.Score, ok bool) {
	scores, ok = ParseScores(cell, mark)
	return scores, ok && !MayBeSettledLater(cell, scores) && !isCalledOff(cell)
}

// ParseScores is ParseScoreline, even where the cell says that the scores did not settle the game.
func ParseScores(cell string, mark DecimalMark) (scores [2]score.Score, ok bool) {
	line := halves.Replace(tabular.Unguard(cell))
	parts := scorePair.FindStringSubmatch(line)
	for _, other := range [...]*regexp.Regexp{signedPair, scoreAsTime} {
		if parts == nil {
			parts = other.FindStringSubmatch(line)
		}
	}
	if parts == nil {
		line = bracketedTieBreak.ReplaceAllString(line, "$1")
		line = strings.TrimSpace(scoreRemark.ReplaceAllString(line, ""))
		parts = scorePair.FindStringSubmatch(line)
	}
	if parts == nil || line == "1/2" {
		return parseSets(line)
	}
	first, firstErr := score.Parse(plainNumber(parts[1], mark))
	second, secondErr := score.Parse(plainNumber(parts[2], mark))
	return [2]score.Score{first, second}, firstErr == nil && secondErr == nil
}

// ParseSet gives the side that won one set, from 0.
func ParseSet(cell string) (winner int, ok bool) {
	line := strings.TrimSpace(scoreRemark.ReplaceAllString(strings.Trim(tabular.Unguard(cell), "[]"), ""))
	set := setScore.FindStringSubmatch(line)
	if set == nil || set[0] != line {
		return 0, false
	}
	if atoi(set[1]) < atoi(set[2]) {
		winner = 1
	}
	return winner, atoi(set[1]) != atoi(set[2])
}

// IsSet is true of the score of one finished set.
func IsSet(cell string) bool {
	_, ok := ParseSet(cell)
	return ok
}

// IsUnplayedSet is true of what stands for a set that was not needed.
func IsUnplayedSet(cell string) bool { return IsAbsent(cell) || cell == "0-0" || cell == "0:0" }

func parseSets(line string) (won [2]score.Score, ok bool) {
	sets := setScore.FindAllStringSubmatch(line, -1)
	if len(sets) < 2 || strings.Trim(withoutScores(line), " ,;/|[]") != "" ||
		IsMoment(line) && !strings.ContainsAny(line, " ,") {
		return won, false
	}
	for _, set := range sets {
		winner, decided := ParseSet(set[0])
		if !decided {
			return won, false
		}
		won[winner] += score.One
	}
	return won, !strings.Contains(line, "-") || !strings.Contains(line, ":")
}

// IsScoreline is true of a cell that has both sides' scores.
func IsScoreline(cell string) bool {
	_, ok := ParseScores(cell, Point)
	return ok
}

// AreScorelines judges some cells together, since one alone can look like a time of day, a duration or a season.
// Any of them may be a walkover or a retirement.
func AreScorelines(cells []string) bool {
	count := func(matches func(string) bool) (n int) {
		for _, cell := range cells {
			if matches(cell) {
				n++
			}
		}
		return n
	}
	all, half := len(cells), len(cells)/2
	if count(scoreAsTime.MatchString) > half {
		return count(func(cell string) bool { return strings.HasSuffix(cell, ":00:00") }) <= half &&
			count(func(cell string) bool { return strings.HasPrefix(cell, "0:") }) < all
	}
	return count(func(cell string) bool { return IsScoreline(cell) || EndsEarly(cell) }) > half && count(IsClock) < all &&
		count(season.MatchString) <= half && count(IsTeamSizes) < all && count(duration.MatchString) == 0
}

// IsTeamSizes is true of "2v2".
func IsTeamSizes(cell string) bool { return teamSizes.MatchString(cell) }

// ScoresAsWritten gives the two numbers of a cell such as "1,5 - 0,5", or nothing.
func ScoresAsWritten(cell string) []string {
	if parts := scorePair.FindStringSubmatch(cell); parts != nil {
		return parts[1:]
	}
	return nil
}

// ParseSetList reads several sets, a walkover or a retirement.
func ParseSetList(cell string) (match.Sets, bool) {
	if !strings.ContainsAny(cell, " ,oO") { // most cells are one pair of numbers
		return match.Sets{}, false
	}
	sets, err := match.ParseSets(bracketedTieBreak.ReplaceAllString(tabular.Unguard(cell), "$1($2)"))
	return sets, err == nil && (len(sets.Played) > 1 || sets.Walkover || sets.Retired)
}

// EndsEarly is true of a walkover or a retirement, whose scores do not say who won.
func EndsEarly(cell string) bool {
	if !strings.ContainsFunc(cell, unicode.IsLetter) {
		return false
	}
	sets, ok := ParseSetList(cell)
	return ok && (sets.Walkover || sets.Retired)
}
