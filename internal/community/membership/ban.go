package membership

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// MaxBanYears is how far ahead a ban's end can be.
const MaxBanYears = 10

// UnbanJob lifts the bans of a community as they end.
const UnbanJob jobs.Kind = "membership.unban"

// BanOptions say what a ban does besides keeping someone out.
type BanOptions struct {
	// Until is when the ban is lifted by itself. With the zero time it lasts.
	Until         time.Time
	CancelResults bool
}

// A Ban is what banning a member did.
type Ban struct {
	Member community.Member
	// Cancelled counts the results that were cancelled or rejected.
	Cancelled int
}

// Ban keeps a member out and off the boards, and may cancel all their results. Banning them again sets a new end.
func (s *Service) Ban(ctx context.Context, by actor.Actor, slug string, who id.Player, options BanOptions) (Ban, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (ban Ban, err error) {
		a, m, err := community.AuthorizeManaging(tx, by, slug, who)
		if err != nil {
			return ban, err
		}
		if m.ID == by.Player {
			return ban, apperr.Invalid("ban_self")
		}
		if m.BannedUntil, err = checkEnd(m, options.Until, tx.Now()); err != nil {
			return ban, err
		}
		logged := community.Event{Action: "member_banned"}
		if !m.BannedUntil.IsZero() {
			logged = community.Event{Action: "member_banned_until", Detail: m.BannedUntil.In(a.Zone()).Format("2006-01-02 15:04")}
		}
		boards, err := setStatus(tx, a, &m, community.Banned, logged)
		if err != nil {
			return ban, err
		}
		if err := queueUnban(tx, a.ID); err != nil {
			return ban, err
		}
		if ban.Member = m; options.CancelResults {
			ban.Cancelled, err = tournament.CancelResultsOf(tx, a, boards, m.ID)
		}
		return ban, err
	})
}

// checkEnd gives a ban's end as it is stored.
func checkEnd(m community.Member, until, now time.Time) (time.Time, error) {
	switch {
	case until.IsZero():
		return time.Time{}, nil
	case m.Status == community.Erased:
		return until, errStatus(m)
	case !until.After(now):
		return until, apperr.Invalid("ban_end_past").At("until")
	case until.After(now.AddDate(MaxBanYears, 0, 0)):
		return until, apperr.Invalid("ban_end_late").Int("Years", MaxBanYears).At("until")
	default:
		return until.UTC().Truncate(time.Millisecond), nil
	}
}

// Unban makes a banned member an active one. Cancelled results stay cancelled.
func (s *Service) Unban(ctx context.Context, by actor.Actor, slug string, who id.Player) (community.Member, error) {
	return s.changeMember(ctx, by, slug, who, community.Banned, community.Active, "member_unbanned")
}

// LiftEndedBan handles UnbanJob, one member at a time.
func (s *Service) LiftEndedBan(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.AuthorizeByID(tx, actor.Timer(), id.Community(key), community.ManageMembers)
		if err != nil {
			return db.Missing(err, nil) // the community has been deleted
		}
		if err := community.Lock(tx, a.ID); err != nil {
			return err
		}
		m, found, err := community.NextBanToEnd(tx, a.ID)
		if err != nil || !found {
			return err
		}
		if !m.BannedUntil.After(tx.Now()) {
			if _, err := setStatus(tx, a, &m, community.Active, community.Event{Action: "member_unbanned"}); err != nil {
				return err
			}
		}
		return queueUnban(tx, a.ID)
	})
}

func queueUnban(tx *db.Tx, c id.Community) error {
	m, found, err := community.NextBanToEnd(tx, c)
	if err != nil || !found {
		return err
	}
	return jobs.Queue(tx, UnbanJob, int64(c), m.BannedUntil)
}
