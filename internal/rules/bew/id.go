// Package bew holds the rules of the pets: what an id means, how one is rolled
// or bred, and every price and number of the game outside a battle.
package bew

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// IDLength is the number of characters in an id.
const IDLength = 29

// An ID is all that a bew is born with. Two are equal exactly when they are
// spelled alike. The zero ID is no bew.
type ID struct {
	Personality Personality
	Race        Race
	Sex         Sex
	Color       Color
	Shade       int
	Types       [2]Type
	Skills      Skills
	Bonus       Stats
}

// MaxRank is the rank of a bew with every bonus at its top and three skills.
const MaxRank = 12

// Rank sums up how strong the bew is.
func (id ID) Rank() int {
	b := id.Bonus
	return (13*(b.Attack+b.Speed+b.Accuracy)+7*b.Resistance)/91 + len(id.Skills.List())
}

// Stats are the bew's bonuses on top of everyone's base.
func (id ID) Stats() Stats { return BaseStats().Plus(id.Bonus) }

// Is reports whether either of the bew's types is t.
func (id ID) Is(t Type) bool { return id.Types[0] == t || id.Types[1] == t }

// DistinctTypes lists the bew's types, once if they are equal.
func (id ID) DistinctTypes() []Type { return slices.Compact(id.Types[:]) }

// IsZero reports whether the id is of no bew.
func (id ID) IsZero() bool { return id == ID{} }

// String is the id's one spelling, or "" for no bew.
func (id ID) String() string {
	if id.IsZero() {
		return ""
	}
	b := id.Bonus
	return fmt.Sprintf("%s%s%s%02d%s%d%s%s%s%s%s%02d%02d%02d%02d",
		id.Personality, id.Race, id.Sex, id.Rank(), id.Color, id.Shade, id.Types[0], id.Types[1],
		id.Skills[0], id.Skills[1], id.Skills[2], b.Attack, b.Speed, b.Accuracy, b.Resistance)
}

// MarshalText spells the id.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads an id as Parse does.
func (id *ID) UnmarshalText(spelling []byte) (err error) {
	*id, err = Parse(string(spelling))
	return err
}

// Parse reads an id. It accepts only the spelling that String gives, and its
// refusal names the first part that is wrong.
func Parse(spelling string) (ID, error) {
	if length := utf8.RuneCountInString(spelling); length != IDLength {
		return ID{}, apperr.Invalid("bew_id_length").Int("Length", length).Int("Want", IDLength)
	}
	r := reader{rest: []rune(spelling)}
	var id ID
	id.Personality = choice(&r, "personality", Personalities())
	id.Race = Race(r.number("race", 3, len(races)-1))
	id.Sex = choice(&r, "sex", Sexes())
	rank := r.number("rank", 2, MaxRank)
	id.Color = choice(&r, "color", Colors())
	id.Shade = r.number("shade", 1, Shades-1)
	id.Types = [2]Type{choice(&r, "type", Types()), choice(&r, "type", Types())}
	for i := range id.Skills {
		id.Skills[i] = choice(&r, "skill", append(AllSkills(), NoSkill))
	}
	top := MaxBonus()
	id.Bonus = Stats{
		Attack:     r.number("attack", 2, top.Attack),
		Speed:      r.number("speed", 2, top.Speed),
		Accuracy:   r.number("accuracy", 2, top.Accuracy),
		Resistance: r.number("resistance", 2, top.Resistance),
	}
	switch ordered := id.Skills.ordered(); {
	case r.err != nil:
		return ID{}, r.err
	case ordered != id.Skills:
		return ID{}, apperr.Invalid("bew_id_skills").With("Want", fmt.Sprintf("%s%s%s", ordered[0], ordered[1], ordered[2]))
	case rank != id.Rank():
		return ID{}, apperr.Invalid("bew_id_rank").Int("Found", rank).Int("Want", id.Rank())
	}
	return id, nil
}

// MustParse is Parse for an id written in the source.
func MustParse(spelling string) ID {
	id, err := Parse(spelling)
	if err != nil {
		panic(err)
	}
	return id
}

// A reader takes an id apart from left to right, and keeps its first refusal.
type reader struct {
	rest []rune
	err  error
}

func (r *reader) take(width int) string {
	part := string(r.rest[:width])
	r.rest = r.rest[width:]
	return part
}

func (r *reader) refuse(refusal *apperr.Error, part, found string) {
	if r.err == nil {
		r.err = refusal.Nest("Part", i18n.M("bew.part."+part)).With("Found", text.Quote(found))
	}
}

func (r *reader) number(part string, width, most int) int {
	found := r.take(width)
	number, err := strconv.ParseUint(found, 10, 16)
	if err != nil || int(number) > most {
		r.refuse(apperr.Invalid("bew_id_number").Int("Max", most), part, found)
	}
	return int(number)
}

func choice[T fmt.Stringer](r *reader, part string, choices []T) (none T) {
	found := r.take(len(choices[0].String()))
	if i := slices.IndexFunc(choices, func(c T) bool { return c.String() == found }); i >= 0 {
		return choices[i]
	}
	codes := make([]string, len(choices))
	for i, c := range choices {
		codes[i] = c.String()
	}
	r.refuse(apperr.Invalid("bew_id_code").With("Choices", strings.Join(codes, ", ")), part, found)
	return none
}

// decode reads one code by itself, as a filter or a setting gives it.
func decode[T fmt.Stringer](part, code string, choices []T) (none T, err error) {
	codes := make([]string, len(choices))
	for i, c := range choices {
		if codes[i] = c.String(); codes[i] == code {
			return c, nil
		}
	}
	return none, apperr.CheckChoice(part, code, codes...)
}
