package lifecycle

import (
	"context"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
)

// maxCandidates bounds how many members a guest's name is compared with.
const maxCandidates = 10_000

// A Suggestion is a guest, and the member who is most likely the same person.
type Suggestion struct {
	Guest community.Person
	// Member is zero where no one name stands out.
	Member community.Person
}

// Suggest lists a community's guests by name, for a moderator to match to members.
func (s *Merges) Suggest(ctx context.Context, by actor.Actor, slug string,
	search string, request pagination.Request) (pagination.Of[Suggestion], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (out pagination.Of[Suggestion], err error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return out, err
		}
		if request, err = request.Check(); err != nil {
			return out, err
		}
		guests, err := a.Members(tx, community.MemberFilter{Guests: true, Search: search, Page: request})
		if err != nil {
			return out, err
		}
		members, err := a.Members(tx, community.MemberFilter{Players: true, Page: pagination.Request{Limit: maxCandidates}})
		candidates := make([]candidate, len(members.Items))
		for i, m := range members.Items {
			candidates[i] = candidate{m.Person, [2]spelling{spell(m.Name), spell(m.Nickname)}}
		}
		for _, guest := range guests.Items {
			out.Items = append(out.Items, Suggestion{guest.Person, bestMatch(spell(guest.Name), candidates)})
		}
		out.More = guests.More
		return out, err
	})
}

type candidate struct {
	community.Person
	names [2]spelling
}

// A spelling is a name's letters with its digits, its letters alone, and those of its first word.
type spelling struct{ exact, whole, first string }

func spell(name string) spelling {
	words := strings.FieldsFunc(text.Plain(name), func(r rune) bool { return !unicode.IsLetter(r) })
	numbered := strings.FieldsFunc(text.Plain(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return spelling{strings.Join(numbered, ""), strings.Join(words, ""), append(words, "")[0]}
}

// similarity is higher for names that agree in more, and zero for strangers.
func (s spelling) similarity(other spelling) int {
	const telling = 3 // letters
	switch {
	case s.exact == other.exact && s.exact != "":
		return 4
	case min(len(s.whole), len(other.whole)) < telling:
		return 0
	case s.whole == other.whole:
		return 3
	case strings.HasPrefix(s.whole, other.whole) || strings.HasPrefix(other.whole, s.whole):
		return 2
	case s.first == other.first && len(s.first) >= telling:
		return 1
	default:
		return 0
	}
}

func bestMatch(guest spelling, candidates []candidate) (best community.Person) {
	most := 0
	for _, c := range candidates {
		switch similarity := max(guest.similarity(c.names[0]), guest.similarity(c.names[1])); {
		case c.Regular:
		case similarity > most:
			most, best = similarity, c.Person
		case similarity == most:
			best = community.Person{}
		}
	}
	return best
}
