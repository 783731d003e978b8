package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// maxUnknownWords is how many different ones are asked about.
const maxUnknownWords = 20

// An UnknownWord is a cell that made rows bad, where it should have told how a game went.
type UnknownWord struct {
	Text string
	Rows int
	// Meanings are what it could be read as. None is taken unasked.
	Meanings []Replacement
}

// noteUnknownVerdict has the cell mean a draw, no game, and a win or a loss, or else a player who is in all of its rows.
func (r *reader) noteUnknownVerdict(v verdictColumn, names [2][]string) {
	meanings := []string{asDraw, asNotPlayed}
	switch players := slices.Concat(names[:]...); {
	case v.namesPlayers && len(players) <= fewPlayers:
		meanings = append(players, meanings...)
	case !v.namesPlayers && v.viewOf == "" && (v.field == field.Result || v.field == field.Winner):
		meanings = append(meanings, asWin, asLoss)
	}
	r.noteUnknown(v.column, meanings...)
}

func (r *reader) noteUnknown(c *column, meanings ...string) {
	cell, words := c.in(r.record), &r.sheet.UnknownWords
	if r.bad || !notation.IsText(cell) || cell != text.Quote(cell) {
		return
	}
	i := slices.IndexFunc(*words, func(w UnknownWord) bool { return strings.EqualFold(w.Text, cell) })
	if i < 0 && len(*words) < maxUnknownWords {
		word := UnknownWord{Text: strings.Clone(cell)}
		for _, meaning := range meanings {
			word.Meanings = append(word.Meanings, Replacement(word.Text+"="+meaning))
		}
		i, *words = len(*words), append(*words, word)
	}
	if i >= 0 {
		word := &(*words)[i]
		word.Rows++
		word.Meanings = filter(word.Meanings, func(m Replacement) bool {
			_, meaning := m.Parts()
			return slices.Contains(meanings, meaning)
		})
	}
}

// WaysToReadBadRows offers the meanings of the commonest unknown word. Before those come all the misspelt names together,
// if there are several: the words whose rows have one player in common.
func (s *Sheet) WaysToReadBadRows() []Answer {
	if s.UnknownWords == nil {
		return nil
	}
	var names Answer
	for _, word := range s.UnknownWords {
		if players := filter(word.Meanings, Replacement.isName); len(players) == 1 {
			names = append(names, Setting{"replace", string(players[0])})
		}
	}
	answers := OneOf("replace", s.UnknownWords[0].Meanings...)
	if len(names) > 1 {
		answers = slices.Insert(answers, 0, names)
	}
	return answers
}
