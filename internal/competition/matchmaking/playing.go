package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// MaxCode is the limit of a lobby code, in characters.
const MaxCode = 200

// RematchTime is for how long after a match its players can ask for another.
const RematchTime = time.Hour

// SetCode sets the lobby code, which only the match's players see. They can set it, and so can a referee or an app.
func (s *Service) SetCode(ctx context.Context, by actor.Actor, ref MatchRef, code string) (MatchView, error) {
	return s.onMatch(ctx, by, ref, community.Play, func(m *loaded) (err error) {
		if m.SeatOf(by.Player) == nil && !m.Board.Access.May(community.ApproveAny) {
			return ErrNotPlaying
		}
		if err := m.require(m.Status == Playing || m.Status == Scheduled); err != nil {
			return err
		}
		m.Code, err = text.OptionalLine("code", code, MaxCode)
		return err
	})
}

// Substitution moves a substitution by agreement one step on, by who the actor is. A player asks for a
// substitute, or stops asking. Someone else offers to be one. A player of another side then accepts them.
func (s *Service) Substitution(ctx context.Context, by actor.Actor, ref MatchRef, step SubstitutionStep) (MatchView, error) {
	var known credentials
	if step == OfferSubstitute {
		m, err := s.Match(ctx, by, ref)
		if err == nil && m.QueueSlug != "" {
			known, err = s.lookUpEntrant(ctx, by, QueueRef{ref.Community, m.QueueSlug})
		}
		if err != nil {
			return m, err
		}
	}
	return s.onMatch(ctx, by, ref, community.Play, func(m *loaded) error {
		if err := cmp.Or(apperr.CheckChoice("step", step, AskSubstitute, StopAsking, OfferSubstitute, AcceptSubstitute),
			requirePlayer(m.Board.Access), m.require(m.Status == Playing)); err != nil {
			return err
		}
		switch own := m.SeatOf(by.Player); {
		case step == OfferSubstitute:
			return m.offer(by.Player, known)
		case own == nil:
			return ErrNotPlaying
		case step == AcceptSubstitute:
			return m.acceptOffer(own.Side)
		default:
			own.Leaving, own.Substitute = step == AskSubstitute, 0
			return nil
		}
	})
}

// A SubstitutionStep is one step of a substitution by agreement.
type SubstitutionStep string

// The steps.
const (
	AskSubstitute    SubstitutionStep = "ask"
	StopAsking       SubstitutionStep = "withdraw"
	OfferSubstitute  SubstitutionStep = "offer"
	AcceptSubstitute SubstitutionStep = "accept"
)

func (m *loaded) offer(player id.Player, known credentials) error {
	i := slices.IndexFunc(m.Seats, func(s Seat) bool { return s.Leaving && (s.Substitute == 0 || s.Substitute == player) })
	if i < 0 {
		return apperr.Conflict("no_seat_to_take")
	}
	queue := line{Queue: Queue{Board: m.Board, Plan: Plan{m.Name, m.Settings}}, tx: m.tx}
	if err := queue.admit(player, known); err != nil {
		return err
	}
	if err := m.requireOutsider(player); err != nil {
		return err
	}
	m.Seats[i].Substitute = player
	opponents := slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return s.Side == m.Seats[i].Side })
	return notification.Send(m.tx, m.notice(notification.MatchNeedsYou), player, playersOf(opponents)...)
}

func (m *loaded) requireOutsider(player id.Player) error {
	if m.SeatOf(player) != nil {
		return apperr.Conflict("in_this_match_already")
	}
	return requireFree(m.tx, m.Board.Access, player)
}

func (m *loaded) acceptOffer(side int) error {
	i := slices.IndexFunc(m.Seats, func(s Seat) bool { return s.Substitute != 0 && s.Side != side })
	if i < 0 {
		return apperr.Conflict("no_substitute_to_accept")
	}
	return m.replace(&m.Seats[i], community.Who{ID: m.Seats[i].Substitute})
}

func (m *loaded) replace(seat *Seat, who community.Who) error {
	in, err := m.Board.Access.Find(m.tx, who)
	if err != nil {
		return err
	}
	if in.Status != community.Active {
		return apperr.Invalid("member_cannot_answer").With("Name", in.Name)
	}
	if err := m.requireOutsider(in.ID); err != nil {
		return err
	}
	skill, err := skillOf(m.tx, m.Board, in.ID)
	if err != nil {
		return err
	}
	*seat = Seat{in.Person, SeatDetails{Party: seat.Party, Side: seat.Side, Captain: seat.Captain, Skill: skill}}
	if err := leaveQueues(m.tx, m.Board.Access, in.ID); err != nil {
		return err
	}
	return m.log("match_substituted", in.ID)
}

// Substitute is a moderator's way to give one member's seat to another.
func (s *Service) Substitute(ctx context.Context, by actor.Actor, ref MatchRef, out, in community.Who) (MatchView, error) {
	return s.onMatch(ctx, by, ref, community.Moderate, func(m *loaded) error {
		leaving, err := m.Board.Access.Find(m.tx, out)
		if err := cmp.Or(m.require(m.Status == Playing), apperr.At("out", err)); err != nil {
			return err
		}
		if m.SeatOf(leaving.ID) == nil {
			return apperr.Conflict("member_not_in_match").With("Name", leaving.Name).At("out")
		}
		return apperr.At("in", m.replace(m.SeatOf(leaving.ID), in))
	})
}

// TakesRematch reports whether its players can still ask for one.
func (m Match) TakesRematch(now time.Time) bool {
	return m.Status == Reported && m.Rematch == 0 && m.Night == 0 && now.Sub(m.EndedAt) < RematchTime
}

// AskRematch says that the actor would play again with the same sides. That begins once all have said so.
func (s *Service) AskRematch(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if m.Rematch != 0 {
			return nil
		}
		if err := cmp.Or(m.require(m.TakesRematch(m.tx.Now())), m.Board.RequireOpen()); err != nil {
			return err
		}
		if own.WantsRematch = true; !m.all(func(s Seat) bool { return s.WantsRematch }) {
			return nil
		}
		again := newMatch(m.tx, m.Board, Details{Name: m.Name, Settings: m.Settings, Unsupervised: m.Unsupervised, LastMap: m.Map,
			Channel: m.Channel})
		again.Queue = m.Queue
		for _, seat := range m.Seats {
			if _, err := findPlayer(m.tx, m.Board.Access, community.Who{ID: seat.Player.ID}); err != nil {
				return err
			}
			again.Seats = append(again.Seats, Seat{seat.Player, SeatDetails{Party: seat.Party, Side: seat.Side, Captain: seat.Captain}})
		}
		if err := requireFree(m.tx, m.Board.Access, again.players()...); err != nil {
			return err
		}
		err := again.begin()
		m.Rematch = again.ID
		return err
	})
}
