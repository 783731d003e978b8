package casualgame

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Strength is how well a regular plays. None sees more than a person would.
type Strength string

// The strengths.
const (
	Novice Strength = "novice" // takes the first offer that helps, and never sells or rerolls
	Steady Strength = "steady" // takes the best offer, and sells to make room, but never rerolls
	Sharp  Strength = "sharp"  // also rerolls for something better, and freezes what it cannot afford
)

// Strengths lists them, the weakest first.
func Strengths() []Strength { return []Strength{Novice, Steady, Sharp} }

// Name is what players call the strength.
func (s Strength) Name() i18n.Message { return i18n.M("table.strength." + string(s)) }

// StrengthAt is that of the regular who plays a seat when nobody else does.
// A table of any size has a mix, and so has each pair.
func StrengthAt(seat int) Strength {
	return [MaxSeats]Strength{Novice, Steady, Novice, Sharp, Steady, Novice, Steady, Sharp}[seat]
}

// Autoplay plays the rest of a seat's turn as a regular would.
func (t *Table) Autoplay(seat int, strength Strength) error {
	for s := &t.Seats[seat]; !s.Ready; {
		if err := t.Play(seat, s.Advice(strength)); err != nil {
			return err
		}
	}
	return nil
}

// minGainPercent is the least that a sharp regular buys for, of its team's worth, while it can reroll.
const minGainPercent = 4

// Advice is the next move of a regular in the seat.
func (s Seat) Advice(strength Strength) Move {
	m := s.choose(strength)
	m.Version = s.Version
	return m
}

func (s Seat) choose(strength Strength) Move {
	if s.Gold >= BuyPrice {
		best := s.bestPlan(strength)
		if strength == Sharp && s.Gold > BuyPrice && best.gain*100 < s.Team.worth()*minGainPercent {
			return Move{Action: Reroll}
		}
		if best.gain > 0 {
			return best.first
		}
	}
	for i, offer := range s.Shop {
		if wanted := strength == Sharp && !offer.Bew.IsZero() && s.Team.Twin(offer.Bew) > 0; wanted != offer.Frozen {
			return Move{Action: Freeze, From: i + 1}
		}
	}
	return Move{Action: Ready}
}

// A plan is one purchase, which may start with a sale, and what it adds to a team's worth.
type plan struct {
	first Move
	gain  int
}

func (s Seat) bestPlan(strength Strength) (best plan) {
	before := s.Team.worth()
	consider := func(team Team, offer Offer, first Move) {
		if after, err := team.With(offer, 0); err == nil && after.worth()-before > best.gain {
			best = plan{first, after.worth() - before}
		}
	}
	for i, offer := range s.Shop {
		if offer.Sold() {
			continue
		}
		consider(s.Team, offer, Move{Action: Buy, From: i + 1})
		if strength == Novice && best.gain > 0 {
			break
		}
		if strength == Novice || len(s.Team) < TeamSize || offer.Item != "" {
			continue
		}
		for n := range s.Team {
			consider(slices.Delete(slices.Clone(s.Team), n, n+1), offer, Move{Action: Sell, From: n + 1})
		}
	}
	return best
}

// worth guesses at a team's strength: for each bew, the damage that it deals
// times the damage that it can take, with a little for speed, skills and an item.
func (t Team) worth() (worth int) {
	for _, f := range t.Fighters() {
		stats, extras := f.Stats(), 100+8*len(f.ID.Skills.List())
		if f.Item != "" {
			extras += 10
		}
		worth += stats.Attack * stats.Accuracy * stats.Resistance * (20 + stats.Speed) / 1000 * extras
	}
	return worth
}
