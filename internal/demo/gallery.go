package demo

import (
	"context"
	"math"
	"time"

	"github.com/placar/placar/internal/competition/result"
)

func (s *Site) planGallery(ctx context.Context, c *club) (events []event) {
	for i, shot := range c.gallery.photos {
		events = append(events, event{time.Duration(4+6*i) * day, func() error { return s.postPicture(ctx, c, shot) }})
	}
	return events
}

// postPicture has a member send a picture, the moderator approve it, and others vote.
func (s *Site) postPicture(ctx context.Context, c *club, shot photo) (err error) {
	t := s.tableOf(c, c.ordinary())
	draft := seated(t.seat(0))
	draft.Note = shot.title
	if draft.Picture, err = shot.view.paint(s.random); err != nil {
		return err
	}
	sent, err := s.Results.Report(ctx, t.people[0].actor, c.ref(c.gallery.slug), draft)
	if err != nil {
		return err
	}
	if _, err := s.Results.Approve(ctx, c.moderator(), result.Decision{Result: sent.ID}); err != nil {
		return err
	}
	merit := 6 + 3.5*t.Float64()
	for _, voter := range t.people[1+t.IntN(3):] {
		stars := min(max(int(math.Round(merit+t.NormFloat64())), 1), result.MaxStars)
		if _, err := s.Results.Vote(ctx, voter.actor, sent.ID, stars); err != nil {
			return err
		}
	}
	return nil
}
