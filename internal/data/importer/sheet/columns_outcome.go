package sheet

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// verdictFields are those of a column that says who won a game of two sides.
var verdictFields = []field{resultField, result2Field, winnerField, loserField}

// A witness is a column, or a pair of scores, that tells how each game of the sample went.
type witness struct {
	fields   []field
	columns  []int
	outcomes []outcome
	// scored is true of scores, and size is then their mean.
	scored bool
	size   float64
	// plain says that the cells could hardly mean anything else. "Home" or 1 could, and so could who went first.
	plain bool
}

// compare counts the games on which two witnesses agree, and those that they give to different sides.
func (w witness) compare(other witness) (same, opposed int) {
	for i, mine := range w.outcomes {
		switch theirs := other.outcomes[i]; {
		case mine == unknown || theirs == unknown:
		case mine == theirs:
			same++
		case mine == drawn && w.scored, theirs == drawn && other.scored: // a tie may have been broken
		default:
			opposed++
		}
	}
	return same, opposed
}

func (w witness) varies() bool {
	return slices.Contains(w.outcomes, won) && slices.Contains(w.outcomes, lost)
}

// confirms wants wins of both sides, since any two columns that never change agree.
func (w witness) confirms(other witness) bool {
	same, opposed := w.compare(other)
	return w.varies() && other.varies() && opposed == 0 && same >= rowsToJudge && 2*same > len(w.outcomes)
}

func (s *survey) adopt(w witness) {
	for i, f := range w.fields {
		s.take(f, w.columns[i])
	}
}

func (s *survey) answerOf(witnesses ...witness) (a Answer) {
	for _, w := range witnesses {
		for i, f := range w.fields {
			a = append(a, s.answer(f, w.columns[i])...)
		}
	}
	return a
}

// findOutcome keeps the columns whose header and cells both tell the outcome, and looks among the others for more.
func (s *survey) findOutcome() error {
	headed := s.columns
	verdicts := s.checkVerdicts()
	scores, err := s.chooseScores(verdicts)
	if err != nil {
		return err
	}
	spareScores, spareVerdicts := s.spareWitnesses()
	switch {
	case len(scores) > 0:
		s.addWinner(scores[0], spareVerdicts)
	case len(verdicts) > 0 && verdicts[0].scored:
		s.addWinner(verdicts[0], spareVerdicts)
	case len(verdicts) > 0:
		s.addScores(verdicts[0], spareScores)
	case s.hasOutcome():
	case len(spareScores)+len(spareVerdicts) > 0:
		for i := range spareVerdicts { // where a column of winners was passed over, the next may be who won the toss
			spareVerdicts[i].plain = spareVerdicts[i].plain && !headed.has(winnerField) && !s.mapped.has(ignored)
		}
		return s.chooseWitness(spareScores, spareVerdicts)
	case headed.hasAny(resultField, winnerField): // so that each cell is refused for what it is
		s.columns = headed
	}
	return nil
}

// checkVerdicts drops the columns that only have the header of one, such as an "outcome" of "mate" and "resigned".
func (s *survey) checkVerdicts() (verdicts []witness) {
	for _, f := range verdictFields {
		s.keep(f, func(column int) bool {
			w, understood := s.readVerdicts(f, column)
			filled := s.profileOf(column).filled
			if understood > 0 && (2*understood >= filled || s.mapped.has(f)) {
				verdicts = append(verdicts, w)
			}
			return 2*understood >= filled
		})
	}
	return verdicts
}

// readVerdicts also counts the cells that it understands.
func (s *survey) readVerdicts(f field, column int) (w witness, understood int) {
	w = witness{fields: []field{f}, columns: []int{column}, outcomes: make([]outcome, len(s.sample))}
	v := s.newVerdicts(f, column)
	if v.belongsToOtherField {
		return w, 0
	}
	named, scored := 0, 0
	for i, r := range s.sample {
		cell, names := r.cell(column), s.namesIn(r)
		w.outcomes[i] = v.read(r, names)
		if scores, ok := parseScoreline(cell, Point); ok && w.outcomes[i] == unknown && f == resultField {
			w.outcomes[i], w.size, scored = compare(scores[0], scores[1]), w.size+(scores[0]+scores[1]).Float(), scored+1
		}
		if whoIsNamed(cell, names) != unknown {
			named++
		}
		if w.outcomes[i] != unknown || f == resultField && (endsEarly(cell) || shootOutCell.MatchString(cell)) {
			understood++
		}
	}
	if p := s.profileOf(column); p.kind == numbers && 10*understood < 9*p.filled && 10*len(p.values) > 9*p.filled {
		return w, 0 // goals, of which some are 0 and 1
	}
	w.scored, w.size = 2*scored > understood, w.size/float64(2*max(scored, 1))
	isCopied := func(side int) bool { return len(s.sample) >= rowsToJudge && s.haveSameCells(side, column) }
	w.plain = w.scored || 2*named > understood && column > slices.Max(s.sides()) &&
		!slices.ContainsFunc(s.sides(), isCopied) && !s.headed(picksNoWinner)(column)
	return w, understood
}

func (s *survey) readScores(first, second int) witness {
	w := witness{
		fields: []field{score1Field, score2Field}, columns: []int{first, second}, outcomes: make([]outcome, len(s.sample)),
		scored: true, size: (s.profileOf(first).size() + s.profileOf(second).size()) / 2,
	}
	for i, r := range s.sample {
		mine, hasMine := numberIn(r.cell(first))
		if theirs, hasTheirs := numberIn(r.cell(second)); hasMine && hasTheirs {
			w.outcomes[i] = compare(mine, theirs)
		}
	}
	return w
}

// chooseScores settles among several pairs that are headed as scores, by the one that a winner confirms.
func (s *survey) chooseScores(verdicts []witness) (pairs []witness, err error) {
	first, second := s.columns[score1Field], s.columns[score2Field]
	if len(first) != len(second) {
		return nil, nil
	}
	var answers []Answer
	for i := range first {
		pairs = append(pairs, s.readScores(first[i], second[i]))
		answers = append(answers, s.answerOf(pairs[i]))
	}
	if len(pairs) < 2 {
		return pairs, nil
	}
	if i := slices.IndexFunc(pairs, func(w witness) bool { return slices.ContainsFunc(verdicts, w.confirms) }); i >= 0 {
		s.adopt(pairs[i])
		return pairs[i:], nil
	}
	return nil, ask(apperr.Invalid("sheet_columns_ambiguous").At("map").
		With("Field", fieldNames[score1Field]).With("Columns", s.labels(first)), answers...)
}

// spareWitnesses has first the scores that are headed like some, and then the largest, since those of half time are smaller.
// With no header it has them from left to right.
func (s *survey) spareWitnesses() (scores, verdicts []witness) {
	unsettled := []field{matchField, playerField, scoreField, teamField, result1Field, durationField, statusField}
	if !s.has(score1Field, score2Field) {
		unsettled = append(unsettled, score1Field, score2Field)
	}
	spare := func(k kind) []int { return slices.DeleteFunc(s.spare(k, unsettled...), s.headed(noScoreHeader)) }
	for _, column := range slices.Concat(spare(other), spare(words), spare(codes), spare(numbers)) {
		p := s.profileOf(column)
		if 2*p.filled < len(s.sample) || s.onlyLooksLikeScores(column) {
			continue
		}
		for _, f := range []field{winnerField, resultField} {
			w, understood := s.readVerdicts(f, column)
			if 5*understood < 4*p.filled || !w.scored && len(p.names) < 2 && len(s.sample) > 1 {
				continue
			}
			if w.scored {
				scores = append(scores, w)
			} else {
				verdicts = append(verdicts, w)
			}
			break
		}
	}
	scores = append(scores, s.sparePairs(spare(numbers))...)
	slices.SortStableFunc(scores, func(a, b witness) int {
		if s.header.cells == nil {
			return cmp.Compare(a.columns[0], b.columns[0])
		}
		return cmp.Compare(b.size, a.size)
	})
	return s.headedFirst(scores, hasScoreWord), s.headedFirst(verdicts, hasWinnerWord)
}

func (s *survey) headedFirst(all []witness, header *regexp.Regexp) []witness {
	isHeaded := func(w witness) bool { return s.headed(header)(w.columns[0]) }
	headed := slices.DeleteFunc(slices.Clone(all), func(w witness) bool { return !isHeaded(w) })
	return append(headed, slices.DeleteFunc(all, isHeaded)...)
}

// sparePairs pairs small numbers under headers that are alike, or each beside its side, or that stand together.
// Where several pairs are headed after the sides, it looks no further.
func (s *survey) sparePairs(columns []int) (pairs []witness) {
	columns = slices.DeleteFunc(columns, func(column int) bool { return !s.profileOf(column).holdsSmallNumbers() })
	apart := max(s.of(player2Field), s.of(player1Field)) - min(s.of(player2Field), s.of(player1Field))
	paired := map[int]bool{}
	for rule, belong := range []func(first, second int) bool{
		s.differAsSidesDo,
		func(first, second int) bool { return differByALetter(s.header.cell(first), s.header.cell(second)) },
		func(first, second int) bool { return areAlike(s.header.cell(first), s.header.cell(second)) },
		func(first, second int) bool {
			return !s.hasOwnSide() && second-first == apart && first == slices.Min(s.sides())+1
		},
		func(first, second int) bool { return second-first == 1 },
	} {
		if rule == 1 && len(pairs) > 1 {
			break
		}
		taken := maps.Clone(paired)
		for i, first := range columns {
			n := slices.IndexFunc(columns[i+1:], func(second int) bool { return !taken[second] && belong(first, second) })
			if n < 0 || taken[first] {
				continue
			}
			second := columns[i+1+n]
			paired[first], paired[second] = true, true
			w := s.readScores(s.inOrderOfSides(first, second))
			w.plain = s.canOnlyBeScores(w)
			pairs = append(pairs, w)
		}
	}
	return pairs
}

// differAsSidesDo is true of "set casa" and "set ospite", beside "squadra casa" and "squadra ospite".
func (s *survey) differAsSidesDo(first, second int) bool {
	sides := s.distinctParts(s.of(player1Field), s.of(player2Field))
	return len(sides[0]) > 1 && len(sides[1]) > 1 && s.distinctParts(first, second) == sides
}

// canOnlyBeScores is false of a 1 and a 2 in every row, which may be places, of large numbers far from the sides,
// and of numbers that stay with their players from game to game, as ratings, seeds and ages do.
func (s *survey) canOnlyBeScores(pair witness) bool {
	const large, fewest = 50, 8
	isFar := slices.Min(pair.columns) > slices.Max(s.sides())+2 || slices.Max(pair.columns) < slices.Min(s.sides())-2
	if couldBePlaces(s.table, pair.columns) && len(s.sample) > 1 || pair.size > large && isFar && !s.headed(hasScoreWord)(pair.columns[0]) {
		return false
	}
	// These add up how far each number is from its player's last one, and from the opponent's.
	last, games, fromOwn, fromOther := map[string]float64{}, 0, 0.0, 0.0
	for i, r := range s.sample {
		for n, side := range []field{player1Field, player2Field} {
			name := s.profileOf(s.of(side)).keys[i]
			value, has := numberIn(r.cell(pair.columns[n]))
			other, _ := numberIn(r.cell(pair.columns[1-n]))
			if before, met := last[name]; met && has {
				games, fromOwn, fromOther = games+1, fromOwn+math.Abs(value-before), fromOther+math.Abs(value-other)
			}
			last[name] = value
		}
	}
	return games < fewest || 4*fromOwn >= fromOther
}

// differByALetter is true of "doel 1" and "doel 2".
func differByALetter(first, second string) bool {
	a, b := []rune(fold(first)), []rune(fold(second))
	start, end := commonEnds(a, b)
	return len(a) > 1 && len(a) == len(b) && start+end >= len(a)-1
}

// areAlike is also true of headers that start or end with the same word.
func areAlike(first, second string) bool {
	const word = 4
	return sharedLetters(first, second) >= word || differByALetter(first, second)
}

// sharedLetters is the length of two headers' common start or end, whichever is longer.
func sharedLetters(first, second string) int {
	start, end := commonEnds([]rune(fold(first)), []rune(fold(second)))
	return max(start, end)
}

func commonEnds(a, b []rune) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}

// inOrderOfSides takes scores to stand as their sides do, unless their headers name the sides the other way round.
func (s *survey) inOrderOfSides(left, right int) (first, second int) {
	scores, sides := s.distinctParts(left, right), s.distinctParts(s.of(player1Field), s.of(player2Field))
	// names counts the letters by which a score's header names a side.
	names := func(score, side int) int {
		switch header := fold(s.header.cell(s.of(player1Field + field(side)))); {
		case s.of(score1Field+field(side)) == [2]int{left, right}[score]:
			return maxHeaderBytes
		case header != "" && strings.Contains(fold(s.header.cell([2]int{left, right}[score])), header):
			return 2 * len(header)
		case strings.HasPrefix(sides[side], scores[score]) || strings.HasPrefix(scores[score], sides[side]):
			return min(len(sides[side]), len(scores[score]))
		default:
			return 0
		}
	}
	if lead := names(0, 1) + names(1, 0) - names(0, 0) - names(1, 1); lead > 1 || lead > -2 && s.of(player1Field) > s.of(player2Field) {
		return right, left
	}
	return left, right
}

// distinctParts gives two headers without the start and the end that they share.
func (t table) distinctParts(first, second int) [2]string {
	a, b := []rune(fold(t.header.cell(first))), []rune(fold(t.header.cell(second)))
	start, end := commonEnds(a, b)
	return [2]string{string(a[start : len(a)-end]), string(b[start : len(b)-end])}
}

// addWinner reads a column of names that nearly always agrees with the scores, so that a row where it does not is refused.
func (s *survey) addWinner(scores witness, verdicts []witness) {
	const fewest = 5
	for _, w := range verdicts {
		if same, opposed := scores.compare(w); w.plain && !s.has(winnerField) && same >= fewest && opposed <= max(1, same/20) {
			s.adopt(w)
		}
	}
}

// addScores reads the one pair of scores that a winner confirms. Columns of 0 and 1 only say again who won.
func (s *survey) addScores(verdict witness, scores []witness) {
	scores = slices.DeleteFunc(scores, func(w witness) bool {
		return !w.confirms(verdict) || w.size <= 0.5 || !w.plain || s.holdsMargins(w)
	})
	if len(scores) == 1 && !s.has(scores[0].fields[0]) {
		s.adopt(scores[0])
	}
}

// holdsMargins is true of a pair in which one is always 0, such as a win by runs or by wickets.
func (s *survey) holdsMargins(w witness) bool {
	const fewest = 20
	return len(w.columns) == 2 && len(s.sample) >= fewest &&
		!slices.ContainsFunc(s.sample, func(r record) bool { return r.cell(w.columns[0]) != "0" && r.cell(w.columns[1]) != "0" })
}

// chooseWitness is for a table whose headers name no outcome.
func (s *survey) chooseWitness(scores, verdicts []witness) error {
	const rowsBeyondChance = 8 // in fewer, codes may agree with numbers for no reason
	var confirmed [][]witness
	for _, w := range scores {
		for _, v := range verdicts {
			if w.confirms(v) && w.fields[0] != v.fields[0] && !slices.Contains(w.columns, v.columns[0]) {
				confirmed = append(confirmed, []witness{w, v})
				break
			}
		}
	}
	// A side's few goals may look like a column of results.
	verdicts = slices.DeleteFunc(verdicts, func(v witness) bool {
		return slices.ContainsFunc(scores, func(w witness) bool { return slices.Contains(w.columns, v.columns[0]) })
	})
	all := slices.Concat(scores, verdicts)
	if len(scores) > 0 && !scores[0].varies() { // as the winner's and the loser's do not
		all = slices.Concat(verdicts, scores)
	}
	switch {
	case len(confirmed) == 1 && (confirmed[0][1].plain || len(s.sample) >= rowsBeyondChance):
		s.adopt(confirmed[0][0])
		s.adopt(confirmed[0][1])
		return nil
	case len(all) == 1 && all[0].plain, len(confirmed) == 0 && s.aloneIsHeadedAsScores(all):
		s.adopt(all[0])
		return nil
	}
	var answers []Answer
	var columns []int
	for _, both := range confirmed {
		answers = append(answers, s.answerOf(both...))
	}
	for _, w := range all {
		answers, columns = append(answers, s.answerOf(w)), append(columns, w.columns...)
	}
	if len(verdicts) == 1 && len(scores) == 0 { // which may be meant the other way round
		answers = append(answers, s.answer(verdicts[0].fields[0].opposite(), verdicts[0].columns...))
	}
	if !slices.ContainsFunc(all, func(w witness) bool { return w.plain || !w.scored || couldBePlaces(s.table, w.columns) }) {
		answers = append(s.sidesAsWinners(), answers...)
	}
	slices.Sort(columns)
	return ask(apperr.Invalid("sheet_outcome_unsure").At("map").With("Columns", s.labels(slices.Compact(columns))), answers...)
}

// aloneIsHeadedAsScores is true if the first witness is a pair such as "score i" and "score j", and no other is as plain.
func (s *survey) aloneIsHeadedAsScores(all []witness) bool {
	first := all[0]
	return len(first.columns) == 2 && first.plain && first.varies() && len(where(first.columns, s.headed(scoreWordAlone))) == 2 &&
		!slices.ContainsFunc(all[1:], func(w witness) bool { return w.plain && !w.scored || s.headed(hasScoreWord)(w.columns[0]) })
}

// onlyLooksLikeScores is true of times of day, durations, seasons and sizes of teams.
func (t table) onlyLooksLikeScores(column int) bool {
	if t.mostly(column, scoreAsTime.MatchString) && !t.mostly(column, wholeHour.MatchString) && !t.always(column, underAnHour.MatchString) {
		return false
	}
	return t.always(column, isClock) || t.mostly(column, seasonCell.MatchString) || t.always(column, teamSizesCell.MatchString) ||
		slices.ContainsFunc(t.sample, func(r record) bool { return durationCell.MatchString(r.cell(column)) })
}
