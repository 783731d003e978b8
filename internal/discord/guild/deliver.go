package guild

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// A Sender writes messages for Discord and sends them. It is never called with a transaction open.
type Sender interface {
	// Show sends or edits a post's message, unless that shows what it should.
	// It gives no message for a post that has nothing to show.
	Show(ctx context.Context, in community.Community, p Post) (Shown, error)
	Delete(ctx context.Context, p Post) error
	Announce(ctx context.Context, in community.Community, b Batch) error
	DirectMessage(ctx context.Context, to player.Player, n notification.Notification) error
}

// Delivery holds the jobs that send posts and announcements. Only a server with a bot has one.
type Delivery struct {
	db     *db.DB
	sender Sender
}

// NewDelivery makes the service.
func NewDelivery(d *db.DB, sender Sender) *Delivery { return &Delivery{db: d, sender: sender} }

// ErrMessageGone is how a Sender says that a message has been deleted.
var ErrMessageGone = errors.New("the message is gone")

// Wait is how a Sender says that Discord's rate limit leaves no room for now.
func Wait(d time.Duration) error { return jobs.Later(d) }

// Deliver handles PostJob.
func (s *Delivery) Deliver(ctx context.Context, post int64) error {
	var a community.Access
	p, err := db.Read(ctx, s.db, func(tx *db.Tx) (Post, error) {
		p, err := db.One(tx, (*Post).fields, `SELECT `+columns+` FROM posts WHERE id = $1 AND NOT paused`, post)
		if err != nil {
			return p, err
		}
		a, err = community.AuthorizeByID(tx, actor.Timer(), p.Community, community.See)
		return p, err
	})
	if p.Kind == removed {
		return s.remove(ctx, p)
	}
	if err == nil && p.Message == "" && !p.Unsure {
		err = db.Do(ctx, s.db, func(tx *db.Tx) error { return tx.Exec(`UPDATE posts SET unsure = TRUE WHERE id = $1`, p.ID) })
	}
	if err != nil || a.Suspended {
		return db.Missing(err, nil)
	}
	shown, outcome := s.sender.Show(ctx, a.Community, p)
	if outcome == nil && shown == p.Shown && shown.Message != "" && !p.Unsure {
		return nil
	}
	return db.Do(context.WithoutCancel(ctx), s.db, func(tx *db.Tx) error {
		switch {
		case errors.Is(outcome, ErrMessageGone):
			if err := tx.Exec(`UPDATE posts SET message = '', digest = '', unsure = FALSE, reposts = reposts + 1 WHERE id = $1`,
				p.ID); err != nil {
				return err
			}
			return jobs.Queue(tx, PostJob, p.ID, tx.Now())
		case IsPermanent(outcome):
			return moveOrPause(tx, a, p)
		case outcome != nil:
			return outcome
		case shown.Message == "":
			return tx.Exec(`DELETE FROM posts WHERE id = $1 AND message = ''`, p.ID)
		default:
			return tx.Exec(`UPDATE posts SET message = $2, digest = $3, unsure = FALSE WHERE id = $1`,
				p.ID, shown.Message, shown.Digest)
		}
	})
}

// remove gives up on a message that Discord will not let it delete.
func (s *Delivery) remove(ctx context.Context, p Post) error {
	if p.Message != "" {
		if err := s.sender.Delete(ctx, p); err != nil && !IsPermanent(err) && !errors.Is(err, ErrMessageGone) {
			return err
		}
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM posts WHERE id = $1`, p.ID) })
}

// moveOrPause deals with a post that its channel refuses. A report and its reminder are wherever a member
// made them, such as in a thread that has since closed, so they move to the home channel.
func moveOrPause(tx *db.Tx, a community.Access, p Post) error {
	s, err := Load(tx, a.ID)
	if err != nil {
		return err
	}
	chosenByAdmins := p.Channel == s.HomeChannel || p.Channel == s.ReviewChannel
	if p.Kind != ReportPost && p.Kind != Reminder || chosenByAdmins || s.HomeChannel == "" {
		return pause(tx, a, p)
	}
	if err := tx.Exec(`DELETE FROM posts WHERE id = $1`, p.ID); err != nil {
		return err
	}
	p.Channel = s.HomeChannel
	return AddPost(tx, p, tx.Now())
}

// PausedPosts is the line that tells of a channel that refuses posts. Its detail is the channel.
const PausedPosts community.Action = "post_paused"

// pause stops a post from asking again, since Discord bans a bot for too many
// refusals. The admins hear once of each channel.
func pause(tx *db.Tx, a community.Access, p Post) error {
	standing, err := BoardAndPausedPosts(tx, a.ID)
	if err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE posts SET paused = TRUE WHERE id = $1`, p.ID); err != nil {
		return err
	}
	if slices.ContainsFunc(standing, func(other Post) bool { return other.Paused && other.Channel == p.Channel }) {
		return nil
	}
	return WarnStaff(tx, a, notification.PostPaused, community.Event{Action: PausedPosts, Detail: p.Channel})
}

// WarnStaff tells a community's staff of something that they must mend in Discord:
// in the log, in their inboxes, and in the review or the home channel.
func WarnStaff(tx *db.Tx, a community.Access, kind notification.Kind, e community.Event) error {
	s, err := Load(tx, a.ID)
	channels := slices.DeleteFunc([]string{s.ReviewChannel, s.HomeChannel}, func(c string) bool { return c == e.Detail })
	if err != nil {
		return err
	}
	if err := a.Log(tx, e); err != nil {
		return err
	}
	if err := community.NotifyModerators(tx, notification.Event{Kind: kind, Community: a.ID, Detail: e.Detail}, 0); err != nil {
		return err
	}
	return Announce(tx, a, cmp.Or(channels...), Line{Event: e})
}
