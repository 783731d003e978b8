package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// rowForEachPlayer looks for runs of rows that share a cell, in which no name comes twice.
func (s *survey) rowForEachPlayer(names []*column) (drafts []reading) {
	n := &s.named
	if n.has(field.Match, field.Player) || n.has(field.Player2) || len(s.mapped.allOf(field.Score, field.Place)) > 2 {
		return nil
	}
	players := n[field.Player]
	if players == nil {
		players = filter(names, func(c *column) bool { return !isUsualTag(c) && c.recurs() && !c.holdsLists() })
	}
	if players == nil { // a database's table has players by their numbers
		players = filter(s.spare(numbers), headed(field.IDOfSomething))
	}
	// There are more players than teams or roles.
	players = slices.SortedStableFunc(slices.Values(players), func(a, b *column) int { return b.variety() - a.variety() })
	for _, player := range players {
		if match := s.findMatch(player); match != noColumn {
			drafts = append(drafts, s.draft(seatsLayout, columns{field.Match: {match}, field.Player: {player}}))
		}
	}
	// A day, a round or a season may hold one game, or a part of one, or unrelated entries.
	if len(drafts) == 1 && n.hasAny(field.Place, field.Score, field.Winner, field.Result1, field.Result) {
		if match := drafts[0].of(field.Match); !match.holds(dates) && !match.isHeaded(field.Round) && !match.isHeaded(field.Season) {
			return drafts
		}
	}
	return doubted(s.whatIsMissing(), drafts...)
}

// oneGame is for a table of players and their places. A column that never changes, such as its date, can stand for the match.
func (s *survey) oneGame() []reading {
	player := s.named.of(field.Player)
	same := filter(s.allColumns, func(c *column) bool { return c.variety() == 1 && c.profile().filled == len(s.sample) })
	if same == nil || !s.named.has(field.Player, field.Place) || player.recurs() {
		return nil
	}
	return []reading{s.draft(seatsLayout, columns{field.Match: same[:1], field.Player: {player}})}
}

// findMatch gives the column that cuts the sample into the most games, or noColumn. One that only parts winners from losers
// has teams, and not games. A date that cuts as many is better than a season or a venue, which only do so with its help.
func (s *survey) findMatch(player *column) *column {
	candidates := s.named[field.Match]
	if candidates == nil {
		candidates = slices.Concat(s.spare(numbers), s.spare(words, codes, other, dates), s.named.allOf(field.Date, field.Time))
	}
	match, most := noColumn, 1
	for _, c := range candidates {
		games := s.countGames(c, player)
		isBetter := games > most || games == most && c.holds(dates) && match != noColumn && match.variety() < c.variety()
		if isBetter && (s.named.holds(c) || !s.partsTeams(c)) {
			match, most = c, games
		}
	}
	return match
}

// partsTeams is true if some column of wins and losses changes only where this one does, or the date.
func (s *survey) partsTeams(match *column) bool {
	same := append(s.named.allOf(field.Date), match)
	return slices.ContainsFunc(s.allColumns, func(outcomes *column) bool {
		if !outcomes.holds(codes) || !outcomes.varies() || !outcomes.holdsOwnOutcomes() || outcomes.always(notation.IsFlag) {
			return false
		}
		for i := 1; i < len(s.sample); i++ {
			if outcomes.key(i) != outcomes.key(i-1) && haveSameCells(s.sample[i], s.sample[i-1], same) {
				return false
			}
		}
		return true
	})
}

// countGames is 0 unless most runs of a column's cells are games, and nearly none repeats a player or an earlier run.
func (s *survey) countGames(match, player *column) int {
	day, games, seated := s.named.of(field.Date), map[[2]string]bool{}, map[string]bool{}
	var last [2]string
	odd, alone := 0, 0
	for i := range s.sample {
		if game := [2]string{match.key(i), day.key(i)}; i == 0 || game[0] != "" && game != last {
			odd, alone = odd+when(game[0] == "" || games[game], 1), alone+when(len(seated) == 1, 1)
			games[game], last = true, game
			clear(seated)
		}
		odd += when(seated[player.key(i)], 1)
		seated[player.key(i)] = true
	}
	return when(player.recurs() && 10*odd <= len(games) && 2*alone < len(games), len(games)-odd-alone)
}
