package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
)

// A verdictColumn reads the cells of one column that says who won.
type verdictColumn struct {
	*column
	field field.Field
	// ids are the columns of the sides' ids, if this one holds those in place of their names.
	ids   []*column
	codes notation.Codes
	// headers are those of the sides, folded.
	headers                            [2]string
	saysWins, areMargins, namesPlayers bool
	// viewOf is whose wins and losses the column tells, on whichever side they are. If empty, it is the first side's.
	viewOf string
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

func (r *reader) newVerdictColumn(f field.Field, c *column) verdictColumn {
	v, arePoints := verdictColumn{column: c, field: f}, f == field.Result || f == field.Result2
	v.headers = [2]string{r.of(field.Player1).folded, r.of(field.Player2).folded}
	if !arePoints && c.picksFrom(r.ids) {
		v.ids = r.ids
	}
	v.numbersAreNames = v.ids != nil || c.mostly(notation.IsDigits) && c.picksFrom(r.sides())
	if f == field.Result && c.holdsOwnView() {
		v.viewOf = r.options.OwnSide
	}
	var seen []string
	for _, row := range r.sample {
		cell, _ := notation.CutWord(c.in(row))
		isAPlayer := v.named(cell, r.namesIn(row)) != notation.Unknown
		if code := notation.Code(cell); code != "" && !notation.IsAbsent(cell) && !isAPlayer {
			seen = append(seen, code)
		}
		v.namesPlayers = v.namesPlayers || isAPlayer
		v.saysWins = v.saysWins || strings.EqualFold(cell, "win")
	}
	v.codes, v.areMargins = notation.FindCodes(seen, arePoints), arePoints && c.holdsMargins()
	return v
}

// read gives notation.Unknown for a cell that it does not understand, and for scores.
func (v verdictColumn) read(r grid.Record, names [2][]string) notation.Outcome {
	cell := v.in(r)
	if v.ids != nil {
		names = [2][]string{{v.ids[0].in(r)}, {v.ids[1].in(r)}}
	}
	found := v.named(cell, names)
	if margin, ok := notation.ParseNumber(cell, notation.Point); v.areMargins && ok {
		found = notation.Compare(margin, 0)
	}
	if found == notation.Unknown && !notation.IsAbsent(cell) && (!v.numbersAreNames || !notation.IsDigits(cell)) {
		word, _ := notation.CutWord(cell)
		found = cmp.Or(v.codes.Read(word), v.parseWords(word, names))
	}
	if v.field == field.Loser || v.field == field.Result2 || whoIsNamed(v.viewOf, names) == notation.Lost {
		return found.Opposite()
	}
	return found
}

// named is whoIsNamed, unless the cell is a code that happens to be a player's number.
func (v verdictColumn) named(cell string, names [2][]string) notation.Outcome {
	if !v.numbersAreNames && len(cell) == 1 && notation.IsDigits(cell) {
		return notation.Unknown
	}
	return whoIsNamed(cell, names)
}

func (v verdictColumn) parseWords(cell string, names [2][]string) notation.Outcome {
	if !strings.ContainsFunc(cell, unicode.IsLetter) || strings.Contains(cell, "?") {
		return notation.Unknown
	}
	if winner := notation.WinnerIn(cell); winner != "" {
		return v.sideNamed(winner, names)
	}
	if ending := notation.ParseChessEnding(cell); v.saysWins && ending != notation.Unknown {
		return ending
	}
	return cmp.Or(notation.ParseWord(cell), v.sideNamed(notation.Fold(cell), names), parsePhrase(cell, names))
}

// parsePhrase reads "Game drawn by repetition", and "Ana won on time" if only one side's name comes just before the word.
func parsePhrase(cell string, names [2][]string) notation.Outcome {
	before, found := notation.ParsePhrase(cell)
	isMeant := func(name string) bool { return strings.HasSuffix(" "+text.Key(before), " "+text.Key(name)) }
	switch first, second := slices.ContainsFunc(names[0], isMeant), slices.ContainsFunc(names[1], isMeant); {
	case found == notation.Drawn:
		return found
	case first == second:
		return notation.Unknown
	case first:
		return found
	default:
		return found.Opposite()
	}
}

// sideNamed knows a side by a player of it, by a word of its header, or by a word such as "home".
func (v verdictColumn) sideNamed(key string, names [2][]string) notation.Outcome {
	for i, outcome := range [...]notation.Outcome{notation.Won, notation.Lost} {
		isInHeader := key == v.headers[i] || len(key) > 2 && strings.Contains(v.headers[i], key) && !strings.Contains(v.headers[1-i], key)
		if isInHeader || slices.ContainsFunc(names[i], func(name string) bool { return notation.Fold(name) == key }) {
			return outcome
		}
	}
	return parseSide(key)
}

func parseSide(cell string) notation.Outcome {
	switch field.Of(cell) {
	case field.Player1:
		return notation.Won
	case field.Player2:
		return notation.Lost
	default:
		return notation.Unknown
	}
}

func isVerdict(cell string) bool {
	return cmp.Or(notation.ParseWord(cell), parseSide(cell)) != notation.Unknown
}

// namesIn gives each side's names in a record, for a look ahead of reading it.
func (r *reader) namesIn(row grid.Record) (names [2][]string) {
	for i, f := range [...]field.Field{field.Player1, field.Player2} {
		for _, c := range r.columns[f] {
			names[i] = append(names[i], notation.SignJoiner.Split(c.in(row))...)
		}
	}
	if r.conventions.ownSide != "" {
		names[0] = []string{r.conventions.ownSide}
	}
	return names
}

// whoIsNamed is the outcome if the cell names a player, or all the players, of one side as the winner.
func whoIsNamed(cell string, names [2][]string) notation.Outcome {
	if cell == "" {
		return notation.Unknown
	}
	key := text.Key(tabular.Unguard(cell))
	bare, _ := notation.CutSeed(key)
	isWithin := func(name string) bool { return strings.Contains(key, text.Key(name)) }
	for _, isNamed := range []func(side []string) bool{
		func(side []string) bool {
			return slices.ContainsFunc(side, func(name string) bool { return text.Key(name) == key })
		},
		func(side []string) bool { return len(side) > 1 && every(side, isWithin) },
		func(side []string) bool { return bare != key && len(side) == 1 && text.Key(side[0]) == bare },
	} {
		if first, second := isNamed(names[0]), isNamed(names[1]); first || second {
			return notation.Compare(when(first, 1), when(!first, 1))
		}
	}
	return notation.Unknown
}
