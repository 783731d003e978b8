package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

var (
	scoreHeader = ownedHeader(`scores?|points|pts|pontos|pontuação|puntos|punkte`)
	placeHeader = ownedHeader(`place|position|rank|colocação|posição|puesto|platz`)
)

// ownedHeader matches "AnaScore", "Ana's score" and "score Ana", and captures the name.
func ownedHeader(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(.+?)(?:['’]s)?[\s_.:(-]*(?:` + words + `)\)?|(?:` + words + `)[\s_.:-]+(?:d[aeo] )?(.+))$`)
}

// owner is the player that a header names, if it matches.
func owner(header string, pattern *regexp.Regexp) string {
	if parts := pattern.FindStringSubmatch(header); parts != nil {
		return parts[1] + parts[2]
	}
	return ""
}

// playerColumnsLayout is the last resort, since any header may be a name.
func (s *survey) playerColumnsLayout() (layout, error) {
	l := layout{name: i18n.M("sheet.layout.players"), read: readPlayersInRow, perPlayer: true, fields: []field{scoreField, placeField}}
	if s.header.cells == nil || s.header.count(isValue) > s.header.count(isText)/2 {
		return layout{}, s.unknownLayout()
	}
	scores, places := s.mapped[scoreField], s.mapped[placeField]
	if scores == nil && places == nil {
		scores, places = s.ownedColumns(scoreHeader), s.ownedColumns(placeHeader)
	}
	if len(scores) < 2 && len(places) < 2 && !s.mapped.hasAny(scoreField, placeField) {
		scores, places = s.numericColumns(), nil
		scores = slices.DeleteFunc(scores, func(column int) bool { return column == 0 && s.profileOf(column).countsRows() })
		if err := s.checkAreScores(scores); err != nil {
			return layout{}, err
		}
	} else if s.each == ignored && !s.mapped.has(scoreField) && len(scores) > 1 && s.mayBeSidesScores(scores) {
		return layout{}, s.askIfPlayers(scores)
	}
	switch {
	case s.each == placeField && places == nil:
		scores, places = nil, scores
	case s.each == ratingField:
		l.read, l.fields, s.columns[ratingField] = readRatingsAcross, []field{ratingField}, scores
	case s.mapped.has(winnerField) || s.mostly(s.of(winnerField), func(cell string) bool { return s.headsAny(cell, scores) }):
		l.fields = append(l.fields, winnerField)
	}
	if max(len(scores), len(places)) < 2 || !s.readsAllMapped(l) {
		return layout{}, s.unknownLayout()
	}
	s.columns[scoreField], s.columns[placeField] = scores, places
	return l, s.settle(l)
}

// headsAny reports whether a name is that of the player of one of some columns.
func (t table) headsAny(name string, columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool {
		header := t.header.cell(column)
		return text.Key(name) == text.Key(cmp.Or(owner(header, scoreHeader), header))
	})
}

// checkAreScores asks about numbers under bare names that may be places, ratings, or no players' at all.
func (s *survey) checkAreScores(columns []int) error {
	const lowestRating, widestSpread, longWord = 400, 6, 7
	if s.each != ignored || len(columns) < 2 {
		return nil
	}
	var sizes []float64
	for _, column := range columns {
		if p := s.profileOf(column); p.filled >= min(rowsToJudge, len(s.sample)) {
			sizes = append(sizes, p.size())
		}
	}
	slices.Sort(sizes)
	isNoName := func(column int) bool { return strings.ContainsAny(s.header.cell(column), "_%") }
	differ := len(sizes) > 1 && len(s.sample) >= rowsToJudge && sizes[len(sizes)-1] > widestSpread*max(sizes[0], 1)
	isLikeFirst := func(column int) bool {
		return sharedLetters(s.header.cell(columns[0]), s.header.cell(column)) >= longWord
	}
	switch labels := s.labels(columns); {
	case slices.ContainsFunc(columns, func(column int) bool { return figureHeader.MatchString(s.header.cell(column)) }):
		return s.unknownLayout()
	case !s.options.Solo && couldBePlaces(s.table, columns):
		return ask(apperr.Invalid("sheet_places_ambiguous").At("map").With("Columns", labels),
			forEveryPlayer(placeField), forEveryPlayer(scoreField))
	case !s.options.Solo && len(s.sample) == 1 && len(sizes) > 0 && sizes[0] >= lowestRating:
		return ask(apperr.Invalid("sheet_ratings_unsure").At("map").With("Columns", labels),
			forEveryPlayer(ratingField), forEveryPlayer(scoreField))
	case differ, len(where(columns, isLikeFirst)) == len(columns), 2*len(slices.DeleteFunc(slices.Clone(columns), isNoName)) < len(columns),
		s.suggested != nil, s.hasSharedNames(), s.mostly(s.of(resultField), isVerdict), s.mayBeSidesScores(columns):
		return s.askIfPlayers(columns)
	default:
		return nil
	}
}

func (s *survey) askIfPlayers(columns []int) error {
	others := slices.Concat(s.suggested, s.guessSides())
	return ask(apperr.Invalid("sheet_columns_unsure").At("map").With("Columns", s.labels(columns)),
		append(others[:min(len(others), maxAnswers-1)], forEveryPlayer(scoreField))...)
}

// mayBeSidesScores is true of numbers beside a scoreline, of a few after many different names, as one club's goals follow
// its opponents, and of two of which one is always ahead, as the winner's are.
func (s *survey) mayBeSidesScores(columns []int) bool {
	const few, manyGames = 4, 12
	namesOpponents := func(column int) bool {
		names := len(s.profileOf(column).names)
		return column < columns[0] && names > 1 && 5*names > len(s.sample) && !s.isUsualTag(column) && !s.headed(venueHeader)(column)
	}
	firstTwo := s.readScores(columns[0], columns[1])
	same, _ := firstTwo.compare(firstTwo)
	return slices.ContainsFunc(s.spare(other, scoreField, resultField), s.holdsScorelines) ||
		len(columns) <= few && (slices.ContainsFunc(s.nameColumns(), namesOpponents) || same >= manyGames && !firstTwo.varies())
}

// hasSharedNames is true of a table whose players are more likely in its cells than in its header.
func (s *survey) hasSharedNames() bool {
	columns := s.nameColumns()
	for i, column := range columns {
		if slices.ContainsFunc(columns[:i], func(other int) bool { return s.profileOf(column).foundIn(s.profileOf(other)) > 0 }) {
			return true
		}
	}
	return false
}

// ownedColumns gives none if a name is itself a header: "gold" and "gold score" are a side.
func (s *survey) ownedColumns(pattern *regexp.Regexp) (owned []int) {
	for column, header := range s.header.cells {
		name := owner(header, pattern)
		if s.holds(column) || notAPlayer.MatchString(fold(name)) || namesARole.MatchString(fold(name)) {
			continue
		}
		if slices.ContainsFunc(s.header.cells, func(other string) bool { return strings.EqualFold(other, name) }) {
			return nil
		}
		owned = append(owned, column)
	}
	return owned
}

// numericColumns gives none if as many columns hold words, which may be the real names.
func (s *survey) numericColumns() (numeric []int) {
	lead := make([]int, s.width())
	for r := range s.data() {
		for column, cell := range r.cells[:min(len(r.cells), len(lead))] {
			if isValue(cell) && !isMoment(cell) {
				lead[column]++
			} else if !isAbsent(cell) && !isUnplaced(cell) {
				lead[column]--
			}
		}
	}
	wordy := 0
	for _, column := range s.named() {
		switch key := fold(s.header.cells[column]); {
		case s.holds(column), classify(key) == timeField, notAPlayer.MatchString(key) && (key != "" || s.header.cells[column] == "#"):
		case lead[column] > 0:
			numeric = append(numeric, column)
		case lead[column] < 0:
			wordy++
		}
	}
	if wordy >= len(numeric) && s.each == ignored {
		return nil
	}
	return numeric
}

// couldBePlaces is true when most rows have a 1, and nothing past their number of players.
func couldBePlaces(t table, players []int) bool {
	lead := 0
	for _, r := range t.sample {
		var values []int
		for _, column := range players {
			if cell := r.cell(column); !isAbsent(cell) && !isUnplaced(cell) {
				values = append(values, parsePlace(cell))
			}
		}
		switch {
		case values == nil:
		case slices.Min(values) == 1 && slices.Max(values) <= len(players):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}
