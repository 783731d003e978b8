package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/score"
)

// scoreDash is what comes between two sides' scores.
const scoreDash = ` ?[-–:xX×] ?`

var (
	// scoreRemark is a half-time score, a tie-break, a word on extra time, or the mark of a footnote.
	scoreRemark = regexp.MustCompile(`(?i)\s*(?:\([^()]*\)|(?:a\.?e\.?t|n\.?v|ot)\b\.?|[*†]+$)`)
	bareRemark  = regexp.MustCompile(`^(\d+` + scoreDash + `\d+) (\pL[\pL./ ]*)$`)
	// periodWord names half time, extra time or two legs together.
	periodWord = Exactly(`\d*(?:ht|hz|ft|halftime|intervalo|descanso|a?et|ot|overtime|extratime|nv|agg(?:regate)?|prorr(?:og(?:acao|a))?)\d*`)
	// wayToWin says how a game was won, and leaves it so.
	wayToWin = Exactly(`(?:by|on)?(?:resign(?:ed|ation)?|(?:check)?mate|time(?:out)?|forfeit|default|ff?|wo|tb|so|dq|ret(?:ired)?|` +
		`walkover|replay|tiebreak|pens?|penalties)`)
	calledOff = Containing(`abandon|void|cancel|annul|anulad|postpon|adiad|aplazad|suspen|unfinished|interr[ou]mp|abgebr`)

	shootOutWord = regexp.MustCompile(`(?i)p[eê]n|\bp\b|\b[in]\.? ?e\b|\bso\b|pso`)
	// shootOutScores matches "1-1 (4-2 pen.)", "1:1(4PSO2)", "1 x 1, 4 x 2 nos pênaltis" and the like.
	shootOutScores = regexp.MustCompile(`^(\d+)` + scoreDash + `(\d+)\D+?(\d+) ?(?:[-–:xX×]|(?i:pso)) ?(\d+)\D*$`)
	// shootOutBeside matches "1 (4) - 1 (2)", with each side's brackets before its goals or after them.
	shootOutBeside = regexp.MustCompile(`^(?:\((\d+)\) ?(\d+)|(\d+) ?\((\d+)\))` + scoreDash + `(?:\((\d+)\) ?(\d+)|(\d+) ?\((\d+)\))$`)
)

func withoutScores(cell string) string { return setScore.ReplaceAllString(cell, "") }

// isCalledOff is true of scores with a remark such as "(abandoned)".
func isCalledOff(cell string) bool { return strings.Contains(cell, "(") && calledOff.Match(cell) }

// BracketRemark writes "2-1 a.p." as "2-1 (a.p.)", and leaves any other cell as it is.
func BracketRemark(cell string) string {
	if !strings.Contains(cell, " ") {
		return cell
	}
	return bareRemark.ReplaceAllString(cell, "$1 ($2)")
}

// HasUnknownRemark is true of a winning score with words in brackets that may mean that the game does not count.
func HasUnknownRemark(cell string) bool {
	if !strings.Contains(cell, "(") || isCalledOff(cell) {
		return false
	}
	_, rest := CutWord(cell)
	line := cmp.Or(rest, cell)
	scores, ok := ParseScores(line, Point)
	return ok && scores[0] != scores[1] && slices.ContainsFunc(scoreRemark.FindAllString(line, -1), func(remark string) bool {
		return isUnknown(remark) && !wayToWin.Match(withoutScores(remark))
	})
}

func isUnknown(remark string) bool {
	words := withoutScores(remark)
	return strings.ContainsFunc(words, unicode.IsLetter) && !periodWord.Match(words) && !IsDrawnStatus(remark)
}

// MayBeSettledLater is true of level scores with a remark that is not known to leave them a draw.
func MayBeSettledLater(cell string, scores [2]score.Score) bool {
	if scores[0] != scores[1] {
		return false
	}
	_, _, hasShootOut := ParseShootOut(cell)
	shareAPoint := scores[0] == score.One/2
	return hasShootOut || shootOutWord.MatchString(cell) || strings.ContainsAny(cell, "*†") ||
		!shareAPoint && slices.ContainsFunc(scoreRemark.FindAllString(cell, -1), isUnknown)
}

// ParseShootOut reads a draw that has one: each side's goals, and the text of the shoot-out's. With no word for it,
// the second pair of numbers must be one that half time could not have had.
func ParseShootOut(cell string) (goals score.Score, shootOut string, ok bool) {
	const longest = 20
	if len(cell) < len("1-1(4-2)") {
		return 0, "", false
	}
	cell = shootOutBeside.ReplaceAllString(tabular.Unguard(cell), "$2$3-$6$7 ($1$4-$5$8)")
	parts := shootOutScores.FindStringSubmatch(cell)
	if parts == nil || parts[1] != parts[2] {
		return 0, "", false
	}
	level, most := atoi(parts[1]), max(atoi(parts[3]), atoi(parts[4]))
	isBare := strings.HasSuffix(cell, ")") && !strings.ContainsFunc(withoutScores(cell), unicode.IsLetter)
	isBeyondHalfTime := isBare && parts[3] != parts[4] && level < most && most <= longest
	if !isBeyondHalfTime && !shootOutWord.MatchString(cell) {
		return 0, "", false
	}
	return score.Score(level) * score.One, parts[3] + "-" + parts[4], true
}
