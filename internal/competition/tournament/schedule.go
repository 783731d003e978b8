package tournament

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
)

// Job does what a tournament's operations leave for later: a large draw, telling players of their fixtures, and deadlines.
const Job jobs.Kind = "tournament.advance"

// Schedule sets when and where a fixture is played.
func (s *Service) Schedule(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, to fixture.Schedule) (View, error) {
	return s.changeFixture(ctx, by, ref, which, community.Moderate, func(t *loaded, f *fixture.Fixture) (err error) {
		if to.Venue, err = text.OptionalLine("venue", to.Venue, fixture.MaxVenue); err != nil {
			return err
		}
		moved := !to.Deadline.Equal(f.Deadline)
		if !to.Deadline.IsZero() && (to.Deadline.Before(to.StartsAt) || moved && !to.Deadline.After(t.tx.Now())) {
			return apperr.Invalid("deadline_too_early").At("deadline")
		}
		f.Overdue, f.Announced = f.Overdue && !moved, f.Announced && to.StartsAt.Equal(f.StartsAt)
		f.Schedule = to
		return t.log("tournament_scheduled")
	})
}

// Arrive says that the actor's side is ready to play a fixture. At its deadline, a side that alone has said so wins by forfeit.
func (s *Service) Arrive(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture) (View, error) {
	return s.changeFixture(ctx, by, ref, which, community.Play, func(t *loaded, f *fixture.Fixture) error {
		if err := by.RequirePlayerIn(t.Board.Community, actor.Results); err != nil {
			return err
		}
		side := slices.IndexFunc(t.sidesOf(f.Sides), func(e Entrant) bool { return e.Has(by.Player) })
		switch {
		case f.Status != bracket.Ready:
			return apperr.Conflict("fixture_not_ready")
		case side < 0:
			return errNotEntered
		}
		f.Present |= 1 << side
		return nil
	})
}

func (s *Service) changeFixture(ctx context.Context, by actor.Actor, ref Ref, which id.Fixture, right community.Right,
	work func(*loaded, *fixture.Fixture) error) (View, error) {
	return s.change(ctx, by, ref, right, func(t *loaded) error {
		f, err := t.fixture(which)
		if err := cmp.Or(t.require(t.Status == Running), err); err != nil {
			return err
		}
		if err := work(t, f); err != nil {
			return err
		}
		if err := t.refreshPost(f); err != nil {
			return err
		}
		if err := jobs.Queue(t.tx, Job, int64(t.ID), t.tx.Now()); err != nil {
			return err
		}
		return fixture.Store(t.tx, f)
	})
}

// Advance handles Job.
func (s *Service) Advance(ctx context.Context, key int64) error {
	which := id.Tournament(key)
	var draws bool
	// Most often there is nothing to do, which a read can tell.
	due, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) {
		t, err := openByID(tx, actor.Timer(), which)
		if err != nil || t.Status != Running {
			return false, err
		}
		draws = t.drawsByItself(t.rules().State())
		return len(t.toAnnounce()) > 0 || t.nextDeadline() != nil, nil
	})
	if err == nil && draws {
		err = drawApart(ctx, s.db, which, false)
	}
	if err != nil || !due {
		return db.Missing(err, nil) // its community has been deleted
	}
	return db.DoChunk(ctx, s.db, func(tx *db.Tx) error {
		t, err := lockForJob(tx, which)
		if err != nil || t.Status != Running {
			return err
		}
		return s.advance(t)
	})
}

// announcedAtOnce keeps the write short.
const announcedAtOnce = 64

func (s *Service) advance(t *loaded) error {
	now, ready := t.tx.Now(), t.toAnnounce()
	for _, f := range ready[:min(len(ready), announcedAtOnce)] {
		if err := t.announce(f); err != nil {
			return err
		}
	}
	next := t.nextDeadline()
	switch {
	case next != nil && !next.Deadline.After(now):
		if err := s.passDeadline(t, next); err != nil {
			return err
		}
	case len(ready) > announcedAtOnce:
	case next != nil:
		now = next.Deadline
	default:
		return nil
	}
	return jobs.Queue(t.tx, Job, int64(t.ID), now)
}

// toAnnounce gives the ready fixtures that come next for all of their sides, who have not been told yet.
func (t *loaded) toAnnounce() (due []*fixture.Fixture) {
	var ready []*fixture.Fixture
	for i, f := range t.fixtures {
		if f.Status == bracket.Ready && !t.Automatic {
			ready = append(ready, &t.fixtures[i])
		}
	}
	slices.SortFunc(ready, func(a, b *fixture.Fixture) int { return a.Compare(b.Slot) })
	busy := map[bracket.Entrant]bool{}
	for _, f := range ready {
		if claim(f.Sides, busy) && !f.Announced {
			due = append(due, f)
		}
	}
	return due
}

func (t *loaded) announce(f *fixture.Fixture) error {
	f.Announced = true
	if err := fixture.Store(t.tx, f); err != nil {
		return err
	}
	if err := t.tell(t.notice(notification.FixtureReady), t.sidesOf(f.Sides)...); err != nil {
		return err
	}
	if err := t.sendReady(*f); err != nil || t.Board.Access.DiscordServer == "" {
		return err
	}
	channel, err := t.channel()
	if err != nil {
		return err
	}
	return guild.AddPost(t.tx, guild.Post{Community: t.Board.Community, Kind: guild.FixturePost, Subject: int64(f.ID), Channel: channel},
		t.tx.Now())
}

func (t *loaded) refreshPost(f *fixture.Fixture) error {
	if !f.Announced || t.Board.Access.DiscordServer == "" {
		return nil
	}
	return guild.RefreshPosts(t.tx, f.ID, guild.FixturePost)
}

// removePost is for a fixture whose sides have changed. The new ones need a new message, since an edit pings nobody.
func (t *loaded) removePost(f fixture.Fixture) error {
	if !f.Announced || t.Board.Access.DiscordServer == "" {
		return nil
	}
	return guild.RemovePosts(t.tx, f.ID, guild.FixturePost)
}

// nextDeadline finds the ready fixture whose deadline comes first, or gives nil.
func (t *loaded) nextDeadline() (next *fixture.Fixture) {
	for i, f := range t.fixtures {
		if f.Status == bracket.Ready && !f.Overdue && !f.Deadline.IsZero() && (next == nil || f.Deadline.Before(next.Deadline)) {
			next = &t.fixtures[i]
		}
	}
	return next
}

// passDeadline gives a fixture to the one side that came. Where that is not clear, it tells the players and the moderators.
func (s *Service) passDeadline(t *loaded, f *fixture.Fixture) error {
	f.Overdue = true
	if err := fixture.Store(t.tx, f); err != nil {
		return err
	}
	if len(f.Sides) == 2 && f.IsPresent(0) != f.IsPresent(1) && len(f.Games) == 0 {
		forfeit := Report{Forfeited: []bool{f.IsPresent(1), f.IsPresent(0)}, Later: fixture.Keep}
		// A board may take no forfeits, or ask for tags that only a person can give.
		draft, _, err := t.draft(f, forfeit)
		if err == nil {
			_, err = result.NewPast(t.Board.Board, draft, t.tx.Now(), func(who community.Who) (community.Member, error) {
				return t.Board.Access.FindOrAdd(t.tx, who)
			})
		}
		if refusal, err := apperr.Split(err); err != nil {
			return err
		} else if refusal == nil {
			_, err := s.report(t, f, forfeit)
			return err
		}
	}
	if err := community.NotifyModerators(t.tx, t.notice(notification.FixtureOverdue), 0); err != nil {
		return err
	}
	return t.tell(t.notice(notification.FixtureOverdue), t.sidesOf(f.Sides)...)
}
