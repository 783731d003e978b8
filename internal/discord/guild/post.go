package guild

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/period"
)

// A PostKind is what a post shows.
type PostKind string

// The kinds whose subject is what they are called.
const (
	BoardPost      PostKind = "board"
	AuctionPost    PostKind = "auction"
	TournamentPost PostKind = "tournament"
	FixturePost    PostKind = "fixture"
	QueuePost      PostKind = "queue"
	MatchPost      PostKind = "match"
	BattlePost     PostKind = "battle"
	// DailyPost shows the daily run. Its subject is its community.
	DailyPost PostKind = "daily"
)

// The kinds whose subject is a result.
const (
	ReportPost PostKind = "report"   // where it was made
	ReviewPost PostKind = "review"   // the same, for moderators
	Dispute    PostKind = "dispute"  // the same again, since an edit pings nobody
	Appeal     PostKind = "appeal"   // the same, once it is settled
	Reminder   PostKind = "reminder" // that it will expire

	removed PostKind = "removed"
)

// PostJob brings one post up to date.
const PostJob jobs.Kind = "post.deliver"

// EditDelay is how long a change waits for others to share its edit. It leaves a
// redraw within two seconds, and a post under Discord's pace of one edit a second.
const EditDelay = 1200 * time.Millisecond

// A Post is one message, sent or yet to be.
type Post struct {
	ID        int64
	Community id.Community
	Kind      PostKind
	Subject   int64
	Channel   string
	// Picture shows a board as one, and not as text.
	Picture bool
	// Period is the one that a board keeps to. If empty, it is the one that the board opens on.
	Period period.Period
	Shown
	// Reposts counts the times that the message was found deleted.
	Reposts int
	// Unsure means that Message may be wrong: deleted, or sent with the answer lost.
	Unsure bool
	// Paused means that the channel is gone or closed to the bot.
	Paused bool
}

// Shown is a message, and a digest of what it shows.
type Shown struct{ Message, Digest string }

const columns = `id, community_id, kind, subject, channel, picture, period, message, digest, reposts, unsure, paused`

func (p *Post) fields() []any {
	return []any{
		&p.ID, &p.Community, &p.Kind, &p.Subject, &p.Channel, &p.Picture, &p.Period,
		&p.Message, &p.Digest, &p.Reposts, &p.Unsure, &p.Paused,
	}
}

// AddPost has a post sent at a time, or brought up to date if it is there already.
// With no channel there is none.
func AddPost(tx *db.Tx, p Post, at time.Time) error {
	if p.Channel == "" {
		return nil
	}
	err := tx.Row(`
		INSERT INTO posts (community_id, kind, subject, channel, picture, period) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (subject, kind, channel) DO UPDATE SET picture = $5, period = $6, paused = FALSE, unsure = posts.unsure
		OR posts.message <> '' RETURNING id`,
		p.Community, p.Kind, p.Subject, p.Channel, p.Picture, p.Period).Scan(&p.ID)
	if err != nil {
		return err
	}
	return jobs.Queue(tx, PostJob, p.ID, at)
}

// PostsOf gives the posts of some kinds that show a subject.
func PostsOf[ID ~int64](tx *db.Tx, subject ID, kinds ...PostKind) ([]Post, error) {
	posts, err := db.All(tx, (*Post).fields, `SELECT `+columns+` FROM posts WHERE subject = $1 ORDER BY kind, channel`, subject)
	return slices.DeleteFunc(posts, func(p Post) bool { return !slices.Contains(kinds, p.Kind) }), err
}

// RefreshPosts has the posts of a subject drawn again, shortly.
func RefreshPosts[ID ~int64](tx *db.Tx, subject ID, kinds ...PostKind) error {
	posts, err := PostsOf(tx, subject, kinds...)
	if err != nil {
		return err
	}
	for _, p := range posts {
		if !p.Paused {
			if err := jobs.QueueDebounced(tx, PostJob, p.ID, EditDelay); err != nil {
				return err
			}
		}
	}
	return nil
}

// BoardAndPausedPosts gives a community's posted boards, and its other posts that are paused.
func BoardAndPausedPosts(tx *db.Tx, c id.Community) ([]Post, error) {
	return db.All(tx, (*Post).fields,
		`SELECT `+columns+` FROM posts WHERE community_id = $1 AND (kind = 'board' OR paused) ORDER BY id`, c)
}

// RemovePost has a post's message deleted. Its subject becomes its own id, which frees its place.
func RemovePost(tx *db.Tx, p Post) error {
	if err := tx.Exec(`UPDATE posts SET kind = $2, subject = id, paused = FALSE WHERE id = $1`, p.ID, removed); err != nil {
		return err
	}
	return jobs.Queue(tx, PostJob, p.ID, tx.Now())
}

// RemovePosts is RemovePost for all of one kind that show a subject.
func RemovePosts[ID ~int64](tx *db.Tx, subject ID, kind PostKind) error {
	posts, err := PostsOf(tx, subject, kind)
	for _, p := range posts {
		if err := RemovePost(tx, p); err != nil {
			return err
		}
	}
	return err
}

// ReplacePost has a post sent now, in place of the others of its kind and subject. With no channel it only removes those.
func ReplacePost(tx *db.Tx, p Post) error {
	if err := RemovePosts(tx, p.Subject, p.Kind); err != nil {
		return err
	}
	return AddPost(tx, p, tx.Now())
}

// Posts holds the operations on posts.
type Posts struct{ db *db.DB }

// NewPosts makes the service.
func NewPosts(d *db.DB) *Posts { return &Posts{db: d} }

// Track records that the bot's answer to an interaction shows a subject, which
// spares sending or editing a message. It is for the bot alone to call.
func (s *Posts) Track(ctx context.Context, kind PostKind, subject int64, channel string, shown Shown) error {
	return db.Do(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) error {
		adopted, err := db.Column[int64](tx, `
			UPDATE posts SET message = $4, digest = $5
			WHERE subject = $1 AND kind = $2 AND channel = $3 AND message IN ('', $4) RETURNING id`,
			subject, kind, channel, shown.Message, shown.Digest)
		if err != nil {
			return err
		}
		for _, post := range adopted {
			// the subject may have changed meanwhile
			if err := jobs.QueueDebounced(tx, PostJob, post, EditDelay); err != nil {
				return err
			}
		}
		return nil
	})
}
