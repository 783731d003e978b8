package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
)

// A form is a table of seats, or a duel: the viewer against one opponent.
const (
	layoutField = "layout"
	duelLayout  = "duel"
	// reshapeField names the buttons that ask for another form, and report nothing.
	reshapeField = "reshape"
	toTable      = "table"
	addSeat      = "add"
)

// A reportForm is the form of one result. Its fields are named as the operation names
// them in a refusal, which therefore appears beside the right one.
type reportForm struct {
	request.Form
	Board board.View
	// Editing is nil for a new result.
	Editing *result.Receipt
	// LostPicture marks a form that came with a file, which no page can send back.
	LostPicture bool
}

func seatField(seat int, part string) string { return fmt.Sprintf("seats[%d].%s", seat, part) }

// typedParts are the fields of a seat that can be seen. Two hidden ones, "player"
// and "was", keep a seat with its player for as long as the name is untouched.
func typedParts() []string {
	return []string{"name", "place", "score", "team", "monopolies", "eliminated", "forfeited"}
}

func (s reportForm) seatPlayer(seat int, person community.Person) {
	s.Set(seatField(seat, "name"), person.Name)
	s.Set(seatField(seat, "was"), person.Name)
	s.Set(seatField(seat, "player"), strconv.FormatInt(int64(person.ID), 10))
}

func (s reportForm) isDuel() bool { return s.Get(layoutField) == duelLayout && s.Board.Type.Versus() }

func (s reportForm) isPicture() bool { return s.Board.Type.Gallery() }

func (s reportForm) noteField() string {
	if s.isPicture() {
		return "title"
	}
	return "note"
}

// seats counts the form's seats, up to one too many for the operation to refuse.
func (s reportForm) seats() int {
	count := 1
	if s.Board.Type.Versus() {
		count = 2
	}
	for count <= result.MaxSeats && s.Has(seatField(count, "name")) {
		count++
	}
	return count
}

func (s reportForm) isBlank(seat int, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return s.Text(seatField(seat, part)) != "" })
}

// closeGaps drops the seats that were left blank, and moves up those after them.
func (s reportForm) closeGaps() {
	kept := 0
	parts := slices.Concat(typedParts(), tagParts(s.tagFields().OfSeats()), []string{"player", "was", "name" + memberui.MeantField})
	for seat := range s.seats() {
		blank := s.isBlank(seat, typedParts()...)
		for _, part := range parts {
			value := s.Get(seatField(seat, part))
			s.Del(seatField(seat, part))
			if !blank {
				s.Set(seatField(kept, part), value)
			}
		}
		if !blank {
			kept++
		}
	}
}

// reshape turns a duel into a table, and gives it one more seat.
func (s reportForm) reshape() {
	if s.isDuel() {
		s.placeDuel()
		s.Del(layoutField)
	}
	if count := s.seats(); s.Get(reshapeField) == addSeat && count < result.MaxSeats {
		s.Set(seatField(count, "name"), "")
	}
}

// placeDuel writes how a duel went for the viewer as the places of its two seats.
func (s reportForm) placeDuel() {
	places := map[match.Outcome][2]string{match.Won: {"1", "2"}, match.Drawn: {"1", "1"}, match.Lost: {"2", "1"}}
	for seat, place := range places[match.Outcome(s.Get("outcome"))] {
		s.Set(seatField(seat, "place"), place)
	}
}
