package board

import (
	"context"
	"math"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A RatedPlayer is a player with the skill that they would play with now.
type RatedPlayer struct {
	community.Person
	rating.Skill
}

// A Team is one side of a pairing.
type Team struct {
	Players []RatedPlayer
	// Rating is the mean of the players'.
	Rating float64
	// Chance is the expected score, a draw counting as half a win.
	Chance float64
}

// A Pairing is two teams that might meet.
type Pairing [2]Team

// ErrWrongType refuses what this type of board does not have.
func (b Board) ErrWrongType() error {
	return apperr.Invalid("board_type_lacks").Nest("Type", b.Type.Name())
}

// Chances gives each side's chance of winning. The first has the board's
// advantage unless the ground is neutral.
func (s *Service) Chances(ctx context.Context, by actor.Actor, ref Ref,
	first, second []community.Who, neutral bool) (Pairing, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Pairing, error) {
		v, all, err := ratedPlayers(tx, by, ref, slices.Concat(first, second))
		if err != nil {
			return Pairing{}, err
		}
		if len(first) == 0 || len(second) == 0 {
			return Pairing{}, apperr.Invalid("one_side_only")
		}
		return v.pair(all[:len(first)], all[len(first):], neutral), nil
	})
}

// FairTeams splits players into the two teams that are nearest in strength.
func (s *Service) FairTeams(ctx context.Context, by actor.Actor, ref Ref, players []community.Who) (Pairing, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Pairing, error) {
		v, all, err := ratedPlayers(tx, by, ref, players)
		if err != nil {
			return Pairing{}, err
		}
		pick := func(indexes []int) (team []RatedPlayer) {
			for _, i := range indexes {
				team = append(team, all[i])
			}
			return team
		}
		first, second := v.Settings.Rating.Split(skills(all))
		return v.pair(pick(first), pick(second), true), nil
	})
}

func ratedPlayers(tx *db.Tx, by actor.Actor, ref Ref, named []community.Who) (View, []RatedPlayer, error) {
	v, err := Open(tx, by, ref, community.See)
	switch {
	case err != nil:
		return v, nil, err
	case !v.Type.Rated():
		return v, nil, v.ErrWrongType()
	case len(named) < 2 || len(named) > rating.MaxSplit:
		return v, nil, apperr.Invalid("player_count").Int("Max", rating.MaxSplit)
	}
	people, err := v.people(tx, named)
	all := make([]RatedPlayer, len(people))
	for i, person := range people {
		skill, err := v.Skill(tx, person.ID)
		if err != nil {
			return v, nil, err
		}
		all[i] = RatedPlayer{person, skill}
	}
	return v, all, err
}

// Skill is the one with which a player would play now.
func (b Board) Skill(tx *db.Tx, player id.Player) (rating.Skill, error) {
	var last standing.State
	b.queueStateBefore(tx, b.entrant(0, player), standing.Moment{At: tx.Now(), Arrival: math.MaxInt64},
		func(row standingRow) { last = row.state })
	err := tx.Flush()
	return b.Rules().BeforePlaying(last, b.seasonAt(tx.Now()), tx.Now()).Skill, err
}

// people finds members, of whom none may be named twice.
func (v View) people(tx *db.Tx, named []community.Who) (people []community.Person, err error) {
	for _, who := range named {
		m, err := v.Access.Find(tx, who)
		if err != nil {
			return nil, err
		}
		if slices.Contains(people, m.Person) {
			return nil, ErrPlayerTwice.With("Name", m.Name)
		}
		people = append(people, m.Person)
	}
	return people, nil
}

// ErrPlayerTwice refuses one player in two seats.
var ErrPlayerTwice = apperr.Invalid("player_twice")

func skills(players []RatedPlayer) []rating.Skill {
	skills := make([]rating.Skill, len(players))
	for i, p := range players {
		skills[i] = p.Skill
	}
	return skills
}

func (b Board) pair(first, second []RatedPlayer, neutral bool) Pairing {
	pairing := Pairing{{Players: first}, {Players: second}}
	game := rating.Game{Sides: []rating.Side{{Skills: skills(first)}, {Skills: skills(second)}}, Neutral: neutral}
	for i, chance := range b.Settings.Rating.Expected(game) {
		team := &pairing[i]
		team.Chance = chance
		for _, p := range team.Players {
			team.Rating += p.Rating / float64(len(team.Players))
		}
	}
	return pairing
}
