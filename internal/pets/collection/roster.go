package collection

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// A Roster is what a team can be made of.
type Roster struct {
	Bews  []battle.Fighter
	Cards Hand
	// Size is the most bews that a team can have.
	Size int
}

// RosterOf is a player's cards, and their bews that are not for sale: the team first, and then the strongest.
func RosterOf(tx *db.Tx, owner id.Player) (Roster, error) {
	bews, err := Of(tx, owner)
	if err != nil {
		return Roster{}, err
	}
	hand, err := HandOf(tx, owner)
	return Collection{Bews: bews, Cards: hand}.Roster(), err
}

// Roster is as for RosterOf.
func (c Collection) Roster() Roster {
	r := Roster{Cards: maps.Clone(c.Cards), Size: battle.MaxBews}
	place := func(b Bew) int { return cmp.Or(b.Place, battle.MaxBews+1) }
	for _, b := range slices.SortedStableFunc(slices.Values(c.Bews), func(a, b Bew) int {
		return cmp.Or(place(a)-place(b), b.ID.Rank()-a.ID.Rank())
	}) {
		if b.Price == 0 {
			r.Bews = append(r.Bews, battle.Fighter{ID: b.ID, Name: b.Name, Outfit: b.Outfit})
		}
	}
	return r
}

func (r Roster) find(which bew.ID) int {
	return slices.IndexFunc(r.Bews, func(f battle.Fighter) bool { return f.ID == which })
}

// Fit leaves out of a team whatever the roster lacks, and gives the rest their names and outfits.
func (r Roster) Fit(team battle.Team) (fitted battle.Team) {
	used := Hand{}
	take := func(card battle.Card) bool {
		used[card]++
		return used[card] <= r.Cards[card]
	}
	for _, wanted := range team.Bews {
		if i := r.find(wanted.ID); i >= 0 && len(fitted.Bews) < r.Size {
			f := r.Bews[i]
			if take(wanted.Item) {
				f.Item = wanted.Item
			}
			fitted.Bews = append(fitted.Bews, f)
		}
	}
	if take(team.Map) {
		fitted.Map = team.Map
	}
	for _, card := range team.Responses {
		if take(card) {
			fitted.Responses = append(fitted.Responses, card)
		}
	}
	return fitted
}

// Pick is Fit, but refuses a team of which it would leave anything out.
func (r Roster) Pick(team battle.Team) (battle.Team, error) {
	if err := cmp.Or(team.Check(), RequireSize(team, r.Size), r.Cards.Require(CountCards(team.Cards()...))); err != nil {
		return team, err
	}
	for i, f := range team.Bews {
		switch found, field := r.find(f.ID), fmt.Sprintf("bews[%d]", i); {
		case found < 0:
			return team, apperr.Conflict("bew_unavailable").Int("Place", i+1).At(field)
		case (battle.Team{Bews: team.Bews[:i]}).Has(f.ID):
			return team, ErrTwice.With("Name", r.Bews[found].DisplayName()).At(field)
		}
	}
	return r.Fit(team), nil
}

// RequireSize refuses a team of more bews than a battle allows.
func RequireSize(team battle.Team, most int) error {
	if len(team.Bews) > most {
		return apperr.Invalid("team_too_large").Int("Limit", most).At("bews")
	}
	return nil
}

// Bare is a team as it is stored: without names and outfits, which change.
func Bare(team battle.Team) battle.Team {
	team.Bews = slices.Clone(team.Bews)
	for i, f := range team.Bews {
		team.Bews[i] = battle.Fighter{ID: f.ID, Item: f.Item}
	}
	return team
}
