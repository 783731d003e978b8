package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
)

// An outcome is how a game went for the first of two sides.
type outcome int

const (
	unknown outcome = iota
	won
	drawn
	lost
)

func (o outcome) opposite() outcome {
	if o == unknown {
		return unknown
	}
	return won + lost - o
}

func compare[T cmp.Ordered](first, second T) outcome {
	return drawn - outcome(cmp.Compare(first, second))
}

var (
	drawWord = whole(drawWords + `|x`)
	winWord  = whole(`w|pg|victoire|vittoria|winst|vinst|wygrana|победа|[勝胜]利?|승리?|` + winWords)
	lossWord = whole(`l|loss|lost|lose|derrota|perdeu|perdido|perdio|niederlage|verloren|` +
		`pp|defaite|sconfitta|verlies|forlust|przegrana|поражение|[負负敗]|失败|패배?`)
	// aWin captures the winner of "home team win", "Ana won" and "vitória do mandante".
	aWin = whole(`(.+?)(?:` + winWords + `|wins)|(?:` + winWords + `)` + of + `(.+)`)

	// These say how a side's game of chess ended, in a column that otherwise says "win".
	chessLoss = whole(`checkmated|resigned|timeout|abandoned`)
	chessDraw = whole(`agreed|repetition|stalemate|insufficient|50move|timevsinsufficient`)
)

// An alphabet is the codes for a win of the first side, a draw and a loss. One letter means different things in
// different ones, so the whole column decides which it follows.
type alphabet [3]string

var (
	letterAlphabets = []alphabet{
		{"h", "d", "a"}, {"w", "d", "l"}, {"w", "t", "l"}, {"w", "d", "b"}, {"a", "d", "b"}, {"v", "e", "d"}, {"g", "e", "p"},
		{"s", "u", "n"}, {"w", "n", "l"}, {"v", "n", "d"}, {"v", "n", "p"}, {"x", "d", "o"}, {"true", "", "false"},
	}
	pointAlphabets = []alphabet{{"1", "0.5", "0"}, {"1", "0", "-1"}}
	sideAlphabets  = []alphabet{{"1", "x", "2"}, {"1", "0", "2"}}
)

// findAlphabet gives the first that has a win, a loss and all the codes. Two letters are also enough if they mean the same in
// every alphabet that has them, as W and D do.
func findAlphabet(alphabets []alphabet, seen []string) (found alphabet) {
	seen = slices.Compact(slices.Sorted(slices.Values(seen)))
	var fitting []alphabet
	for _, a := range alphabets {
		if slices.ContainsFunc(seen, func(code string) bool { return !slices.Contains(a[:], code) }) {
			continue
		}
		if slices.Contains(seen, a[0]) && slices.Contains(seen, a[2]) {
			return a
		}
		fitting = append(fitting, a)
	}
	if len(seen) < 2 || fitting == nil || slices.ContainsFunc(seen, isValue) {
		return found
	}
	for _, code := range seen {
		if slices.ContainsFunc(fitting, func(a alphabet) bool { return slices.Index(a[:], code) != slices.Index(fitting[0][:], code) }) {
			return found
		}
	}
	return fitting[0]
}

// codeIn is empty for a cell that is too long to be a code.
func codeIn(cell string) string {
	if value, ok := numberIn(cell); ok {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	// In go, "B+3.5" is a win for Black.
	if code := strings.ToLower(cell); len(code) == 1 || strings.HasPrefix(code, "b+") || strings.HasPrefix(code, "w+") {
		return code[:1]
	}
	if yes, isFlag := parseFlag(cell); isFlag && cell != "" {
		return strconv.FormatBool(yes)
	}
	return ""
}

// A verdictColumn reads the cells of one column that says who won.
type verdictColumn struct {
	field  field
	column int
	// ids are the columns of the sides' ids, if this one holds those in place of their names.
	ids      []int
	alphabet alphabet
	// headers are those of the sides, folded.
	headers  [2]string
	saysWins bool
	// numbersAreNames is for players who go by numbers, where 1 may be one of them or a point.
	numbersAreNames bool
}

func (r *reader) newVerdicts() (all []verdictColumn) {
	for _, f := range verdictFields {
		for i := 0; i < len(r.columns[f]) && r.layout == sidesLayout; i++ {
			all = append(all, r.newVerdictColumn(f, r.columns[f][i]))
		}
	}
	return all
}

func (r *reader) newVerdictColumn(f field, column int) verdictColumn {
	v := verdictColumn{field: f, column: column}
	v.headers = [2]string{fold(r.header.cell(r.of(player1Field))), fold(r.header.cell(r.of(player2Field)))}
	if !v.countsPoints() && !slices.Contains(r.ids, column) && r.isOneOf(column, r.ids) {
		v.ids = r.ids
	}
	v.numbersAreNames = r.mostly(column, isDigits) && r.isOneOf(column, r.sides())
	var seen []string
	for _, row := range r.sample {
		cell := row.cell(column)
		if code := codeIn(cell); code != "" && !isAbsent(cell) && v.named(cell, r.namesIn(row)) == unknown {
			seen = append(seen, code)
		}
		v.saysWins = v.saysWins || strings.EqualFold(cell, "win")
	}
	own, others := sideAlphabets, pointAlphabets
	if v.countsPoints() {
		own, others = others, own
	}
	// A result of 1 and 2, or a winner of 1 and 0, can be meant in two ways, and is not understood.
	v.alphabet = findAlphabet(slices.Concat(letterAlphabets, own), seen)
	if cmp.Or(v.alphabet, findAlphabet(others, seen)) == (alphabet{}) {
		v.alphabet = own[0]
	}
	return v
}

// isOneOf reports whether a column mostly repeats the cell of one of some others.
func (t table) isOneOf(column int, others []int) bool {
	lead := 0
	for _, r := range t.sample {
		switch cell := r.cell(column); {
		case isAbsent(cell):
		case slices.ContainsFunc(others, func(other int) bool { return strings.EqualFold(r.cell(other), cell) }):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

func (v verdictColumn) countsPoints() bool { return v.field == resultField || v.field == result2Field }

// read gives unknown for a cell that it does not understand, and for scores.
func (v verdictColumn) read(r record, names [2][]string) outcome {
	cell := r.cell(v.column)
	if v.ids != nil {
		names, v.numbersAreNames = [2][]string{{r.cell(v.ids[0])}, {r.cell(v.ids[1])}}, true
	}
	found := v.named(cell, names)
	if found == unknown && !isAbsent(cell) && (!v.numbersAreNames || !isDigits(cell)) {
		found = v.parse(cell, names)
	}
	if v.field == loserField || v.field == result2Field {
		return found.opposite()
	}
	return found
}

// named is whoIsNamed, unless the cell is a code that happens to be a player's number.
func (v verdictColumn) named(cell string, names [2][]string) outcome {
	if !v.numbersAreNames && len(cell) == 1 && isDigits(cell) {
		return unknown
	}
	return whoIsNamed(cell, names)
}

func (v verdictColumn) parse(cell string, names [2][]string) outcome {
	code := codeIn(strings.Replace(halves.Replace(cell), "1/2", ".5", 1))
	if i := slices.Index(v.alphabet[:], code); i >= 0 && code != "" {
		return won + outcome(i)
	}
	key := fold(cell)
	if !strings.ContainsFunc(key, unicode.IsLetter) || strings.Contains(cell, "?") {
		return unknown
	}
	if parts := aWin.FindStringSubmatch(key); parts != nil {
		return v.sideNamed(parts[1]+parts[2], names)
	}
	switch {
	case v.saysWins && chessLoss.MatchString(key):
		return lost
	case v.saysWins && chessDraw.MatchString(key):
		return drawn
	default:
		return cmp.Or(parseWord(key), v.sideNamed(key, names))
	}
}

// sideNamed knows a side by a player of it, by its header, or by a word such as "home".
func (v verdictColumn) sideNamed(key string, names [2][]string) outcome {
	for i, o := range [...]outcome{won, lost} {
		if key == v.headers[i] || slices.ContainsFunc(names[i], func(name string) bool { return fold(name) == key }) {
			return o
		}
	}
	return parseSide(key)
}

func parseWord(cell string) outcome {
	switch key := fold(cell); {
	case drawWord.MatchString(key):
		return drawn
	case winWord.MatchString(key):
		return won
	case lossWord.MatchString(key):
		return lost
	default:
		return parseSide(key)
	}
}

func isVerdict(cell string) bool { return parseWord(cell) != unknown }

func parseSide(key string) outcome {
	switch classify(key) {
	case player1Field:
		return won
	case player2Field:
		return lost
	default:
		return unknown
	}
}

// namesIn gives each side's names in a record, for a look ahead of reading it.
func (r *reader) namesIn(row record) (names [2][]string) {
	for i, f := range [...]field{player1Field, player2Field} {
		for _, column := range r.columns[f] {
			names[i] = append(names[i], signJoiner.parts(row.cell(column))...)
		}
	}
	if r.conventions.ownSide != "" {
		names[0] = []string{r.conventions.ownSide}
	}
	return names
}

// whoIsNamed is the outcome if the cell names a player, or all the players, of one side as the winner.
func whoIsNamed(cell string, names [2][]string) outcome {
	if cell == "" {
		return unknown
	}
	key := text.Key(tabular.Unguard(cell))
	for i, v := range [...]outcome{won, lost} {
		within := 0
		for _, name := range names[i] {
			if text.Key(name) == key {
				return v
			}
			if strings.Contains(key, text.Key(name)) {
				within++
			}
		}
		if within > 1 && within == len(names[i]) {
			return v
		}
	}
	return unknown
}
