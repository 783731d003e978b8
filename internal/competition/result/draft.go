package result

import (
	"cmp"
	"fmt"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// The limits of a result. Those of texts are in characters.
const (
	MaxSeats      = 256
	MaxPlace      = 1_000_000
	MaxMonopolies = 1000
	MaxTeam       = 100
	MaxNote       = 1000
	MaxTitle      = 100
	MaxReason     = 500
)

// A Draft is a result as someone reports it.
type Draft struct {
	// PlayedAt is zero for now, or in an edit for no change.
	PlayedAt time.Time
	Mode     Mode
	Neutral  bool
	// Sets and ShootOut are as people type them, from the view of the first seat's side.
	Sets, ShootOut string
	// TeamWon says how a co-operative game went, as places 1 and 2 do.
	TeamWon *bool
	// Note is the title on an image board.
	Note string
	// Picture is the file of a proof, or of an image board's picture. An edit
	// without one keeps the one that there is.
	Picture []byte
	Seats   []DraftSeat
	// Tags holds values by their names. If it is nil, an edit keeps those that there are.
	Tags map[string]string
	// ExternalID makes a report that is sent again, however much later, give the same result.
	ExternalID string
	// Metadata is compact JSON. If it is empty, an edit keeps what there is.
	Metadata string
	// Channel is the one in Discord where the report is made, and answered.
	Channel string
	// Staked is for a game of the site's own that awards its own XP, such as a duel. Its awards
	// are stored under the result, and so are reversed with it.
	Staked bool
}

// A DraftSeat is a seat as someone reports it.
type DraftSeat struct {
	community.Who
	match.Claim
	Monopolies int
	Eliminated bool
	// Tags and Metadata are as those of a Draft, and follow the player.
	Tags     map[string]string
	Metadata string
	// These are as in leveling.Performance.
	ClickedThrough, DailyRun bool
	// Told says that the player learns of the result in another way, and so gets no notice that it was recorded.
	Told bool
}

// A memberFinder finds the member who takes a seat.
type memberFinder func(community.Who) (community.Member, error)

// fill checks a draft against a board and writes it into r.
func (d Draft) fill(r *Result, b board.Board, now time.Time, seat memberFinder) (err error) {
	before := *r
	r.Mode, r.Neutral, r.staked = cmp.Or(d.Mode, Standard), d.Neutral, d.Staked
	if err := b.RequireOpen(); err != nil {
		return err
	}
	if err := apperr.CheckChoice("mode", r.Mode, Modes()...); err != nil {
		return err
	}
	if r.At, err = board.PastDate("played_at", cmp.Or(d.PlayedAt, r.At), now); err != nil {
		return err
	}
	if b.Type.Gallery() {
		r.Note, err = text.Line("title", d.Note, MaxTitle)
	} else {
		r.Note, err = text.Paragraphs("note", d.Note, MaxNote)
	}
	if err != nil {
		return err
	}
	if r.Seats, err = d.seats(r, b); err != nil {
		return err
	}
	for i, drafted := range d.Seats {
		m, err := seat(drafted.Who)
		if err != nil {
			return apperr.At(seatField(i, drafted.Field()), err)
		}
		if r.SeatOf(m.ID) >= 0 {
			return board.ErrPlayerTwice.With("Name", m.Name).At(seatField(i, "name"))
		}
		r.Seats[i].Player, r.Seats[i].clickedThrough, r.Seats[i].dailyRun = m.Person, drafted.ClickedThrough, drafted.DailyRun
		r.Seats[i].told = drafted.Told
		if drafted.Eliminated && r.Outcome(r.Seats[i]) == match.Won {
			return apperr.Invalid("winner_eliminated").With("Name", m.Name).At(seatField(i, "eliminated"))
		}
	}
	if err := d.fillExternal(r, before); err != nil {
		return err
	}
	return d.fillTags(r, before, b.AskedTags())
}

func seatField(i int, name string) string { return fmt.Sprintf("seats[%d].%s", i, name) }

// seats makes the seats, without their players.
func (d Draft) seats(r *Result, b board.Board) ([]Seat, error) {
	switch {
	case len(d.Seats) == 0:
		return nil, apperr.Invalid("seats_missing").At("seats")
	case len(d.Seats) > MaxSeats:
		return nil, apperr.Invalid("too_many_seats").Int("Limit", MaxSeats).At("seats")
	}
	seats, claims := make([]Seat, len(d.Seats)), make([]match.Claim, len(d.Seats))
	for i, drafted := range d.Seats {
		team, err := drafted.check()
		if refusal, ok := apperr.From(err); ok {
			return nil, refusal.At(seatField(i, refusal.Field))
		}
		seats[i] = Seat{Team: team, Monopolies: drafted.Monopolies, Eliminated: drafted.Eliminated}
		claims[i] = drafted.Claim
		claims[i].Team = text.Key(team)
	}
	finishes, err := d.finishes(r, b, claims)
	for i := range finishes {
		seats[i].Finish = finishes[i]
	}
	return seats, err
}

func (s DraftSeat) check() (team string, err error) {
	team, err = text.OptionalLine("team", s.Team, MaxTeam)
	if s.Score != nil && (*s.Score > score.Max || *s.Score < -score.Max) {
		err = apperr.OutOfRange("score", -int(score.Max/score.One), int(score.Max/score.One))
	}
	return team, cmp.Or(err,
		apperr.CheckRange("place", cmp.Or(s.Place, 1), 1, MaxPlace),
		apperr.CheckRange("monopolies", s.Monopolies, 0, MaxMonopolies))
}

// finishesOf checks that seats hold what a type of board takes.
func finishesOf(b board.Board, claims []match.Claim) ([]match.Finish, error) {
	switch t := b.Type; {
	case t.Rated():
		return match.Rank(claims, b.LowestWins())
	case t.ByPlace():
		finishes, err := match.Rank(claims, b.LowestWins())
		match.KeepGaps(finishes, claims)
		return finishes, err
	case t.Together():
		return match.Together(claims)
	case t.Tabled():
		return leagueFinishes(claims, b.LowestWins())
	case t.Gallery():
		if len(claims) > 1 || claims[0].Score != nil {
			return nil, apperr.Invalid("picture_takes_one_seat").At("seats")
		}
		return []match.Finish{{}}, nil
	default:
		finishes := make([]match.Finish, len(claims))
		for i, claim := range claims {
			switch {
			case claim.Score == nil:
				return nil, apperr.Invalid("score_missing").At(seatField(i, "score"))
			case t.Timed() && *claim.Score <= 0:
				return nil, apperr.Invalid("time_not_positive").At(seatField(i, "score"))
			}
			finishes[i] = match.Finish{Side: i, Score: claim.Score}
		}
		return finishes, nil
	}
}

func leagueFinishes(claims []match.Claim, lowestWins bool) ([]match.Finish, error) {
	finishes, err := match.Rank(claims, lowestWins)
	if err != nil {
		return nil, err
	}
	if match.Sides(finishes) != 2 {
		return nil, apperr.Invalid("league_takes_two_sides").At("seats")
	}
	for i, f := range finishes {
		if f.Score == nil {
			return nil, apperr.Invalid("score_missing").At(seatField(i, "score"))
		}
		for _, other := range finishes[:i] {
			if cmp.Compare(f.Place, other.Place) != match.CompareScores(*f.Score, *other.Score, lowestWins) {
				return nil, apperr.Invalid("place_contradicts_score").At(seatField(i, "place"))
			}
		}
	}
	return finishes, nil
}
