package collection

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// TeamOf reads the team that a player fights with. Until they choose its bews, and
// whenever all of those have left, they are the strongest that are not for sale.
func TeamOf(tx *db.Tx, owner id.Player) (team battle.Team, err error) {
	bews, err := Of(tx, owner)
	if err != nil {
		return team, err
	}
	_, err = tx.Row(`SELECT map, responses FROM collectors WHERE player_id = $1`, owner).
		Find(&team.Map, db.JSON(&team.Responses))
	if err != nil {
		return team, err
	}
	if chosen(bews) {
		bews = slices.DeleteFunc(bews, func(b Bew) bool { return b.Place == 0 })
	} else {
		bews = slices.DeleteFunc(bews, func(b Bew) bool { return b.Price != 0 })
		slices.SortStableFunc(bews, func(a, b Bew) int { return b.ID.Rank() - a.ID.Rank() })
	}
	for _, b := range bews[:min(len(bews), battle.MaxBews)] {
		team.Bews = append(team.Bews, b.Fighter())
	}
	return team, nil
}

// chosen reports whether any of the bews that Of gives has a place.
func chosen(bews []Bew) bool { return len(bews) > 0 && bews[0].Place != 0 }

// FillTeam puts bews that a player has just gained into the empty places of a team that they chose.
func FillTeam(tx *db.Tx, owner id.Player, gained ...bew.ID) error {
	bews, err := Of(tx, owner)
	if err != nil || !chosen(bews) {
		return err
	}
	team, err := TeamOf(tx, owner)
	if err != nil {
		return err
	}
	for _, which := range gained {
		if len(team.Bews) < battle.MaxBews && !team.Has(which) {
			team.Bews = append(team.Bews, battle.Fighter{ID: which})
		}
	}
	return storeTeam(tx, owner, team)
}

// SetTeam replaces the actor's team. Of each fighter only the id and the item count.
func (s *Service) SetTeam(ctx context.Context, by actor.Actor, team battle.Team) (battle.Team, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (battle.Team, error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return team, err
		}
		if err := ChooseTeam(tx, p.Player, team); err != nil {
			return team, err
		}
		return TeamOf(tx, p.Player)
	})
}

// ChooseTeam is SetTeam for a player who is locked.
func ChooseTeam(tx *db.Tx, owner id.Player, team battle.Team) error {
	if err := CheckTeam(tx, owner, team); err != nil {
		return err
	}
	return storeTeam(tx, owner, team)
}

// CheckTeam refuses a team that a player could not field now.
func CheckTeam(tx *db.Tx, owner id.Player, team battle.Team) error {
	if err := team.Check(); err != nil {
		return err
	}
	for i, fighter := range team.Bews {
		b, err := Owned(tx, owner, fighter.ID)
		if err == nil && slices.ContainsFunc(team.Bews[:i], func(f battle.Fighter) bool { return f.ID == b.ID }) {
			err = ErrTwice.With("Name", b.Name)
		}
		if err := cmp.Or(err, b.RequireUnlisted()); err != nil {
			return apperr.At(fmt.Sprintf("bews[%d]", i), err)
		}
	}
	hand, err := HandOf(tx, owner)
	if err != nil {
		return err
	}
	return hand.Require(CountCards(team.Cards()...))
}

// ErrTwice refuses a list that names one bew twice.
var ErrTwice = apperr.Invalid("bew_twice")

func storeTeam(tx *db.Tx, owner id.Player, team battle.Team) error {
	if err := clearTeam(tx, owner); err != nil {
		return err
	}
	for i, fighter := range team.Bews {
		if err := tx.Exec(`UPDATE bews SET place = $2, item = $3 WHERE id = $1`, fighter.ID.String(), i+1, fighter.Item); err != nil {
			return err
		}
	}
	return storeTactics(tx, owner, team)
}

func clearTeam(tx *db.Tx, owner id.Player) error {
	return tx.Exec(`UPDATE bews SET place = 0, item = '' WHERE owner_id = $1 AND place > 0`, owner)
}

func storeTactics(tx *db.Tx, owner id.Player, team battle.Team) error {
	return tx.Exec(`UPDATE collectors SET map = $2, responses = $3 WHERE player_id = $1`, owner, team.Map, db.JSON(&team.Responses))
}

// trimTeam takes out of a team the cards that its owner no longer has, from the back.
func trimTeam(tx *db.Tx, owner id.Player) error {
	team, err := TeamOf(tx, owner)
	if err != nil {
		return err
	}
	hand, err := HandOf(tx, owner)
	if err != nil {
		return err
	}
	for _, fighter := range team.Bews {
		if hand[fighter.Item]--; fighter.Item != "" && hand[fighter.Item] < 0 {
			if err := tx.Exec(`UPDATE bews SET item = '' WHERE id = $1`, fighter.ID.String()); err != nil {
				return err
			}
		}
	}
	if hand[team.Map] <= 0 {
		team.Map = ""
	}
	team.Responses = slices.DeleteFunc(team.Responses, func(c battle.Card) bool { return hand[c] == 0 })
	return storeTactics(tx, owner, team)
}
