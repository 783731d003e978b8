package demo

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// A resultMaker makes up a result for the first few of the people at a table.
type resultMaker func(table) result.Draft

// A table is a club's people in a random order.
type table struct {
	*rand.Rand
	people  []person
	regular string
}

// form is how well someone plays this time.
func (t table) form(i int) float64 { return t.people[i].skill + t.NormFloat64() }

func (t table) seat(i int) (seat result.DraftSeat) {
	seat.Name = t.people[i].name
	return seat
}

func (t table) placed(i, place int) result.DraftSeat {
	seat := t.seat(i)
	seat.Place = place
	return seat
}

func (t table) scored(i int, points float64) result.DraftSeat {
	seat := t.seat(i)
	seat.Score = new(score.Score(math.Round(points * float64(score.One))))
	return seat
}

func seated(seats ...result.DraftSeat) result.Draft { return result.Draft{Seats: seats} }

func chess(t table) result.Draft {
	switch lead := t.form(0) - t.form(1); {
	case math.Abs(lead) < 0.25:
		return seated(t.placed(0, 1), t.placed(1, 1))
	case lead > 0:
		return seated(t.placed(0, 1), t.placed(1, 2))
	default:
		return seated(t.placed(0, 2), t.placed(1, 1))
	}
}

func propertyTable(t table) result.Draft {
	order, forms := make([]int, 4+t.IntN(2)), make([]float64, 5)
	for i := range order {
		order[i], forms[i] = i, t.form(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(forms[b], forms[a]) })
	seats := make([]result.DraftSeat, len(order))
	for ahead, i := range order {
		seats[i] = t.placed(i, ahead+1)
		seats[i].Monopolies, seats[i].Eliminated = max(0, 3-ahead-t.IntN(2)), ahead > 2
	}
	if t.IntN(3) == 0 {
		seats[len(seats)-1].Name = t.regular
	}
	return seated(seats...)
}

// race gives the scores of a game to a target, from the first side's lead in form.
func race(lead, target float64) (first, second float64) {
	losing := max(0, math.Round(target-2-2*math.Abs(lead)))
	if lead > 0 {
		return target, losing
	}
	return losing, target
}

func tableTennis(t table) result.Draft {
	var sets match.Sets
	for won := [2]int{}; max(won[0], won[1]) < 2; won = sets.Won() {
		first, second := race(t.form(0)-t.form(1), 11)
		sets.Played = append(sets.Played, match.Set{Points: [2]int{int(first), int(second)}})
	}
	draft := seated(t.seat(0), t.seat(1))
	draft.Sets = sets.String()
	return draft
}

func truco(t table) result.Draft {
	us, them := race(t.form(0)+t.form(1)-t.form(2)-t.form(3), 12)
	draft := seated(t.scored(0, us), t.scored(1, us), t.scored(2, them), t.scored(3, them))
	for i, team := range []string{"Nós", "Nós", "Eles", "Eles"} {
		draft.Seats[i].Team = team
	}
	draft.Mode = result.Teams
	return draft
}

func buttonFootball(t table) result.Draft {
	goals := func(i int) float64 { return max(0, math.Round(1.6+t.form(i))) }
	draft := seated(t.scored(0, goals(0)), t.scored(1, goals(1)))
	switch {
	case t.IntN(15) == 0:
		draft = seated(t.seat(0), t.seat(1))
		draft.Seats[1].Forfeited = true
	case *draft.Seats[0].Score == *draft.Seats[1].Score && t.IntN(3) == 0:
		draft.ShootOut = "4-3"
	}
	return draft
}

func pinball(t table) result.Draft {
	return seated(t.scored(0, 10*math.Round(90_000*math.Exp(t.form(0)/2))))
}

func quiz(t table) (draft result.Draft) {
	for i := range 7 {
		draft.Seats = append(draft.Seats, t.scored(i, math.Round(2*(28+5*t.form(i)))/2))
	}
	return draft
}

func kart(t table) result.Draft { return seated(t.scored(0, 64-1.7*t.form(0))) }

func boardGame(t table) result.Draft {
	draft := seated()
	for i, colour := range []string{"Red", "Blue", "Yellow"} {
		seat := t.scored(i, math.Round(60+12*t.form(i)))
		seat.Tags = map[string]string{"colour": colour}
		draft.Seats = append(draft.Seats, seat)
	}
	shelf := []string{"Azul", "Carcassonne", "Ticket to Ride"}
	draft.Tags = map[string]string{"game": shelf[t.IntN(len(shelf))]}
	return draft
}

func grandPrix(t table) (draft result.Draft) {
	for i := range 6 {
		draft.Seats = append(draft.Seats, t.scored(i, t.form(i)))
	}
	slices.SortFunc(draft.Seats, func(a, b result.DraftSeat) int { return cmp.Compare(*b.Score, *a.Score) })
	for i := range draft.Seats {
		draft.Seats[i].Place, draft.Seats[i].Score = i+1, nil
	}
	return draft
}

func escapeRoom(t table) result.Draft {
	draft := seated(t.seat(0), t.seat(1), t.seat(2))
	draft.TeamWon = new(t.form(0)+t.form(1)+t.form(2) > -0.5)
	return draft
}
