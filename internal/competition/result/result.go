// Package result takes reports, and settles each approved one exactly once.
// Settling and reversing are in settle.go; the other files decide when.
package result

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// A Status is where a result stands: pending, then approved or rejected, and
// once approved perhaps cancelled.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Approved  Status = "approved"
	Rejected  Status = "rejected"
	Cancelled Status = "cancelled"
)

// A Remark says more of a status.
type Remark string

// The remarks.
const (
	Disputed  Remark = "disputed"  // pending, and for moderators alone to decide
	Withdrawn Remark = "withdrawn" // rejected by its reporter
	Expired   Remark = "expired"   // rejected for want of an answer
	Deleted   Remark = "deleted"   // rejected or cancelled, and hidden from everyone
)

// A Mode is how a game was played. It never changes who won.
type Mode string

// The modes.
const (
	Standard Mode = "standard"
	Short    Mode = "short"
	Teams    Mode = "teams"
)

// Modes lists the modes.
func Modes() []Mode { return []Mode{Standard, Short, Teams} }

// Name gives the name of the mode.
func (m Mode) Name() i18n.Message { return i18n.M("result.mode." + string(m)) }

// A Result is one game, entry or picture on a board.
type Result struct {
	ID      id.Result
	BoardID id.Board
	Status  Status
	Remark  Remark
	// Reason is what whoever disputed, rejected or cancelled it wrote.
	Reason string
	// Revision starts at one and rises with each edit.
	Revision int
	// Moment's At is when it was played.
	standing.Moment
	Mode    Mode
	Neutral bool
	// Sets and ShootOut are from the view of side zero, or empty.
	Sets, ShootOut string
	// Note is a picture's title on an image board.
	Note    string
	Picture id.Picture
	Tags    tag.Set
	// Reporter is zero for an app or an import.
	Reporter   id.Player
	ReportedAt time.Time
	// ApprovedAt is the time of the first approval.
	ApprovedAt time.Time
	// Seats are in the order in which they were sent.
	Seats []Seat
	// Settlements holds one for each revision that was approved, the latest last.
	Settlements []Settlement
	// Awards holds the XP of every settlement and reversal, in the order they were made.
	Awards []xp.Award
	// Payouts holds the currency of every settlement, by revision.
	Payouts []currency.Payout

	// Elsewhere is what it does on derived boards and in splits, as history stands. It is not stored, and List leaves it out.
	Elsewhere []board.Outcome

	// ExternalID is the reporting app's own name for it, and Metadata is JSON that the app gets back. Either may be empty.
	ExternalID, Metadata string
	// ByDevice marks a report of the player's own device, which only a moderator or the board's trust approves.
	ByDevice bool
	// staked is not stored with the result: the first settlement keeps it, as Unpaid.
	staked bool
}

// A Seat is one player's part in a result.
type Seat struct {
	Player community.Person
	Team   string
	match.Finish
	Monopolies int
	Eliminated bool
	Tags       tag.Set
	Metadata   string
	// Approved and Appeal are what the player has said of the present revision.
	Approved bool
	Appeal   SeatAppeal
	// These are not stored with the seat: the award that they decide is.
	clickedThrough, dailyRun bool
	// told is as in a DraftSeat, and is not stored.
	told bool
}

// Outcome is how the result went for a seat.
func (r Result) Outcome(seat Seat) match.Outcome {
	return match.Decide(seat.Place, match.Last(r.Seats))
}

// State describes the status, or the remark that says more.
func (r Result) State() i18n.Message {
	if r.Remark != "" {
		return i18n.M("result.state." + string(r.Remark))
	}
	return i18n.M("result.state." + string(r.Status))
}

// Settlement is the latest settlement, which has been reversed if the result is
// cancelled. It is nil for a result that was never approved.
func (r Result) Settlement() *Settlement {
	if len(r.Settlements) == 0 {
		return nil
	}
	return &r.Settlements[len(r.Settlements)-1]
}

// SeatOf is the index of a player's seat, or -1.
func (r Result) SeatOf(player id.Player) int {
	for i, seat := range r.Seats {
		if seat.Player.ID == player {
			return i
		}
	}
	return -1
}

func (r Result) players() []id.Player {
	players := make([]id.Player, len(r.Seats))
	for i, seat := range r.Seats {
		players[i] = seat.Player.ID
	}
	return players
}

// An Attribution is who did something, and when.
type Attribution struct {
	At time.Time
	By actor.Signature
}

// Service holds the operations on results.
type Service struct {
	db     *db.DB
	boards *board.Service
	// decoding bounds how many pictures are in memory as pixels.
	decoding *limiter.Queue
	reports  *db.Batcher[report, Receipt]
	follower FixtureFollower
}

// New makes the service.
func New(d *db.DB, boards *board.Service, follower FixtureFollower) *Service {
	s := &Service{db: d, boards: boards, follower: follower, decoding: limiter.NewQueue(2)}
	s.reports = db.NewBatcher(d, s.reportBatch)
	return s
}
