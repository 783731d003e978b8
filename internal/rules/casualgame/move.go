package casualgame

import (
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
)

// An Action is a kind of move.
type Action string

// The actions.
const (
	Buy    Action = "buy"    // offer From, for place To; see Team.With
	Freeze Action = "freeze" // offer From, or thaw it
	Reroll Action = "reroll"
	Sell   Action = "sell"  // the bew in place From
	Order  Action = "order" // the bew in place From goes to place To
	Merge  Action = "merge" // the bew in place From goes into the one in place To
	Ready  Action = "ready" // ends the seat's turn
)

// Actions lists them all.
func Actions() []Action { return []Action{Buy, Freeze, Reroll, Sell, Order, Merge, Ready} }

// A Move is one thing that a seat does in its turn. Offers and places are from one.
type Move struct {
	// Version is the seat's, as whoever moves last saw it.
	Version int    `json:"version"`
	Action  Action `json:"action"`
	From    int    `json:"from,omitempty"`
	To      int    `json:"to,omitempty"`
}

// The refusals of a move for when it comes.
var (
	ErrOver      = apperr.Conflict("table_over")
	ErrOut       = apperr.Conflict("table_seat_out")
	ErrOutOfTurn = apperr.Conflict("table_out_of_turn")
	ErrRepeated  = apperr.Conflict("table_move_repeated")
	ErrStale     = apperr.Conflict("table_move_stale")
)

var errNoTeam = apperr.Conflict("table_team_empty")

// Play makes a move for a seat. One that is refused changes nothing.
func (t *Table) Play(seat int, m Move) error {
	if err := apperr.CheckChoice("action", m.Action, Actions()...); err != nil {
		return err
	}
	s := &t.Seats[seat]
	switch {
	case m == s.Last:
		return ErrRepeated
	case t.Over:
		return ErrOver
	case !t.plays(seat):
		return ErrOut
	case s.Ready:
		return ErrOutOfTurn
	case m.Version != s.Version:
		return ErrStale
	}
	if err := s.apply(m); err != nil {
		return err
	}
	if m.Action == Reroll {
		t.restock(seat)
	}
	s.Version, s.Last = s.Version+1, m
	return nil
}

// Preview is the team that a move would leave, or its refusal. It does not ask whose turn it is.
func (s Seat) Preview(m Move) (Team, error) {
	err := s.apply(m)
	return s.Team, err
}

// apply never changes a team in place, since copies of the seat share it.
func (s *Seat) apply(m Move) error {
	switch m.Action {
	case Buy, Freeze:
		return s.browse(m)
	case Sell, Order, Merge:
		return s.arrange(m)
	case Reroll:
		// So a seat can always field a bew: it keeps the price of its first, and cannot sell its last.
		if len(s.Team) == 0 && s.Gold-RerollPrice < BuyPrice {
			return errNoTeam
		}
		if err := s.spend(RerollPrice); err != nil {
			return err
		}
		s.Rerolls++
	case Ready:
		if len(s.Team) == 0 {
			return errNoTeam
		}
		s.Ready = true
	}
	return nil
}

func (s *Seat) spend(price int) error {
	if s.Gold < price {
		return apperr.Conflict("table_no_gold").Int("Price", price).Int("Gold", s.Gold)
	}
	s.Gold -= price
	return nil
}

// browse makes a move about an offer.
func (s *Seat) browse(m Move) error {
	if err := apperr.CheckRange("from", m.From, 1, len(s.Shop)); err != nil {
		return err
	}
	offer := &s.Shop[m.From-1]
	if offer.Sold() {
		return apperr.Conflict("table_offer_sold")
	}
	if m.Action == Freeze {
		offer.Frozen = !offer.Frozen
		return nil
	}
	team, err := s.Team.With(*offer, m.To)
	if err != nil {
		return err
	}
	if err := s.spend(BuyPrice); err != nil {
		return err
	}
	s.Team, *offer = team, Offer{}
	return nil
}

// arrange makes a move about a bew of the team.
func (s *Seat) arrange(m Move) error {
	from, to := m.From-1, m.To-1
	if from < 0 || from >= len(s.Team) {
		return apperr.Invalid("table_no_bew").At("from")
	}
	unit, team := s.Team[from], slices.Clone(s.Team)
	switch {
	case m.Action == Sell:
		if len(team) == 1 {
			return apperr.Conflict("table_last_bew")
		}
		s.Gold += unit.Price()
	case to < 0 || to >= len(team) || to == from:
		return apperr.Invalid("table_no_bew").At("to")
	case m.Action == Merge:
		if err := team[to].CheckMerge(unit); err != nil {
			return err
		}
		team[to] = team[to].merged(unit)
	}
	s.Team = slices.Delete(team, from, from+1)
	if m.Action == Order {
		s.Team = slices.Insert(s.Team, to, unit)
	}
	return nil
}
