package sheet

import (
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/score"
)

var (
	scorePair = regexp.MustCompile(`^([\d.,]+)\s*(?:[-–—−:xX×/]|a|to|zu|vs?\.?)\s*([\d.,]+)$`)
	setScore  = regexp.MustCompile(`(\d+) ?[-–—:xX×/] ?(\d+)`)
	halves    = strings.NewReplacer("1/2-1/2", ".5-.5", "1/2 - 1/2", ".5-.5", "1/2:1/2", ".5-.5", "1/2–1/2", ".5-.5", "½", ".5")
	// scoreRemark is a half-time score, a tie-break, a word on extra time, or the mark of a footnote.
	scoreRemark = regexp.MustCompile(`(?i)\s*(?:\([^()]*\)|(?:a\.?e\.?t|n\.?v|ot)\b\.?|[*†]+$)`)
	// bracketedTieBreak is one that decided the set before it. Any other in brackets is a set itself.
	bracketedTieBreak = regexp.MustCompile(`\b(7-6|6-7|1-0|0-1) ?\[(\d+-\d+)\]`)
	// scoreAsTime is what a spreadsheet makes of a typed 3:1.
	scoreAsTime = regexp.MustCompile(`^(\d):0(\d):00$`)
	shootOut    = regexp.MustCompile(`(?i)p[eê]n|\bp\b|\b[in]\.? ?e\b|\bso\b`)
)

// parseScoreline reads both scores from one cell: "3-1", "3 x 1", "3:1 (1:0)",
// or a list of sets, such as "11-7, 9-11, 11-5", which gives the sets won.
func parseScoreline(cell string, mark DecimalMark) (scores [2]score.Score, ok bool) {
	scores, ok = parseScores(cell, mark)
	return scores, ok && !isSettledLater(cell, scores)
}

// isSettledLater is true of level scores with a remark that something else decided the game. The cell does not say for whom.
func isSettledLater(cell string, scores [2]score.Score) bool {
	return scores[0] == scores[1] && (shootOut.MatchString(cell) || strings.ContainsAny(cell, "*†"))
}

func parseScores(cell string, mark DecimalMark) (scores [2]score.Score, ok bool) {
	line := halves.Replace(tabular.Unguard(cell))
	parts := scorePair.FindStringSubmatch(line)
	if parts == nil {
		parts = scoreAsTime.FindStringSubmatch(line)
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

// parseSet gives the side that won one set, from 0.
func parseSet(cell string) (winner int, ok bool) {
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

func isSet(cell string) bool {
	_, ok := parseSet(cell)
	return ok
}

func parseSets(line string) (won [2]score.Score, ok bool) {
	sets := setScore.FindAllStringSubmatch(line, -1)
	if len(sets) < 2 || strings.Trim(setScore.ReplaceAllString(line, ""), " ,;/|[]") != "" ||
		isMoment(line) && !strings.ContainsAny(line, " ,") {
		return won, false
	}
	for _, set := range sets {
		winner, decided := parseSet(set[0])
		if !decided {
			return won, false
		}
		won[winner] += score.One
	}
	return won, !strings.Contains(line, "-") || !strings.Contains(line, ":")
}

func isScoreline(cell string) bool {
	_, ok := parseScores(cell, Point)
	return ok
}
