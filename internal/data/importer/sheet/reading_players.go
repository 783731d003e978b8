package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

var (
	scoreHeader = ownedHeader(`scores?|results?|resultados?|ergebnis|points|pts|pontos|pontuação|puntos|punkte`)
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

// playerColumns drafts a column for each player. Any header may be a name, so it is sure only if nothing else suggests itself.
func (s *survey) playerColumns() []reading {
	who, each := *s.mapped.only(scoreField, placeField), s.options.eachField()
	isChosen := each != ignored || who.hasAny(scoreField, placeField)
	if s.header.cells == nil || s.header.count(isValue) > s.header.count(isText)/2 ||
		!isChosen && s.named.hasAny(playerField, player2Field, score1Field, score2Field) {
		return nil
	}
	if !who.hasAny(scoreField, placeField) {
		who = columns{scoreField: s.ownedColumns(scoreHeader), placeField: s.ownedColumns(placeHeader)}
	}
	isBare := max(len(who[scoreField]), len(who[placeField])) < 2
	if isBare && !s.mapped.hasAny(scoreField, placeField) {
		who = given(scoreField, s.numericColumns()...)
	}
	scores := who[scoreField]
	if max(len(scores), len(who[placeField])) < 2 {
		return nil
	}
	if s.mapped.has(winnerField) || s.mostly(s.named.of(winnerField), func(cell string) bool { return s.headsAny(cell, scores) }) {
		who[winnerField] = s.named[winnerField]
	}
	as := func(f field) reading {
		r := reading{layout: playersLayout, columns: who, answer: Answer{forEveryPlayer(f)}}
		r.fallBack(f, scoreField)
		return r
	}
	if isChosen || len(scores) < 2 {
		return []reading{as(cmp.Or(each, scoreField))}
	}
	return s.checkAreScores(as, isBare)
}

// checkAreScores doubts numbers that may be places, ratings, or no players' at all.
func (s *survey) checkAreScores(as func(field) reading, isBare bool) []reading {
	const lowestRating, fewPlayers, manyGames = 400, 4, 12
	draft := as(scoreField)
	scores, tried := draft.columns[scoreField], s.try(draft)
	isFigure := func(column int) bool { return figureHeader.MatchString(s.header.cell(column)) }
	switch isMatch := isBare && !s.options.Solo; {
	case isBare && slices.ContainsFunc(scores, isFigure):
		return nil
	case isMatch && s.try(as(placeField)).couldBePlaces() && s.try(as(placeField)).isSound():
		return doubted(s.about(apperr.Invalid("sheet_places_ambiguous"), scores...), likely, as(placeField), draft)
	case isMatch && (len(s.sample) == 1 && tried.meanScore >= lowestRating || len(filter(scores, s.mayHoldRatings)) == len(scores)):
		return doubted(s.about(apperr.Invalid("sheet_ratings_unsure"), scores...), likely, as(ratingField), draft)
	case isBare && !s.lookLikePlayers(scores), s.mayHaveOtherPlayers(scores),
		// A column that is always ahead, or never, may be the winner's or the loser's.
		len(scores) <= fewPlayers && tried.games() >= manyGames && !tried.varies():
		return doubted(s.about(apperr.Invalid("sheet_columns_unsure"), scores...), unlikely, draft)
	default:
		return []reading{draft}
	}
}

// mayHoldRatings is true of numbers that stay near one such as 1500.
func (s *survey) mayHoldRatings(column int) bool {
	const lowest, highest, widest = 700, 3000, 1.5
	values := s.profileOf(column).values
	return len(values) > 1 && slices.Min(values) >= lowest && slices.Max(values) <= min(highest, widest*slices.Min(values))
}

// lookLikePlayers wants headers that could be names, above numbers of about one size that are no running totals.
func (s *survey) lookLikePlayers(columns []int) bool {
	const widestSpread, longWord = 6, 5
	var sizes []float64
	for _, column := range columns {
		if p := s.profileOf(column); p.filled >= rowsToJudge {
			sizes = append(sizes, p.size())
		}
	}
	noNames := filter(columns, func(column int) bool { return strings.ContainsAny(s.header.cell(column), "_%") })
	likeFirst := filter(columns, func(column int) bool { return s.sharedLetters(columns[0], column) >= longWord })
	totals := filter(columns, func(column int) bool { return s.profileOf(column).countsRounds() })
	return 2*len(noNames) <= len(columns) && len(likeFirst) < len(columns) && len(totals) < len(columns) &&
		(sizes == nil || slices.Max(sizes) <= widestSpread*max(slices.Min(sizes), 1))
}

// mayHaveOtherPlayers is true of numbers beside a scoreline or a result, and of a few after many different names,
// as one club's goals follow its opponents.
func (s *survey) mayHaveOtherPlayers(columns []int) bool {
	const few = 4
	namesOpponents := func(column int) bool {
		names := len(s.profileOf(column).names)
		return column < columns[0] && names > 1 && 5*names > len(s.sample) && !s.isUsualTag(column) && !s.headed(venueHeader)(column)
	}
	return s.named.has(player1Field) || slices.ContainsFunc(s.spare(other, resultField), s.holdsScorelines) ||
		s.mostly(s.named.of(resultField), isVerdict) ||
		len(columns) <= few && slices.ContainsFunc(s.nameColumns(), namesOpponents)
}

// headsAny reports whether a name is that of the player of one of some columns.
func (t table) headsAny(name string, columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool {
		header := t.header.cell(column)
		return text.Key(name) == text.Key(cmp.Or(owner(header, scoreHeader), header))
	})
}

// ownedColumns gives none if a name is itself a header: "gold" and "gold score" are a side.
func (s *survey) ownedColumns(pattern *regexp.Regexp) (owned []int) {
	for column, header := range s.header.cells {
		name := owner(header, pattern)
		if s.isTaken(column) || notAPlayer.MatchString(fold(name)) || namesARole.MatchString(fold(name)) {
			continue
		}
		if slices.ContainsFunc(s.header.cells, func(other string) bool { return strings.EqualFold(other, name) }) {
			return nil
		}
		owned = append(owned, column)
	}
	return owned
}

// numericColumns looks at every row, since a player may join late. It gives none if as many columns hold words,
// which may be the real names.
func (s *survey) numericColumns() (numeric []int) {
	lead := make([]int, s.width())
	for r := range s.data() {
		for column, cell := range r.cells[:min(len(r.cells), len(lead))] {
			if isValue(cell) && !isMoment(cell) || placeOfWord(cell) > 0 {
				lead[column]++
			} else if !isAbsent(cell) && !isUnplaced(cell) {
				lead[column]--
			}
		}
	}
	wordy := 0
	for column, header := range s.header.cells {
		switch key := fold(header); {
		case header == "", header == "#", key != "" && notAPlayer.MatchString(key), s.isTaken(column), classify(key) == timeField:
		case lead[column] > 0 && (column > 0 || !s.profileOf(column).countsRows()):
			numeric = append(numeric, column)
		case lead[column] < 0:
			wordy++
		}
	}
	if wordy >= len(numeric) && s.options.eachField() == ignored {
		return nil
	}
	return numeric
}
