package matchmaking

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/rating"
)

// A MatchRef names a match by its community's slug and its id.
type MatchRef struct {
	Community string
	ID        id.Match
}

// A Status is the step that a match is at.
type Status string

// The statuses, in the order in which they can come.
const (
	Invited    Status = "invited"   // a challenge that waits for its answer
	Scheduled  Status = "scheduled" // one that waits for its time
	ReadyCheck Status = "ready_check"
	Picking    Status = "teams"
	Mapping    Status = "map"
	Playing    Status = "playing"
	Disputed   Status = "disputed" // its vote has gone to the moderators
	Reported   Status = "reported"
	Cancelled  Status = "cancelled"
	Lapsed     Status = "lapsed"
)

// Name gives the name of the status.
func (s Status) Name() i18n.Message { return i18n.M("match.status." + string(s)) }

// Over reports whether nothing more happens in the match.
func (s Status) Over() bool { return s == Reported || s == Cancelled || s == Lapsed }

// TakesVotes reports whether its result can be given.
func (s Status) TakesVotes() bool { return s == Scheduled || s == Playing || s == Disputed }

// Occupies reports whether its players can be in no other match, and in no queue.
func (s Status) Occupies() bool {
	return s == ReadyCheck || s == Picking || s == Mapping || s == Playing
}

// A Match is one game that is being arranged or played, or has been.
type Match struct {
	ID    id.Match
	Board board.View
	// Queue and Night say where it comes from. Both are zero for a challenge.
	Queue  id.Queue
	Night  id.Night
	Status Status
	// Deadline is that of its step.
	Deadline, EndedAt time.Time
	// Code is the lobby's, and is empty for a reader who does not play.
	Code string
	Details
	Seats []Seat
	// Result is its fixture's, if there is one.
	Result  id.Result
	fixture id.Fixture
}

// Details are the part of a match that is stored as JSON.
type Details struct {
	// Name is that of its queue, if it has one.
	Name     string   `json:"name,omitempty"`
	Settings Settings `json:"settings"`
	// Unsupervised says that no admin or organiser set it up, so its vote cannot stand in for a moderator's approval.
	Unsupervised bool `json:"unsupervised,omitempty"`
	// StartsAt is a challenge's proposed time, and BeganAt when its sides were agreed.
	StartsAt time.Time `json:"starts_at,omitzero"`
	BeganAt  time.Time `json:"began_at,omitzero"`
	// Table is a club night's, from one.
	Table int `json:"table,omitempty"`
	// Maps are those that are left to choose from.
	Maps    []string `json:"maps,omitempty"`
	Bans    int      `json:"bans,omitempty"`
	Map     string   `json:"map,omitempty"`
	LastMap string   `json:"last_map,omitempty"`
	// Tags are those that votes have given for the result.
	Tags    map[string]string `json:"tags,omitempty"`
	Channel string            `json:"channel,omitempty"`
	Rematch id.Match          `json:"rematch,omitempty"`
}

// A Seat is one player's.
type Seat struct {
	Player community.Person
	SeatDetails
}

// SeatDetails are the part of a seat that is stored as JSON.
type SeatDetails struct {
	// Party is from zero. Side is from one, or zero until the sides are made.
	Party int          `json:"party"`
	Side  int          `json:"side,omitempty"`
	Skill rating.Skill `json:"skill"`
	// Since is when they joined the queue.
	Since   time.Time       `json:"since,omitzero"`
	Ready   bool            `json:"ready,omitempty"`
	Captain bool            `json:"captain,omitempty"`
	Map     string          `json:"map,omitempty"`
	Vote    *pickup.Outcome `json:"vote,omitempty"`
	// Leaving says that they want a substitute, and Substitute is who has offered.
	Leaving      bool      `json:"leaving,omitempty"`
	Substitute   id.Player `json:"substitute,omitempty"`
	WantsRematch bool      `json:"wants_rematch,omitempty"`
}

// Ref names the match.
func (m Match) Ref() MatchRef { return MatchRef{m.Board.Access.Slug, m.ID} }

// SeatOf gives a player's seat, or nil.
func (m Match) SeatOf(player id.Player) *Seat {
	if i := slices.IndexFunc(m.Seats, func(s Seat) bool { return s.Player.ID == player }); i >= 0 {
		return &m.Seats[i]
	}
	return nil
}

// Side gives the seats of a side, the captain first. Side zero has those who have none yet.
func (m Match) Side(side int) (seats []Seat) {
	for _, s := range m.Seats {
		if s.Side == side && s.Captain {
			seats = slices.Insert(seats, 0, s)
		} else if s.Side == side {
			seats = append(seats, s)
		}
	}
	return seats
}

// Sides gives the seats of each side.
func (m Match) Sides() (sides [][]Seat) {
	for side := range m.Settings.Sides {
		sides = append(sides, m.Side(side+1))
	}
	return sides
}

func playersOf(seats []Seat) (players []id.Player) {
	for _, s := range seats {
		players = append(players, s.Player.ID)
	}
	return players
}

func (m Match) players() []id.Player { return playersOf(m.Seats) }

func (m Match) all(test func(Seat) bool) bool {
	return !slices.ContainsFunc(m.Seats, func(s Seat) bool { return !test(s) })
}

// require refuses an action that its step does not allow, as that of a stale button is.
func (m Match) require(allowed bool) error {
	if allowed {
		return nil
	}
	return apperr.Conflict("match_status").Nest("Status", m.Status.Name())
}

// ErrNoMatch says that a community has no such match.
var ErrNoMatch = apperr.NotFound("match_unknown")

// ErrNotPlaying refuses what only a match's players can do.
var ErrNotPlaying = apperr.Forbidden("not_in_match")
