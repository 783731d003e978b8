package report

import (
	"cmp"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
)

// localMinute is how a datetime-local field writes its value.
const localMinute = "2006-01-02T15:04"

func (s reportForm) draft(v *request.Visit, picture []byte) (draft result.Draft, err error) {
	draft = result.Draft{
		Mode: result.Mode(s.Get("mode")), Neutral: s.Checked("neutral"), Note: s.Get(s.noteField()), Picture: picture,
		Sets: s.Text("sets"), ShootOut: s.Text("shootout"), Tags: s.typedTags("", s.tagFields().OfResult()),
	}
	if s.isDuel() {
		s.placeDuel()
	}
	draft.Seats = make([]result.DraftSeat, s.seats())
	// Every seat is read, so that the form asks about all its unknown names at once.
	errs := make([]error, len(draft.Seats))
	for i := range draft.Seats {
		draft.Seats[i], errs[i] = s.draftSeat(v, i)
	}
	if err := cmp.Or(errs...); err != nil {
		return draft, err
	}
	if s.isDuel() && s.Board.Type.Rated() && s.isBlank(0, "place", "score") && !s.endsOtherwise() {
		return draft, apperr.Invalid("outcome_missing").At("outcome")
	}
	if s.Board.Type.Together() {
		if !s.Checked("outcome") {
			return draft, apperr.Invalid("outcome_missing").At("outcome")
		}
		draft.TeamWon = new(s.Get("outcome") == string(match.Won))
	}
	draft.PlayedAt, err = s.playedAt()
	return draft, err
}

func (s reportForm) draftSeat(v *request.Visit, i int) (seat result.DraftSeat, err error) {
	seat.Team, seat.Eliminated = s.Get(seatField(i, "team")), s.Checked(seatField(i, "eliminated"))
	seat.Forfeited = s.Checked(seatField(i, "forfeited"))
	seat.Tags = s.typedTags(seatField(i, ""), s.tagFields().OfSeats())
	if seat.Who, err = s.who(v, i); err != nil {
		return seat, err
	}
	if seat.Place, err = s.Int(seatField(i, "place"), 0, 1, result.MaxPlace); err != nil {
		return seat, err
	}
	if seat.Monopolies, err = s.Int(seatField(i, "monopolies"), 0, 0, result.MaxMonopolies); err != nil {
		return seat, err
	}
	if field := seatField(i, "score"); s.Text(field) != "" {
		value, err := s.Board.ParseScore(s.Language, s.Text(field))
		if err != nil {
			return seat, apperr.At(field, err)
		}
		seat.Score = &value
	}
	return seat, nil
}

func (s reportForm) who(v *request.Visit, seat int) (who community.Who, err error) {
	switch s.Text(seatField(seat, "name")) {
	case "":
		err = apperr.Invalid("seat_unnamed").At(seatField(seat, "name"))
	case s.Text(seatField(seat, "was")):
		who.ID, err = request.FormID[id.Player](s.Form, seatField(seat, "player"))
	default:
		who, err = memberui.Named(v, s.Board.Access, s.Form, seatField(seat, "name"))
	}
	return who, err
}

func (s reportForm) localTime(at time.Time) string {
	return at.In(s.Board.Access.Zone()).Format(localMinute)
}

// playedAt is zero for a date left as it was, whose seconds the field does not hold.
func (s reportForm) playedAt() (time.Time, error) {
	typed := s.Text("played_at")
	if typed == "" || s.Editing != nil && typed == s.localTime(s.Editing.At) {
		return time.Time{}, nil
	}
	at, err := time.ParseInLocation(localMinute, typed, s.Board.Access.Zone())
	if err != nil {
		return at, apperr.Invalid("played_at_unreadable").At("played_at")
	}
	return at, nil
}
