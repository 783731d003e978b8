package matchmaking

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// An Entry says how someone joins a queue. Its zero value is alone.
type Entry struct {
	// Friends makes the actor the leader of a party, which waits until they have all joined it.
	Friends []community.Who
	// Leader names someone who has invited the actor, whose party they join.
	Leader community.Who
	// Channel is where they join in Discord, if the bot can post there.
	Channel string
}

// Join gives the actor a place in a queue. Joining again keeps their turn, and renews the place for MaxWait.
func (s *Service) Join(ctx context.Context, by actor.Actor, ref QueueRef, e Entry) (QueueView, error) {
	known, err := s.lookUpEntrant(ctx, by, ref)
	if err != nil {
		return QueueView{}, err
	}
	return s.onQueue(ctx, by, ref, community.Play, func(l *line) error {
		if err := cmp.Or(requirePlayer(l.Board.Access), l.Board.RequireOpen()); err != nil {
			return err
		}
		if err := l.admit(by.Player, known); err != nil {
			return err
		}
		if err := requireFree(l.tx, l.Board.Access, by.Player); err != nil {
			return err
		}
		p := place{player: by.Player, since: l.tx.Now(), leader: by.Player}
		if had := l.placeOf(by.Player); had != nil {
			p = *had
		} else if len(l.places) >= MaxWaiting {
			return apperr.Conflict("queue_full").Int("Limit", MaxWaiting)
		}
		p.until, p.channel = l.tx.Now().Add(MaxWait), cmp.Or(e.Channel, p.channel)
		if err := l.setParty(&p, e); err != nil {
			return err
		}
		return l.put(p)
	})
}

func (l *line) setParty(p *place, e Entry) error {
	a := l.Board.Access
	switch {
	case e.Leader != community.Who{}:
		m, err := a.Find(l.tx, e.Leader)
		if err != nil {
			return apperr.At("leader", err)
		}
		if leader := l.placeOf(m.ID); leader == nil || !slices.Contains(leader.invited, p.player) {
			return apperr.Conflict("party_unknown").With("Name", m.Name).At("leader")
		}
		p.leader, p.invited = m.ID, nil
	case len(e.Friends) >= l.SideSize:
		return apperr.Invalid("party_too_large").Int("Limit", l.SideSize).At("friends")
	case len(e.Friends) > 0:
		p.leader, p.invited = p.player, nil
		for _, who := range e.Friends {
			m, err := findPlayer(l.tx, a, who)
			if err != nil {
				return apperr.At("friends", err)
			}
			if m.ID != p.player && !slices.Contains(p.invited, m.ID) {
				p.invited = append(p.invited, m.ID)
			}
		}
	default: // A leader goes without those who have not come.
		p.invited = slices.DeleteFunc(slices.Clone(p.invited), func(friend id.Player) bool {
			return l.placeOf(friend) == nil || l.placeOf(friend).leader != p.player
		})
	}
	return nil
}

// findPlayer finds a member who can answer for themselves.
func findPlayer(tx *db.Tx, a community.Access, who community.Who) (community.Member, error) {
	m, err := a.Find(tx, who)
	if err == nil && (m.Guest || m.Regular || m.Status != community.Active) {
		err = apperr.Invalid("member_cannot_answer").With("Name", m.Name)
	}
	return m, err
}

// Leave takes the actor out of a queue.
func (s *Service) Leave(ctx context.Context, by actor.Actor, ref QueueRef) (QueueView, error) {
	return s.onQueue(ctx, by, ref, community.Play, func(l *line) error {
		if err := requirePlayer(l.Board.Access); err != nil {
			return err
		}
		return l.remove(by.Player)
	})
}

// credentials are what a queue may ask of a player that is looked up before the write, since Discord may be slow.
type credentials struct {
	roles []string
	tier  string
}

func (s *Service) lookUpEntrant(ctx context.Context, by actor.Actor, ref QueueRef) (known credentials, err error) {
	var user string
	q, err := db.Read(ctx, s.db, func(tx *db.Tx) (q Queue, err error) {
		a, err := community.Authorize(tx, by, ref.Community, community.Play)
		if err := cmp.Or(err, requirePlayer(a)); err != nil {
			return q, err
		}
		if q, err = queueBySlug(tx, a, ref.Queue); err != nil || q.Role == "" {
			return q, err
		}
		users, err := player.DiscordIDs(tx, []id.Player{by.Player})
		user = users[by.Player]
		return q, err
	})
	if err != nil {
		return known, err
	}
	if user != "" {
		m, err := s.servers.Member(ctx, q.Board.Access.DiscordServer, user)
		if known.roles = m.Roles; err != nil {
			return known, err
		}
	}
	if len(q.Tiers) == 0 {
		return known, nil
	}
	own, err := s.boards.Standings(ctx, by, q.Board.Ref(), board.Query{Players: []community.Who{{ID: by.Player}}})
	if len(own.Rows) > 0 && own.Rows[0].Position > 0 {
		known.tier = q.Board.TierOf(own.Rows[0]).Label
	}
	return known, err
}

// admit refuses a player whom the queue is not for, or who is paused.
func (l *line) admit(who id.Player, known credentials) error {
	if l.Role != "" && !slices.Contains(known.roles, l.Role) {
		return apperr.Forbidden("queue_needs_role").With("Name", l.Name)
	}
	if len(l.Tiers) > 0 && !slices.ContainsFunc(l.Tiers, func(label string) bool { return text.Key(label) == text.Key(known.tier) }) {
		return apperr.Forbidden("queue_needs_tier").With("Name", l.Name).With("Tiers", strings.Join(l.Tiers, ", "))
	}
	if l.MinRating != nil || l.MaxRating != nil {
		skill, err := skillOf(l.tx, l.Board, who)
		if err != nil {
			return err
		}
		scale := math.Pow10(l.Board.Settings.Rating.Decimals())
		if shown := math.Round(skill.Rating*scale) / scale; shown < *cmp.Or(l.MinRating, &shown) || shown > *cmp.Or(l.MaxRating, &shown) {
			return apperr.Forbidden("queue_needs_rating").With("Name", l.Name).With("Range", l.RatingRange()).With("Rating", fmt.Sprint(shown))
		}
	}
	return requireUnpaused(l.tx, l.Board.Community, who)
}

// RatingRange writes the ratings that may join, or is empty for any.
func (s Settings) RatingRange() string {
	switch {
	case s.MinRating != nil && s.MaxRating != nil:
		return fmt.Sprint(*s.MinRating, "–", *s.MaxRating)
	case s.MinRating != nil:
		return fmt.Sprint("≥ ", *s.MinRating)
	case s.MaxRating != nil:
		return fmt.Sprint("≤ ", *s.MaxRating)
	default:
		return ""
	}
}
