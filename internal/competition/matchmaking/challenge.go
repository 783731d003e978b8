package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// The limits of challenges.
const (
	MaxChallenges = 10 // that one member has made in a community, and that have not begun
	MaxAhead      = 90 * 24 * time.Hour
	// AnswerTime is how long one with no time waits for its answer.
	AnswerTime = 24 * time.Hour
	// busyRetry is how often one whose time has come looks whether its players are free.
	busyRetry = time.Minute
)

// A Challenge is one member's to another.
type Challenge struct {
	Board    string
	Opponent community.Who
	// At is the proposed time, or zero for as soon as it is accepted.
	At time.Time
	// Channel is where it is made in Discord, if the bot can post there.
	Channel string
}

// Challenge invites a member to a match. If the same challenge waits already, it gives that.
func (s *Service) Challenge(ctx context.Context, by actor.Actor, slug string, c Challenge) (MatchView, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none MatchView, err error) {
		a, err := lock(tx, by, slug, community.Play)
		if err := cmp.Or(err, requirePlayer(a)); err != nil {
			return none, err
		}
		m, err := newChallenge(tx, a, c)
		if err != nil {
			return none, err
		}
		waiting, err := matchesWhere(tx, a, `deadline IS NOT NULL AND status IN ('invited', 'scheduled')
			AND id IN (SELECT match_id FROM match_seats WHERE player_id = $2 AND seat = 0) ORDER BY id`, by.Player)
		if err != nil {
			return none, err
		}
		for _, other := range waiting {
			if other.Board.ID == m.Board.ID && slices.Equal(other.players(), m.players()) && other.StartsAt.Equal(m.StartsAt) {
				return (&loaded{other, tx}).view()
			}
		}
		if len(waiting) >= MaxChallenges {
			return none, apperr.Conflict("too_many_match_challenges").Int("Limit", MaxChallenges)
		}
		for _, step := range []func() error{m.insert, m.save, func() error { return m.tell(notification.MatchChallenged) }} {
			if err := step(); err != nil {
				return none, err
			}
		}
		return m.view()
	})
}

func newChallenge(tx *db.Tx, a community.Access, c Challenge) (*loaded, error) {
	b, err := openBoard(tx, a, c.Board)
	if err != nil {
		return nil, err
	}
	opponent, err := findPlayer(tx, a, c.Opponent)
	switch {
	case err != nil:
		return nil, apperr.At("opponent", err)
	case opponent.ID == a.Actor.Player:
		return nil, apperr.Invalid("challenge_of_oneself").At("opponent")
	case !c.At.IsZero() && (c.At.Before(tx.Now().Add(-ReadyTime)) || c.At.After(tx.Now().Add(MaxAhead))):
		return nil, apperr.Invalid("challenge_time").Int("Days", int(MaxAhead.Hours()/24)).At("at")
	}
	if c.Channel, err = channelOr(tx, a, c.Channel); err != nil {
		return nil, err
	}
	m := newMatch(tx, b, Details{Settings: twoSides(1), Unsupervised: true, StartsAt: c.At.UTC(), Channel: c.Channel})
	m.Seats = []Seat{
		{community.Person{ID: a.Actor.Player}, SeatDetails{Side: 1, Ready: true}}, {opponent.Person, SeatDetails{Party: 1, Side: 2}},
	}
	if m.step(Invited, AnswerTime); !c.At.IsZero() {
		m.Deadline = c.At.Add(PlayTime)
	}
	return m, nil
}

func (m *loaded) accept() error {
	if err := m.tell(notification.MatchStarted); err != nil {
		return err
	}
	if m.Status, m.Deadline = Scheduled, m.StartsAt; m.StartsAt.After(m.tx.Now()) {
		return nil
	}
	m.StartsAt = m.tx.Now()
	return m.startChallenge()
}

// startChallenge begins one whose time has come, as soon as neither player is in another match.
func (m *loaded) startChallenge() error {
	for _, player := range m.players() {
		switch other, err := occupiedBy(m.tx, m.Board.Community, player); {
		case err != nil:
			return err
		case other != 0 && m.tx.Now().Sub(m.StartsAt) >= PlayTime:
			return m.callOff(Lapsed)
		case other != 0:
			m.step(Scheduled, busyRetry)
			return nil
		}
	}
	if err := leaveQueues(m.tx, m.Board.Access, m.players()...); err != nil {
		return err
	}
	return m.play()
}
