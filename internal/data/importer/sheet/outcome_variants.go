package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// mostBesideMoney is how many other columns of numbers a table of balances may have. With more it is one of players' figures.
const mostBesideMoney = 8

// variantsOf doubts a reading that something else in the table could change, and gives it in each way that it could then be meant.
func (s *survey) variantsOf(r reading) []reading {
	if figures := s.columnOfStandings(r); figures != noColumn {
		confirmed := r.answering(without(s.answer(r.fieldOf(figures), figures), r.answer...)...)
		return doubted(cmp.Or(r.doubt, unsure(apperr.Invalid("sheet_figures_unsure"), figures)), confirmed)
	}
	if c := r.of(field.Balance); c != noColumn && !s.mapped.holds(c) && !r.has(field.Discord) && len(s.spare(numbers)) > mostBesideMoney {
		return doubted(unsure(apperr.Invalid("sheet_balance_unsure"), c), r.answering(s.answer(field.Balance, c)...))
	}
	if c := s.namesTheLowest(r); c != noColumn {
		return withLowestOrHighest(r, c)
	}
	if !r.layout.hasTwoSides() {
		var all []reading
		for _, variant := range s.withEitherZeros(r) {
			all = append(all, s.withEitherBest(variant)...)
		}
		return all
	}
	for _, check := range []struct {
		find  func(reading) columns
		doubt *apperr.Error
	}{
		{s.repeatedMatch, apperr.Invalid("sheet_rows_repeated")},
		{s.matchOfTeams, apperr.Invalid("sheet_rows_teammates")},
		{s.venueColumn, apperr.Invalid("sheet_score_order_unsure")},
		{s.tieBreakers, apperr.Invalid("sheet_ties_unsure")},
	} {
		if found := check.find(r); len(found.all()) > 0 {
			unread := r.answering(s.answer(field.Ignored, found.all()...)...)
			return doubted(cmp.Or(r.doubt, unsure(check.doubt, found.all()...)), s.with(r, found), unread)
		}
	}
	if c := s.columnOfStatuses(r); c != noColumn {
		return s.withOrWithoutStatus(r, c)
	}
	if club := s.clubOfTheView(r); club != "" {
		own := r.answering(Setting{"own_side", club})
		first := r.answering(without(s.answer(field.Result, r.of(field.Result)), r.answer...)...)
		doubt := unsure(apperr.Invalid("sheet_view_unsure"), r.of(field.Result)).With("Name", text.Quote(club))
		return doubted(cmp.Or(r.doubt, doubt), own, first)
	}
	return s.withSidesAsTheyStand(r)
}

// columnOfStandings is that of the scores or places in a row for each player, if the other headers suggest that they are
// no game's: those of a table of standings, or of what teammates each did. Places need more such headers than scores.
func (s *survey) columnOfStandings(r reading) *column {
	const beyondPlaces = 3
	c, figures := firstOf(r.allOf(field.Place, field.Score)), count(s.allColumns, headed(field.Figure))
	areOfTeams := r.of(field.Player).meaning == field.Team && figures < beyondPlaces
	if r.layout != seatsLayout || r.has(field.Winner) || s.mapped.holds(c) || s.isGolf() || areOfTeams ||
		figures < max(1, when(r.has(field.Place), beyondPlaces)) {
		return noColumn
	}
	return c
}

// clubOfTheView finds the one club that is in every row, on either side. A bare "won" may then be its, and not the first side's.
func (s *survey) clubOfTheView(r reading) string {
	first, second := r.of(field.Player1), r.of(field.Player2)
	if s.options.OwnSide != "" || s.mapped.has(field.Result) || len(r.outcome()) != 1 ||
		!r.of(field.Result).holdsOwnView() || second.isHeaded(field.HasRival) || len(s.sample) < rowsToJudge {
		return ""
	}
	top := s.sample[0]
	clubs := filter([]string{first.in(top), second.in(top)}, func(name string) bool {
		asFirst, asSecond := first.profile().names[text.Key(name)], second.profile().names[text.Key(name)]
		return asFirst > 0 && asSecond > 0 && 10*(asFirst+asSecond) >= 9*len(s.sample)
	})
	if len(clubs) != 1 {
		return ""
	}
	return notation.CleanName(clubs[0])
}

// hasOnlyAScoreline is true if nothing else in a reading says whose score is first.
func (r *reading) hasOnlyAScoreline() bool {
	outcome := r.outcome()
	return r.layout == sidesLayout && len(outcome) == 1 && outcome[0].holdsScorelines()
}

// withSidesAsTheyStand doubts a scoreline after "away, home", which may have either's score first. In chess it is always White's.
func (s *survey) withSidesAsTheyStand(r reading) []reading {
	first, second := r.of(field.Player1), r.of(field.Player2)
	if r.doubt != nil || first.index < second.index || !r.hasOnlyAScoreline() || !s.hasSides() ||
		s.mapped.hasAny(field.Player1, field.Player2) || first.isHeaded(field.HasWhite) {
		return []reading{r}
	}
	outcome := r.only(fieldsOf[sidesLayout].outcome...)
	inOrder := func(first, second field.Field) reading {
		return s.with(s.twoSides(sidesLayout, r.columns[first], r.columns[second]), outcome)
	}
	return doubted(unsure(apperr.Invalid("sheet_side_order_unsure"), r.sides()...),
		inOrder(field.Player2, field.Player1), inOrder(field.Player1, field.Player2))
}

// venueColumn finds one that says where a club met its opponent. Some clubs put their own score first and others that of the
// home side, unless a header such as "goals against" settles it, or a column says who won. A winner such as "white" needs it too.
func (s *survey) venueColumn(r reading) columns {
	isOwnView := !r.has(field.Player1) || r.of(field.Player2).isHeaded(field.HasRival)
	byVenue := r.of(field.Score2).isHeaded(field.HasAway) && !r.hasAny(verdictFields...)
	byVenue = byVenue || slices.ContainsFunc(r.allOf(verdictFields...), (*column).namesVenues)
	if !isOwnView || r.has(field.Home) || !byVenue && !r.hasOnlyAScoreline() {
		return columns{}
	}
	venues := filter(s.leftBy(r), func(c *column) bool {
		return c.varies() && c.mostly(isVenue) && (!c.mostly(notation.IsFlag) || c.isHeaded(field.HasHome))
	})
	return given(field.Home, venues[:min(len(venues), 1)]...)
}

// tieBreakers finds the columns that have something only where a game was level: a winner, or the goals of extra time or a shoot-out.
func (s *survey) tieBreakers(r reading) columns {
	if r.layout != sidesLayout || r.hasAny(field.Winner, field.ShootOut, field.ShootOut1) {
		return columns{}
	}
	found := filter(s.leftBy(r), func(c *column) bool {
		return r.hasScores() && r.hasWinners() && every(s.sample, func(row grid.Record) bool {
			winners, played := r.winners[row.Line]
			return notation.IsAbsent(c.in(row)) || played && winners == 0
		})
	})
	names := filter(found, func(c *column) bool { return c.picksFrom(r.sides()) })
	goals := filter(found, func(c *column) bool { return c.holds(numbers) })
	switch scorelines := filter(found, (*column).holdsScorelines); {
	case names != nil:
		return given(field.Winner, names[0])
	case scorelines != nil:
		return given(field.ShootOut, scorelines[len(scorelines)-1])
	case len(goals) > 1:
		return columns{field.ShootOut1: {goals[len(goals)-2]}, field.ShootOut2: {goals[len(goals)-1]}}
	default:
		return columns{}
	}
}

// matchOfTeams finds a column of matches under each of which several pairs of players all have the same outcome,
// as when each row has a player of either team. In a match of chess they have their own.
func (s *survey) matchOfTeams(r reading) columns {
	const beyondChance = 6
	match := s.named.of(field.Match)
	if r.has(field.Match) || match.holds(dates) || match.holds(words) || !match.varies() {
		return columns{}
	}
	apart, joined := r.trial, s.try(r.and(given(field.Match, match)))
	joinsMany := apart.games-joined.games >= max(beyondChance, apart.games/3)
	if !joinsMany || !apart.varies() || joined.bad > apart.bad || joined.impossible > joined.games/10 {
		return columns{}
	}
	return given(field.Match, match)
}
