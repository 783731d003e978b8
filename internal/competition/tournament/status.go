package tournament

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
)

// SetStatus moves a tournament on: it opens sign-up or check-in, starts it, or cancels it. Doing so again changes nothing.
func (s *Service) SetStatus(ctx context.Context, by actor.Actor, ref Ref, to Status) (View, error) {
	return s.change(ctx, by, ref, community.Moderate, func(t *loaded) error {
		switch err := apperr.CheckChoice("status", to, Open, CheckIn, Running, Cancelled); {
		case err != nil, t.Status == to:
			return err
		case to == Cancelled:
			return t.cancel()
		case !t.Status.Upcoming():
			return t.require(false)
		case to == Running:
			return s.start(t)
		case to == CheckIn:
			if err := t.tell(t.notice(notification.CheckInOpened), t.entrants...); err != nil {
				return err
			}
		}
		return t.announceStatus(to)
	})
}

// announceStatus logs a new status, and posts the tournament in the server's home channel if it is in none yet.
func (t *loaded) announceStatus(to Status) error {
	t.Status = to
	if err := t.log("tournament_" + community.Action(to)); err != nil || t.Board.Access.DiscordServer == "" {
		return err
	}
	if channel, err := t.channel(); channel != "" || err != nil {
		return err
	}
	server, err := guild.Load(t.tx, t.Board.Community)
	if err != nil {
		return err
	}
	return t.post(server.HomeChannel)
}

// starters are those who would play if it started now, in the order of the list.
func (t *loaded) starters() []Entrant {
	here := slices.DeleteFunc(slices.Clone(t.entrants), func(e Entrant) bool { return t.Status == CheckIn && !e.CheckedIn })
	return here[:min(len(here), t.Places())]
}

// seeded gives the starters in order of seed.
func (s *Service) seeded(t *loaded) ([]Entrant, error) {
	starters, keys := t.starters(), map[id.Entrant]float64{}
	for _, e := range starters {
		if t.Seeding == ByLot {
			keys[e.ID] = rand.New(rand.NewPCG(uint64(t.lot), uint64(e.ID))).Float64() //nolint:gosec // the lot itself is secret
		}
		if t.Seeding != ByStandings {
			continue
		}
		for _, p := range e.Players {
			position, _, err := s.boards.Position(t.tx, t.Board, t.tx.Now(), p.ID)
			if err != nil {
				return nil, err
			}
			keys[e.ID] += float64(position) / float64(len(e.Players))
		}
	}
	slices.SortStableFunc(starters, func(a, b Entrant) int { return cmp.Compare(keys[a.ID], keys[b.ID]) })
	return starters, nil
}

// leftOut gives the entrants who are not among the starters.
func (t *loaded) leftOut(starters []Entrant) []Entrant {
	ids := idsOf(starters)
	return slices.DeleteFunc(slices.Clone(t.entrants), func(e Entrant) bool { return slices.Contains(ids, e.ID) })
}

// start drops the absent and the waiting list, fixes the seeds, and makes the fixtures.
func (s *Service) start(t *loaded) error {
	starters, err := s.seeded(t)
	if err != nil {
		return err
	}
	if err := cmp.Or(t.Board.RequireOpen(), bracket.Check(t.Stages, entriesOf(starters))); err != nil {
		return err
	}
	dropped := t.leftOut(starters)
	if err := t.tell(t.notice(notification.EntryDropped), dropped...); err != nil {
		return err
	}
	if err := t.deleteEntrants(dropped...); err != nil {
		return err
	}
	if err := t.reorder(starters); err != nil {
		return err
	}
	t.StageRecords = make([]bracket.StageRecord, len(t.Stages))
	if err := t.announceStatus(Running); err != nil {
		return err
	}
	return t.follow(bracket.Slot{}, "")
}

// cancel takes back any prizes. The results stay on the board.
func (t *loaded) cancel() error {
	t.Status = Cancelled
	if err := t.tell(t.notice(notification.TournamentCancelled), t.entrants...); err != nil {
		return err
	}
	if err := t.log("tournament_cancelled"); err != nil {
		return err
	}
	return t.followIfStarted()
}

// Post has the bot keep a tournament up to date in a channel where it can post, and announce its fixtures there.
func (s *Service) Post(ctx context.Context, by actor.Actor, ref Ref, channel string) (View, error) {
	return s.change(ctx, by, ref, community.Moderate, func(t *loaded) error { return t.post(channel) })
}

func (t *loaded) post(channel string) error {
	return guild.ReplacePost(t.tx,
		guild.Post{Community: t.Board.Community, Kind: guild.TournamentPost, Subject: int64(t.ID), Channel: channel})
}

// channel is empty for a tournament that is not posted.
func (t *loaded) channel() (string, error) {
	posts, err := guild.PostsOf(t.tx, t.ID, guild.TournamentPost)
	if len(posts) == 0 {
		return "", err
	}
	return posts[0].Channel, err
}

// News says that a tournament has got the status.
func (s Status) News() i18n.Message { return i18n.M("tournament.now." + string(s)) }
