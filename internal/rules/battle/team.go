package battle

import (
	"fmt"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
)

// The limits of a team.
const (
	MaxBews          = 4
	MaxResponses     = 3
	MaxExtra         = 1000 // either way, for each stat of Fighter.Extra
	MaxAttackPercent = 1000
)

// A Team is one side of a battle. Its first bew starts on the field.
type Team struct {
	Name      string    `json:"name,omitempty"`
	Bews      []Fighter `json:"bews"`
	Map       Card      `json:"map,omitempty"`
	Responses []Card    `json:"responses,omitempty"`
}

// A Fighter is a bew as it comes to a battle.
type Fighter struct {
	ID     bew.ID     `json:"id"`
	Name   string     `json:"name,omitempty"`
	Outfit bew.Outfit `json:"outfit,omitzero"`
	Item   Card       `json:"item,omitempty"`
	// Extra is added to the id's stats, and then attack rises by AttackPercent.
	Extra         bew.Stats `json:"extra,omitzero"`
	AttackPercent int       `json:"attack_percent,omitempty"`
}

// Has reports whether a bew is in the team.
func (t Team) Has(which bew.ID) bool {
	return slices.ContainsFunc(t.Bews, func(f Fighter) bool { return f.ID == which })
}

// Ranks is the sum of the team's ranks.
func (t Team) Ranks() (sum int) {
	for _, fighter := range t.Bews {
		sum += fighter.ID.Rank()
	}
	return sum
}

// TeamOf is a team of these bews, with their generated names and no cards.
func TeamOf(ids ...bew.ID) Team {
	team := Team{Bews: make([]Fighter, len(ids))}
	for i, id := range ids {
		team.Bews[i] = Fighter{ID: id, Name: id.Name()}
	}
	return team
}

// DisplayName is the fighter's name, or its generated one if it was given none.
func (f Fighter) DisplayName() string {
	if f.Name == "" {
		return f.ID.Name()
	}
	return f.Name
}

// Stats are what the fighter starts with, before its item.
func (f Fighter) Stats() bew.Stats {
	s := f.ID.Stats().Plus(f.Extra)
	s.Attack += portion(s.Attack, f.AttackPercent)
	return bew.Stats{
		Attack: max(s.Attack, 1), Speed: max(s.Speed, 1), Accuracy: max(s.Accuracy, 1), Resistance: max(s.Resistance, 1),
	}
}

// Cards lists the team's map, responses and items; an item once for each holder.
func (t Team) Cards() []Card {
	cards := append([]Card{t.Map}, t.Responses...)
	for _, fighter := range t.Bews {
		cards = append(cards, fighter.Item)
	}
	return slices.DeleteFunc(cards, func(c Card) bool { return c == "" })
}

// With is the team with a card added, if it has a free place for one of that kind.
func (t Team) With(card Card) Team {
	bare := slices.IndexFunc(t.Bews, func(f Fighter) bool { return f.Item == "" })
	switch kind := card.Kind(); {
	case kind == Item && bare >= 0:
		t.Bews = slices.Clone(t.Bews)
		t.Bews[bare].Item = card
	case kind == Map && t.Map == "":
		t.Map = card
	case kind == Response && len(t.Responses) < MaxResponses && !slices.Contains(t.Responses, card):
		t.Responses = append(slices.Clone(t.Responses), card)
	}
	return t
}

// Check refuses a team that cannot fight. Who owns what is not its concern.
func (t Team) Check() error {
	if len(t.Bews) == 0 || len(t.Bews) > MaxBews {
		return apperr.Invalid("team_size").Int("Max", MaxBews).At("bews")
	}
	for i := range t.Bews {
		if err := t.Bews[i].check(); err != nil {
			return apperr.At(fmt.Sprintf("bews[%d]", i), err)
		}
	}
	if len(t.Responses) > MaxResponses {
		return apperr.Invalid("team_responses").Int("Max", MaxResponses).At("responses")
	}
	for i, card := range t.Responses {
		if err := card.CheckKind(Response); err != nil {
			return apperr.At("responses", err)
		}
		if slices.Contains(t.Responses[:i], card) {
			return apperr.Invalid("team_response_twice").Nest("Card", card.Name()).At("responses")
		}
	}
	if t.Map == "" {
		return nil
	}
	return apperr.At("map", t.Map.CheckKind(Map))
}

func (f *Fighter) check() error {
	if f.ID.IsZero() {
		return apperr.Invalid("team_bew_missing")
	}
	for _, extra := range [...]int{f.Extra.Attack, f.Extra.Speed, f.Extra.Accuracy, f.Extra.Resistance} {
		if err := apperr.CheckRange("extra", extra, -MaxExtra, MaxExtra); err != nil {
			return err
		}
	}
	if err := apperr.CheckRange("attack_percent", f.AttackPercent, 0, MaxAttackPercent); err != nil {
		return err
	}
	if f.Item == "" {
		return nil
	}
	return f.Item.CheckKind(Item)
}

// RollTeam draws a team of bews whose ranks are from least to most, with a
// map, a full hand of responses and an item each.
func RollTeam(d *bew.Dice, size, least, most int) Team {
	team := Team{Map: bew.Pick(d, Map.Cards())}
	for range size {
		id := bew.RollRank(d, least, most)
		team.Bews = append(team.Bews, Fighter{ID: id, Name: id.Name(), Item: bew.Pick(d, Item.Cards())})
	}
	for open := Response.Cards(); len(team.Responses) < MaxResponses; {
		drawn := d.Roll(len(open))
		team.Responses = append(team.Responses, open[drawn])
		open = slices.Delete(open, drawn, drawn+1)
	}
	return team
}
