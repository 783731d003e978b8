package matchmaking

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// How long each step may take.
const (
	ReadyTime   = 5 * time.Minute
	ChoiceTime  = time.Minute // to volunteer, and for each pick, ban and vote on a map
	PlayTime    = 3 * time.Hour
	DisputeTime = 7 * 24 * time.Hour
)

// DeadlineJob moves a match on when its step has run out of time.
const DeadlineJob jobs.Kind = "match.deadline"

func (m *loaded) step(to Status, within time.Duration) {
	m.Status, m.Deadline = to, m.tx.Now().Add(within)
}

// begin stores a new match, whose players are free, at its first step.
func (m *loaded) begin() error {
	if err := m.insert(); err != nil {
		return err
	}
	if err := leaveQueues(m.tx, m.Board.Access, m.players()...); err != nil {
		return err
	}
	if err := m.tell(notification.MatchFound); err != nil {
		return err
	}
	var err error
	switch {
	case m.Seats[0].Side != 0:
		err = m.startMaps()
	case m.Settings.ChecksReady():
		m.step(ReadyCheck, ReadyTime)
	default:
		err = m.startTeams()
	}
	if err != nil {
		return err
	}
	return m.save()
}

// Ready answers the ready check, or accepts a challenge. Doing so again changes nothing.
func (s *Service) Ready(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if err := m.require(!m.Status.Over()); err != nil || m.Status != ReadyCheck && m.Status != Invited {
			return err
		}
		switch own.Ready = true; {
		case !m.all(func(s Seat) bool { return s.Ready }):
			return nil
		case m.Status == Invited:
			return m.accept()
		default:
			return m.startTeams()
		}
	})
}

// Decline fails the ready check at once, or calls off a challenge that has not begun.
func (s *Service) Decline(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, _ *Seat) error {
		if m.Status == ReadyCheck {
			return m.dodge(by.Player)
		}
		if err := m.require(m.Status == Invited || m.Status == Scheduled); err != nil {
			return err
		}
		return m.callOff(Cancelled)
	})
}

func (m *loaded) dodge(absent ...id.Player) error {
	for _, player := range absent {
		if err := countDodge(m.tx, m.Board.Community, player); err != nil {
			return err
		}
	}
	return m.dissolve(absent...)
}

// dissolve cancels a match that has not begun, and gives all but some of its players their turns in its queue back.
func (m *loaded) dissolve(without ...id.Player) error {
	if err := m.callOff(Cancelled); err != nil {
		return err
	}
	if err := m.save(); err != nil {
		return err
	}
	var back []place
	leaders := map[int]int{}
	for _, s := range m.Seats {
		if slices.Contains(without, s.Player.ID) || s.Since.IsZero() {
			continue
		}
		p := place{player: s.Player.ID, since: s.Since, until: m.tx.Now().Add(MaxWait), leader: s.Player.ID, channel: m.Channel}
		if i, led := leaders[s.Party]; led {
			p.leader, back[i].invited = back[i].player, append(back[i].invited, p.player)
		} else {
			leaders[s.Party] = len(back)
		}
		back = append(back, p)
	}
	return eachLine(m.tx, m.Board.Access, func(l *line) error {
		if l.admission() != m.Settings.admission() {
			return nil
		}
		return l.put(back...)
	}, `id = $2`, m.Queue)
}

// play starts the game itself.
func (m *loaded) play() error {
	m.step(Playing, PlayTime)
	if m.BeganAt.IsZero() {
		m.BeganAt = m.tx.Now()
	}
	return m.askForRooms()
}

func (m *loaded) callOff(status Status) error {
	if err := m.tell(notification.MatchCancelled); err != nil {
		return err
	}
	return m.end(status)
}

func (m *loaded) end(status Status) error {
	m.Status, m.Deadline, m.EndedAt, m.Code = status, time.Time{}, m.tx.Now(), ""
	return m.removeRooms()
}

// Cancel is a moderator's way to end a match with no result.
func (s *Service) Cancel(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return s.onMatch(ctx, by, ref, community.Moderate, func(m *loaded) error {
		if err := m.require(!m.Status.Over()); err != nil {
			return err
		}
		if err := m.log("match_cancelled", 0); err != nil {
			return err
		}
		return m.callOff(Cancelled)
	})
}

// HandleDeadline handles DeadlineJob.
func (s *Service) HandleDeadline(ctx context.Context, key int64) error {
	return db.Missing(db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := communityOf(tx, id.Match(key))
		if err != nil {
			return err
		}
		if err := lockCommunity(tx, a.ID); err != nil {
			return err
		}
		m, err := loadMatch(tx, a, id.Match(key))
		if err != nil || m.Status.Over() {
			return err
		}
		if !m.Deadline.After(tx.Now()) {
			if err := m.runOutOfTime(); err != nil {
				return err
			}
		}
		return m.save()
	}), nil)
}

func (m *loaded) runOutOfTime() error {
	if found, err := m.adoptResult(); found || err != nil {
		return err
	}
	switch voted := slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Vote != nil && !s.Vote.Cancel }); {
	case m.Status == ReadyCheck:
		return m.dodge(playersOf(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return s.Ready }))...)
	case m.Status == Picking:
		return m.pickInTime()
	case m.Status == Mapping:
		return m.chooseMapInTime()
	case m.Status == Scheduled:
		return m.startChallenge()
	case m.Status == Playing && voted: // so a loser gains nothing by silence
		return m.dispute()
	default:
		return m.callOff(Lapsed)
	}
}
