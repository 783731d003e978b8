package casualgame

import (
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/match"
)

// A Rival is whom a seat battles in this round. It is known while shopping.
type Rival struct {
	Seat int `json:"seat"`
	// Copy is for the odd seat, which meets a copy of a team. The original has nothing at stake.
	Copy bool `json:"copy,omitempty"`
}

// A RoundBattle is one battle of a round.
type RoundBattle struct {
	Round int    `json:"round"`
	Seats [2]int `json:"seats"`
	// Copy says that the second team is only a copy of its seat's.
	Copy   bool          `json:"copy,omitempty"`
	Battle battle.Battle `json:"battle"`
}

// Stakers are the seats that can win or lose by the bout.
func (b RoundBattle) Stakers() []int {
	if b.Copy {
		return b.Seats[:1]
	}
	return b.Seats[:]
}

// Outcome is how the bout went for one of its seats.
func (b RoundBattle) Outcome(seat int) match.Outcome {
	switch winner := b.Battle.Outcome.Winner; {
	case winner == battle.Draw:
		return match.Drawn
	case b.Seats[winner] == seat:
		return match.Won
	default:
		return match.Lost
	}
}

// deal starts a round.
func (t *Table) deal() {
	t.Round++
	living := t.living()
	for _, seat := range living {
		s := &t.Seats[seat]
		s.Version, s.Gold, s.Rerolls, s.Ready = s.Version+1, RoundGold+t.Twist.rules().gold, 0, false
		t.restock(seat)
	}
	const draws = 8 // to find a pairing without last round's battles, if one is to be had
	d := t.dice(forPairing)
	for range draws {
		if shuffle(d, living); t.fair(living, true) {
			break
		}
	}
	for !t.fair(living, false) {
		shuffle(d, living)
	}
	for i, seat := range living {
		if i^1 < len(living) {
			t.Seats[seat].Rival = Rival{Seat: living[i^1]}
		} else {
			t.Seats[seat].Rival = Rival{Seat: living[d.Roll(i)], Copy: true}
		}
	}
}

func shuffle(d *bew.Dice, seats []int) {
	for i := len(seats) - 1; i > 0; i-- {
		j := d.Roll(i + 1)
		seats[i], seats[j] = seats[j], seats[i]
	}
}

// fair reports whether seats, taken two by two, never meet their partner or, if fresh, their last rival.
func (t *Table) fair(seats []int, fresh bool) bool {
	for i := 1; i < len(seats); i += 2 {
		a, b := seats[i-1], seats[i]
		if t.Side(a) == t.Side(b) || fresh && t.Round > 1 && t.Seats[a].Rival.Seat == b {
			return false
		}
	}
	return true
}

// Resolve ends the round: a regular finishes the turn of each seat that is not
// ready, the battles are fought, and the next round is dealt unless the table is over.
func (t *Table) Resolve() ([]RoundBattle, error) { return t.ResolveWith(nil) }

// ResolveWith is Resolve with some seats fielding teams that are lent to them, in place of their own.
func (t *Table) ResolveWith(lent map[int]Team) (bouts []RoundBattle, err error) {
	if t.Over {
		return nil, ErrOver
	}
	living := t.living()
	for _, seat := range living {
		if err := t.Autoplay(seat, StrengthAt(seat)); err != nil {
			return nil, err
		}
		t.Seats[seat].Fielded = t.Seats[seat].Team
		if team := lent[seat]; len(team) > 0 {
			t.Seats[seat].Fielded = team
		}
	}
	for _, seat := range living {
		rival := t.Seats[seat].Rival
		if rival.Seat < seat && !rival.Copy {
			continue
		}
		b := RoundBattle{Round: t.Round, Seats: [2]int{seat, rival.Seat}, Copy: rival.Copy}
		teams := t.Twist.teams(t.Seats[seat].Fielded, t.Seats[rival.Seat].Fielded)
		if b.Battle, err = battle.Fight(battle.Version, teams, t.dice(forBattle, seat).Uint64()); err != nil {
			return nil, err
		}
		t.score(b)
		bouts = append(bouts, b)
	}
	if t.Over = t.ends(); !t.Over {
		t.deal()
	}
	return bouts, nil
}

func (t *Table) ends() bool {
	left := t.living()
	return t.Round == t.Mode.Rounds() || len(left) == 0 || t.Side(left[0]) == t.Side(left[len(left)-1]) || t.Mode == Daily && !t.Alive(0)
}

// The points of a battle.
const (
	WinPoints = 100
	// BewPoints are for each foe that is knocked out, and each of the seat's own that is left standing.
	BewPoints = 10
)

func (b RoundBattle) points(side int) int {
	o := b.Battle.Outcome
	points := BewPoints * (o.Standing[side] + max(0, len(b.Battle.Teams[1-side].Bews)-o.Standing[1-side]))
	if o.Winner == side {
		points += WinPoints
	}
	return points
}

func (t *Table) score(b RoundBattle) {
	for i, seat := range b.Stakers() {
		t.Seats[seat].Points += b.points(i)
		outcome, side := b.Outcome(seat), t.Side(seat)
		t.Seats[seat].Record = append(t.Seats[seat].Record, outcome)
		if outcome == match.Won {
			side.Wins++
		}
		if outcome == match.Lost && side.Lives > 0 {
			if side.Lives--; side.Lives == 0 {
				side.Fell = t.Round
			}
		}
	}
}
