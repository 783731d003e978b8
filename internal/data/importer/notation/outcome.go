package notation

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/text"
)

// An Outcome is how a game went for one player, or for the first of two sides.
type Outcome int

// The outcomes.
const (
	Unknown Outcome = iota
	Won
	Drawn
	Lost
)

// Opposite is how the game went for the other side.
func (o Outcome) Opposite() Outcome {
	if o == Unknown {
		return Unknown
	}
	return Won + Lost - o
}

// Compare gives the outcome of two scores, of which the higher wins.
func Compare[T cmp.Ordered](first, second T) Outcome {
	return Drawn - Outcome(cmp.Compare(first, second))
}

var (
	drawWord = Exactly(DrawPattern + `|x|nul|pareggio|gelijk|gelijkspel|oavgjort|uavgjort|ничья|平局?|引き?分け?|무승부`)
	winWord  = Exactly(`w|winner|pg|victoire|vittoria|winst|vinst|wygrana|победа|[勝胜]利?|승리?|` + WinPattern)
	lossWord = Exactly(`l|loss|lost|loser|eliminated|lose|defeat|derrota|perdeu|perdido|perdio|niederlage|verloren|` +
		`pp|defaite|sconfitta|verlies|forlust|przegrana|поражение|[負负敗]|失败|패배?`)
	wordAndRest  = regexp.MustCompile(`^(\pL+)[ ,:]+(\d+ ?[-–:xX] ?\d.*|\(.*\))$|^(\d+ ?[-–:xX] ?\d.*?)[ ,]+\(?(\pL+)\)?$`)
	winOfSomeone = Exactly(`(.+?)(?:` + WinPattern + `|wins|gewinnt|hatgewonnen)|` + WinPattern + OfPattern + `(.+)`)

	// These say how a side's game of chess ended, in a column that otherwise says "win".
	chessLoss = Exactly(`checkmated|resigned|timeout|abandoned|kingofthehill|threecheck|bughousepartnerlose`)
	chessDraw = Exactly(`agreed|repetition|stalemate|insufficient|50move|timevsinsufficient`)
	// drawnIfNoWinner are the other statuses under which lichess leaves the winner of a finished game empty.
	drawnIfNoWinner = Exactly(`outoftime|timeout|insufficientmaterialclaim|variantend`)

	notPlayed = Exactly(`scheduled|pending|upcoming|planned|postponed|cancell?ed|void|deleted|notstarted|notplayed|unplayed|` +
		`aban|inprogress|ongoing|noresult|nr|nocontest|nc|agendad[oa]|pendente|pendiente|adiad[oa]|cancelad[oa]|programad[oa]|aplazado|` +
		`geplant|abgesagt|verlegt`)
	forfeit = Exactly(`wo|walkover|forfeit(?:ed)?|kampflos`)

	forfeitScore = regexp.MustCompile(`(?i)^(\d{1,3}) ?(?:ff?|w[./]?o\.?)?$`)

	// These say where one's own club played, or which pieces one had.
	atHome = Exactly(HomePattern + `(?:spiel|game)?|h|white|brancas|blancas|weiss|thuis|domicile|dom|em` + HomePattern)
	away   = Exactly(`(?:away|auswarts|fora|visitante|visita|fuera)(?:spiel|game)?|a|black|pretas|negras|schwarz|` +
		`uit|exterieur|trasferta|wyjazd`)
)

// ParseWord reads a word for a win, a draw or a loss.
func ParseWord(cell string) Outcome {
	switch key := Fold(cell); {
	case drawWord.MatchFolded(key):
		return Drawn
	case winWord.MatchFolded(key):
		return Won
	case lossWord.MatchFolded(key):
		return Lost
	default:
		return Unknown
	}
}

// ParseOwnOutcome reads a cell that says whether a player won: yes or no, a word, or their half of a point.
func ParseOwnOutcome(cell string) Outcome {
	switch yes, isFlag := ParseFlag(cell); {
	case isFlag && yes:
		return Won
	case isFlag:
		return Lost
	case strings.EqualFold(cell, "d"), Code(cell) == "0.5":
		return Drawn
	default:
		return ParseWord(cell)
	}
}

// ParseLetters reads what stands in place of two sides' scores: W and L, or D for both.
func ParseLetters(first, second string) Outcome {
	if !IsText(first) || !IsText(second) {
		return Unknown
	}
	if strings.EqualFold(first, second) && (strings.EqualFold(first, "d") || strings.EqualFold(first, "t")) {
		return Drawn
	}
	if said := ParseWord(first); said == ParseWord(second).Opposite() && !strings.EqualFold(first, "x") {
		return said
	}
	return Unknown
}

// WinnerIn gives, folded, who won by a phrase such as "home team win", "Ana won" or "vitória do mandante".
func WinnerIn(cell string) string { return winOfSomeone.Capture(cell) }

// ParsePhrase finds the one word for how a game went among others, as in "Ana won by 5 wickets". It gives the words before it too.
func ParsePhrase(cell string) (before string, found Outcome) {
	words := strings.Fields(strings.ToLower(cell))
	for i, word := range words {
		switch o := cmp.Or(ParseWord(word), ParseWord(strings.TrimSuffix(word, "s"))); {
		case o == Unknown || len(word) < len("win"):
		case found != Unknown:
			return "", Unknown
		default:
			before, found = strings.Join(words[:i], " "), o
		}
	}
	return before, found
}

// CutWord parts "W 3-1", "3-1 (won)" or "Loss (TKO)" into a word for how a game went and the rest.
func CutWord(cell string) (word, rest string) {
	if parts := wordAndRest.FindStringSubmatch(cell); parts != nil {
		if word = parts[1] + parts[4]; len(word) == 1 && strings.ContainsAny(word, "DTVEdtve") || ParseWord(word) != Unknown {
			return word, parts[2] + parts[3]
		}
	}
	return cell, ""
}

// ParseChessEnding reads the way in which a side did not win.
func ParseChessEnding(cell string) Outcome {
	switch {
	case chessLoss.Match(cell):
		return Lost
	case chessDraw.Match(cell):
		return Drawn
	default:
		return Unknown
	}
}

// ParseChessForfeit reads the result of a game that was given to one side.
func ParseChessForfeit(cell string) Outcome {
	switch strings.ToLower(cell) {
	case "+/-", "+:-", "+-", "1f-0f":
		return Won
	case "-/+", "-:+", "-+", "0f-1f":
		return Lost
	default:
		return Unknown
	}
}

// ParseForfeitScores reads two sides' scores of which either is marked as given, such as "1F" and "0F", or "5" and "forfeit".
// Level ones are of a game that neither came to.
func ParseForfeitScores(first, second string) Outcome {
	if IsDigits(first) && IsDigits(second) {
		return Unknown
	}
	hasPoints := func(cell string) bool { return IsDigits(cell) && atoi(cell) > 0 }
	switch {
	case hasPoints(first) && IsForfeit(second):
		return Won
	case hasPoints(second) && IsForfeit(first):
		return Lost
	}
	mine, theirs := forfeitScore.FindStringSubmatch(first), forfeitScore.FindStringSubmatch(second)
	if mine == nil || theirs == nil {
		return Unknown
	}
	return Compare(atoi(mine[1]), atoi(theirs[1]))
}

// IsDrawnStatus is true of the status of a finished game that has no winner.
func IsDrawnStatus(cell string) bool {
	return len(cell) > 1 && (drawWord.Match(cell) || chessDraw.Match(cell) || drawnIfNoWinner.Match(cell))
}

// IsNotPlayed is true of a word for a game that is still to come, or was called off.
func IsNotPlayed(cell string) bool { return IsText(cell) && notPlayed.Match(cell) }

// IsForfeit is true of a word for a game that the loser did not come to.
func IsForfeit(cell string) bool { return forfeit.Match(cell) }

// ParseVenue reads where one's own club played, or whether it was at home.
func ParseVenue(cell string) (isAway, ok bool) {
	switch yes, isFlag := ParseFlag(cell); {
	case cell == "":
		return false, false
	case isFlag:
		return !yes, true
	default:
		return away.Match(cell), away.Match(cell) || atHome.Match(cell)
	}
}

// ParseFlag reads yes or no. An empty cell is no.
func ParseFlag(cell string) (yes, ok bool) {
	switch strings.TrimSuffix(text.Plain(cell), ".") {
	case "1", "1.0", "1,0", "x", "✓", "✔", "✅", "true", "t", "yes", "y",
		"sim", "s", "si", "verdadeiro", "verdadero", "ja", "j", "wahr":
		return true, true
	case "", "0", "0.0", "0,0", "false", "f", "no", "n", "nao", "falso", "nein", "falsch", "✗", "❌":
		return false, true
	default:
		return false, false
	}
}

// IsFlag is true of yes and no.
func IsFlag(cell string) bool {
	_, ok := ParseFlag(cell)
	return ok
}
