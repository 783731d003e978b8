package sheet

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// maxGuessed is how many drafts are tried beyond those that the header names.
const maxGuessed = 24

// suggestedName starts an answer that needs a name which only the user knows. A club's games are likeliest its community's.
func (o Options) suggestedName() Setting { return Setting{"own_side", o.Community} }

// drafts yields the ways to say who played: first what the header names, and then what the cells suggest.
func (s *survey) drafts() iter.Seq[reading] {
	return func(yield func(reading) bool) {
		var given []reading
		give := func(draft reading) bool {
			isSame := func(r reading) bool { return r.layout == draft.layout && r.equal(&draft.columns) }
			if !s.fitsMappings(draft) || slices.ContainsFunc(given, isSame) {
				return true
			}
			given = append(given, draft)
			return yield(draft) && len(given) <= maxGuessed
		}
		if s.onlyPlayersDown() {
			every(s.playersDown(), give)
		} else if every(s.draftsByHeader(), give) {
			every(s.draftsByCells(), give)
		}
	}
}

// draft starts a reading from who played. It has the details that the header names, and its answer has what the header does not.
func (s *survey) draft(l layout, who columns, settings ...Setting) reading {
	r := reading{layout: l, columns: who, answer: settings}
	for _, f := range fieldsOf[l].who {
		if !slices.Equal(who[f], s.named[f]) {
			r.answer = append(r.answer, s.answer(f, who[f]...)...)
		}
	}
	for _, f := range fieldsOf[l].details {
		r.columns[f] = without(s.named[f], who.all()...)
	}
	if l == seatsLayout && !r.has(field.Player2) { // with no opponents, partners may each have their own score
		r.columns[field.Partner] = s.mapped[field.Partner]
	}
	if l == winnersLayout && !r.hasAny(field.WinnerScore, field.LoserScore, field.Result) {
		r = r.and(s.scoresOfWinners())
	}
	if l.hasTwoSides() && !s.named.has(field.Player) {
		r.columns[field.Match] = s.mapped[field.Match]
	}
	return r
}

func (s *survey) draftsByHeader() (drafts []reading) {
	for _, l := range s.namedLayouts() {
		who := s.named.only(fieldsOf[l].who...)
		switch {
		case l.hasTwoSides():
			drafts = append(drafts, s.namedSides(l))
		case l != listedLayout:
			drafts = append(drafts, s.draft(l, who))
		default:
			for _, f := range []field.Field{field.Score, field.Place} {
				if len(who[f]) != len(who[field.Player]) { // each player needs their own
					who[f] = nil
				}
			}
			if who.hasAny(field.Score, field.Place, field.Winner) || s.options.eachField() == field.Place {
				drafts = append(drafts, s.draft(l, who))
			}
		}
	}
	for i := range drafts {
		drafts[i].isByHeader = drafts[i].doubt == nil
	}
	return drafts
}

// draftsByCells has none that is sure where the header names two sides. Guesses come last, and the likeliest of them first.
func (s *survey) draftsByCells() []reading {
	names := s.nameColumns()
	drafts := slices.Concat(s.teamUnderEachPlayer(), s.namesInOneCell(), s.groupsOfNames(names), s.againstNamedOpponents(names),
		s.rowForEachPlayer(names), s.columnForEachPlayer(names), s.playersDown())
	if s.hasSides() {
		doubted(s.whatIsMissing(), drafts...)
	}
	guesses := append(s.oneGame(), s.guessSides(names)...)
	if s.options.Solo {
		guesses = s.guessEntries(names)
	}
	isGuess := func(r reading) bool { return r.isGuess }
	guesses = append(filter(drafts, isGuess), guessed(s.whatIsMissing(), guesses...)...)
	heaviestFirst(guesses, s.weightOfPlayers)
	return append(slices.DeleteFunc(drafts, isGuess), guesses...)
}

// nameColumns could hold players. It leaves out those that name a column, as "dealer" does, or belong to one, as "Ana's deck" does.
func (s *survey) nameColumns() []*column {
	owners := append(s.ownedColumns(scoreHeader), s.ownedColumns(placeHeader)...)
	isHeader := func(cell string) bool {
		return slices.ContainsFunc(s.header.Cells, func(header string) bool { return strings.EqualFold(header, cell) })
	}
	named := filter(s.named.allOf(field.Player, field.Team, field.Player1, field.Player2), func(c *column) bool { return c.holds(words) })
	return filter(inOrder(append(s.spare(words), named...)...), func(c *column) bool {
		owns := func(owned *column) bool {
			name := notation.Fold(cmp.Or(owner(owned.header, scoreHeader), owner(owned.header, placeHeader)))
			before, after, hasName := strings.Cut(c.folded, name)
			return len(name) > 1 && hasName && !field.Teammate.Match(before+after)
		}
		return c.meaning != field.Date && !c.mostly(isHeader) && !slices.ContainsFunc(owners, owns)
	})
}

// namesAGameOrVenue is true of a header such as "map" or "course", above names that are nobody's.
func namesAGameOrVenue(c *column) bool { return isUsualTag(c) || c.isHeaded(field.Venue) }
