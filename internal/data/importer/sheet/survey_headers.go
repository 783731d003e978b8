package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// versus is what a column between two sides may have in every row.
var versus = notation.Exactly(`vs?|versus|x`)

// readHeaders names the columns that are mapped, and those whose header is known. Of several for one field it keeps the best.
func (s *survey) readHeaders() {
	n, taken := &s.named, s.mapped
	taken[field.Match] = nil // a match can be told by a column that also means something else, such as its date
	for _, c := range s.allColumns {
		if f := s.fieldByHeader(c); f != field.Ignored && !taken.holds(c) || f == field.Note && taken.fieldOf(c) == field.Status {
			n[f] = append(n[f], c)
		}
	}
	for f := field.Ignored + 1; f < field.Count; f++ {
		switch {
		case f == field.Tag || f == field.SeatTag:
			n[f] = slices.Concat(s.mapped[f], n[f])
		case s.mapped.has(f):
			n[f] = s.mapped[f]
		case len(n[f]) > 1:
			best := slices.MinFunc(n[f], func(a, b *column) int { return s.weakness(f, a) - s.weakness(f, b) })
			s.keep(f, func(c *column) bool { return s.weakness(f, c) == s.weakness(f, best) })
		}
	}
	s.resolveDate()
	s.resolveSides()
	s.resolveIDs()
	s.resolvePlayer()
	s.resolveOutcome()
	s.resolveHoldings()
}

// keep leaves a field only those of its columns that fit, or are mapped to it.
func (s *survey) keep(f field.Field, fits func(*column) bool) {
	s.named[f] = filter(s.named[f], func(c *column) bool { return fits(c) || slices.Contains(s.mapped[f], c) })
}

// fieldByHeader is what a column's header says, unless its cells show that the word has another meaning.
func (s *survey) fieldByHeader(c *column) field.Field {
	f := cmp.Or(s.options.tagFieldOf(c), c.meaning)
	isName := func(cell string) bool {
		return notation.IsText(cell) && len(cell) > 1 && notation.ParseOwnOutcome(cell) == notation.Unknown
	}
	isYesOrNo := func(cell string) bool { return notation.IsFlag(cell) && (len(cell) > 1 || notation.IsValue(cell)) }
	switch {
	case f == field.Ignored:
		return f
	case f == field.Time:
		return fieldOfTime(c)
	case f == field.Result1 && notation.ParseWord(c.header) == notation.Won && c.always(isName):
		return field.Winner
	case c.isHeaded(field.AlsoAName) && c.mostly(notation.IsValue),
		(f == field.Player1 || f == field.Player2 || f == field.Partner) && c.always(isYesOrNo),
		f == field.Player2 && c.isHeaded(versus) && every(c.cells(), versus.Match),
		f == field.Place && c.always(func(cell string) bool { return cell == "0" }),
		f == field.Draw && c.mostly(notation.IsSet),
		f == field.Date && c.always(notation.IsWeekday),
		f == field.ShootOut && !every(c.cells(), notation.IsScoreline),
		f == field.Forfeited && !every(c.cells(), notation.IsFlag):
		return field.Ignored
	default:
		return f
	}
}

// fieldOfTime tells what a column called "time" is: a time of day, a moment, a duration or, in Portuguese, a team.
func fieldOfTime(c *column) field.Field {
	switch {
	case c.mostly(notation.IsClock):
		return field.Time
	case c.mostly(notation.IsMoment):
		return field.Date
	case c.mostly(notation.IsText) && c.folded == "time":
		return field.Team
	case c.mostly(notation.IsText):
		return field.Ignored
	default:
		return field.Duration
	}
}

// weakness ranks the columns whose headers name one field. Those with the least keep it.
func (s *survey) weakness(f field.Field, c *column) int {
	const none, secondMeaning, mayBeAPlace, wrongCells = 0, 1, 2, 3
	isPlayer, isScore := f == field.Player1 || f == field.Player2, f == field.Score || f == field.Score1 || f == field.Score2
	switch {
	case f == field.Date && !c.mostly(func(cell string) bool { return notation.IsDate(cell) || notation.IsSerial(cell) }),
		isScore && !c.mostly(notation.IsValue),
		isPlayer && c.isFilled() && (!c.mostly(notation.IsText) || c.holdsKeys()):
		return wrongCells
	case f == field.Player1 && c.isHeaded(field.AlsoAPlace) && len(s.named[field.Player2]) == 1:
		return mayBeAPlace
	case c.meaning != f,
		isPlayer && c.isHeaded(field.BesideASide),
		f == field.Player && 4*c.profile().filled < 3*len(s.sample), // as an account is that only some have
		f == field.Match && c.isHeaded(field.GameTitle) && (c.mostly(notation.IsText) || askedTag(s.options.Tags, c.header) != ""):
		return secondMeaning
	default:
		return none
	}
}

// resolveSides drops the columns that only look like a side or its score, and knows a side by its opponent.
func (s *survey) resolveSides() {
	n := &s.named
	againstRival := slices.ContainsFunc(n[field.Player2], headed(field.Rival))
	areOthers := s.mapped.has(field.Winner, field.Loser) && !n.of(field.Winner).picksFrom(n.sides())
	for _, f := range []field.Field{field.Player1, field.Player2} {
		s.keep(f, func(c *column) bool {
			holdsScores := c.isHeaded(field.BareSide) && c.always(notation.IsValue) && !n.hasAny(field.Score1, field.Result)
			saysWhere := againstRival && c.isHeaded(field.AlsoAPlace) // an opponent may be the one at home
			return !holdsScores && !saysWhere && !areOthers
		})
	}
	if !n.has(field.Score1, field.Score2) { // "ga" is goals against only beside "gf". Beside "gb" it is those of A.
		for _, f := range []field.Field{field.Score1, field.Score2} {
			s.keep(f, func(c *column) bool { return len(c.folded) > len("ga") })
		}
	}
	hasResult := n.has(field.Score1, field.Score2) || n.hasAny(field.Result, field.Result1, field.Score) && s.options.OwnSide == ""
	isLikeRival := func(is func(string) bool) bool { return n.of(field.Team).mostly(is) == n.of(field.Player2).mostly(is) }
	switch {
	case n.has(field.Player1) || !n.has(field.Player2) || s.mapped.hasAny(field.Player, field.Team):
	case s.hasOnlyOwnScores():
		n.fallBack(field.Player, field.Team)
		n[field.Match] = []*column{s.columnOfRounds()}
	case n.has(field.Player):
		if n.fallBack(field.Player1, field.Player); n.has(field.Score2) {
			n.fallBack(field.Score1, field.Score)
		}
	case hasResult && isLikeRival(notation.IsText) && isLikeRival(isVerdict): // and so is no rating, or "red" and "blue"
		n.fallBack(field.Player1, field.Team)
	}
}

// hasOnlyOwnScores is true of a row for each side that names its opponent, whose score is in their own row.
func (s *survey) hasOnlyOwnScores() bool {
	n := &s.named
	player, opponent, scores := firstOf(n.allOf(field.Player, field.Team)), n.of(field.Player2), n.of(field.Score)
	isOwnScore := scores.holds(numbers) && !scores.holdsOwnOutcomes() && !scores.holdsMargins()
	return isOwnScore && !n.hasAny(field.Result1, field.Result, field.Score2, field.Winner) && s.columnOfRounds() != noColumn &&
		len(n[field.Player2]) == 1+len(n[field.Partner]) && min(player.shareIn(opponent), opponent.shareIn(player)) > 0.9
}

func (s *survey) columnOfRounds() *column {
	return firstOf(slices.Concat(s.named[field.Match], filter(s.allColumns, headed(field.Round)), s.named[field.Date]))
}

// resolveIDs has players go by their numbers in a table that names none, as a database's does, and a winner beside their names.
func (s *survey) resolveIDs() {
	n := &s.named
	s.ids = s.idsOfSides()
	needsWinner := s.hasSides() && !n.hasAny(fieldsOf[sidesLayout].outcome...) && s.ids != nil
	hasNames := n.hasAny(field.Player, field.Player1, field.Player2, field.Loser) ||
		n.has(field.Winner) && !n.of(field.Winner).mostly(notation.IsDigits) && !n.of(field.Winner).holds(codes)
	for _, c := range filter(s.allColumns, headed(field.IDOfSomething)) {
		if f := field.OfID(c.header); !s.isTaken(c) && (f.IsSide() && !hasNames || f == field.Winner && needsWinner) {
			n[f] = append(n[f], c)
		}
	}
}

// idsOfSides gives the columns of both sides' ids, or nil.
func (t table) idsOfSides() []*column {
	of := func(f field.Field) *column {
		return firstOf(filter(t.allColumns, func(c *column) bool { return c.isHeaded(field.IDOfSomething) && field.OfID(c.header) == f }))
	}
	if ids := []*column{of(field.Player1), of(field.Player2)}; !slices.Contains(ids, noColumn) {
		return ids
	}
	return nil
}

// resolvePlayer finds a row's one player under a first name or a team.
func (s *survey) resolvePlayer() {
	n := &s.named
	if n.has(field.Surname) && !n.has(field.Player) {
		n[field.Player] = without(filter(s.allColumns, headed(field.FirstName)), s.mapped.all()...)
	}
	if !s.mapped.has(field.Team) && !n.has(field.Player2) && (len(s.sample) == 0 || n.of(field.Team).isFilled()) && !s.hasTeammates() {
		n.fallBack(field.Player, field.Team)
	}
}

// hasTeammates is true if a quarter of the rows have the team and the match of the one above.
func (s *survey) hasTeammates() bool {
	same, repeats := s.named.allOf(field.Match, field.Team), 0
	for i := 1; i < len(s.sample); i++ {
		repeats += when(haveSameCells(s.sample[i-1], s.sample[i], same), 1)
	}
	return s.named.has(field.Match) && 4*repeats > len(s.sample)
}

// resolveOutcome knows a score that is a time or a scoreline, and the columns of sets.
func (s *survey) resolveOutcome() {
	n := &s.named
	switch {
	case s.mapped.has(field.Score):
	case s.options.Times && !n.has(field.Player2):
		n[field.Score] = n.allOf(field.Score, field.Duration)
		n.fallBack(field.Score, field.Result)
	case !s.options.Solo && !n.has(field.Score1, field.Score2) && len(n[field.Score]) == 1 && n.of(field.Score).holdsScorelines():
		n[field.Result], n[field.Score] = n.allOf(field.Result, field.Score), nil
	}
	if s.mapped.hasAny(field.Result, field.Set, field.SetScore1) && !s.mapped.hasAny(field.Score1, field.Score2) {
		n[field.Score1], n[field.Score2] = nil, nil
	}
	if !n.has(field.Result) && !n.hasAny(setFields...) {
		s.resolveSets()
	}
}

// resolveSets finds a column for each set, or else a pair of them: one for each side's points.
func (s *survey) resolveSets() {
	n, free := &s.named, slices.DeleteFunc(slices.Clone(s.allColumns), s.isTaken)
	sets := filter(free, headed(field.OneSet))
	if len(sets) > 1 && sets[0].mostly(notation.IsSet) {
		n[field.Set] = sets
		return
	}
	first, second := filter(free, headed(field.SetPoints[0])), filter(free, headed(field.SetPoints[1]))
	if first == nil && second == nil {
		for _, c := range sets { // "Set 1" in a cell that spans both columns, or written over each
			next := s.column(c.index + 1)
			if slices.Contains(free, next) && !slices.Contains(second, c) && cmp.Or(next.header, c.header) == c.header {
				first, second = append(first, c), append(second, next)
			}
		}
	}
	isAllThereIs := s.hasSides() && !n.hasAny(fieldsOf[sidesLayout].outcome...)
	if second != nil && firstOf(first).mostly(notation.IsValue) && (len(first) == len(second) || isAllThereIs) {
		n[field.SetScore1], n[field.SetScore2] = first, second
	}
}

// resolveHoldings knows the saved files of other bots: an id that is Discord's by
// its length, and a balance that is a total of cash and bank, or else their sum.
func (s *survey) resolveHoldings() {
	n, free := &s.named, without(s.allColumns, s.mapped.all()...)
	ids := filter(free, func(c *column) bool { return c.isHeaded(field.UserID) && c.mostly(looksLikeID) })
	if ids != nil && !n.has(field.Discord) {
		n[field.Discord] = ids[:1]
	}
	if cash := filter(free, headed(field.Cash)); cash != nil && n.hasAny(field.Player, field.Discord) && !n.has(field.Balance) {
		if n[field.Balance] = filter(free, headed(field.Total)); !n.has(field.Balance) {
			n[field.Balance] = cash
		}
	}
}
