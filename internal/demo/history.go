package demo

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

const (
	day = 24 * time.Hour
	// weeks is how long ago the clubs were founded.
	weeks = 13
	// seasonWeeks is how long the first board's second season has run.
	seasonWeeks = 8
)

// An event is something that happened some time ago.
type event struct {
	ago time.Duration
	run func() error
}

// playHistory plans everything that has happened until now, and does it in order.
func (s *Site) playHistory(ctx context.Context, now time.Time) error {
	events := slices.Concat(s.planRewbs(ctx), s.planTables(ctx), s.planPlay(ctx))
	for _, c := range s.clubs {
		events = slices.Concat(events, s.plan(ctx, c), s.planUnusualResults(ctx, c), s.planGallery(ctx, c), s.planEconomy(ctx, c))
	}
	first := s.clubs[0]
	events = slices.Concat(events, s.planTournaments(ctx, first), s.planMatches(ctx, first))
	events = append(events, event{weeks*7*day + time.Hour, func() error { return s.importOldGames(ctx, first) }})
	events = append(events, event{seasonWeeks * 7 * day, func() error {
		_, err := s.Boards.EndSeason(ctx, first.owner(), first.ref(first.games[0].slug), time.Time{})
		return err
	}})
	events = append(events, event{7 * day, func() error { return s.deriveAllRounders(ctx, first) }})
	events = append(events, event{5 * day, func() error { return s.deductPoints(ctx, s.clubs[1]) }})
	events = append(events, event{day, func() error { return s.readInboxes(ctx) }})
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(b.ago, a.ago) })
	for _, e := range events {
		s.setClock(now.Add(-e.ago))
		if err := e.run(); err != nil {
			return err
		}
	}
	return nil
}

// readInboxes keeps a visitor from finding three months of notices unread.
func (s *Site) readInboxes(ctx context.Context) error {
	for _, c := range s.clubs {
		for _, p := range c.people[:len(c.nicknames)] {
			if err := s.Inbox.MarkSeen(ctx, p.actor, math.MaxInt64); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Site) plan(ctx context.Context, c *club) []event {
	const span = weeks * 7 * day
	events := []event{{span + day, func() error { return s.createClub(ctx, c) }}}
	for _, g := range c.games {
		for range int(g.weekly * weeks) {
			events = append(events, event{time.Duration(s.random.Int64N(int64(span))), func() error {
				_, err := s.play(ctx, c, g)
				return err
			}})
		}
	}
	return events
}

func (s *Site) createClub(ctx context.Context, c *club) error {
	if _, err := s.Communities.Create(ctx, actor.CommandLine(), c.slug, c.settings); err != nil {
		return err
	}
	if err := s.addMembers(ctx, c); err != nil {
		return err
	}
	for i, role := range []community.Role{community.Owner, community.Moderator} {
		if _, err := s.Communities.SetRole(ctx, actor.CommandLine(), c.slug, c.people[i].actor.Player, role); err != nil {
			return err
		}
	}
	for _, g := range c.games {
		if _, err := s.Boards.Create(ctx, c.owner(), c.ref(g.slug), g.kind, g.details); err != nil {
			return err
		}
	}
	_, err := s.Boards.Create(ctx, c.owner(), c.ref(c.gallery.slug), standing.Image, c.gallery.details)
	return err
}

func (s *Site) deriveAllRounders(ctx context.Context, c *club) error {
	details := board.Details{Name: "All-rounders", Description: "One rating from chess, property night and the board games together."}
	from := board.Derivation{Boards: []string{"chess", "property", "games"}}
	_, err := s.Boards.Derive(ctx, c.owner(), c.ref("all-rounders"), standing.Elo, details, from)
	return err
}

func (s *Site) deductPoints(ctx context.Context, c *club) error {
	who := community.Who{Name: c.ordinary()[0].name}
	_, err := s.Boards.Deduct(ctx, c.moderator(), c.ref("botao"), who, 3*score.One, "Lixou o goleiro", time.Time{})
	return err
}

// addMembers brings in a club's members, guests and regular.
func (s *Site) addMembers(ctx context.Context, c *club) error {
	for _, nickname := range c.nicknames {
		m, err := s.addPlayer(ctx, c, player.Draft{Nickname: nickname})
		if err != nil {
			return err
		}
		c.people = append(c.people, person{nickname, actor.Actor{Player: m.ID}, s.random.NormFloat64() * 0.7})
	}
	for _, name := range c.guests {
		if _, err := s.Communities.Add(ctx, actor.CommandLine(), c.slug, community.Who{Name: name}); err != nil {
			return err
		}
		c.people = append(c.people, person{name: name, skill: s.random.NormFloat64() * 0.7})
	}
	if c.regular == "" {
		return nil
	}
	_, err := s.addPlayer(ctx, c, player.Draft{Nickname: c.regular, Regular: true})
	return err
}

func (s *Site) addPlayer(ctx context.Context, c *club, draft player.Draft) (community.Member, error) {
	if err := s.register(ctx, draft); err != nil {
		return community.Member{}, err
	}
	return s.Communities.Add(ctx, actor.CommandLine(), c.slug, community.Who{Nickname: draft.Nickname})
}

func (s *Site) register(ctx context.Context, draft player.Draft) error {
	if draft.Nickname != Admin && draft.Nickname != Player {
		_, err := s.Players.Create(ctx, actor.CommandLine(), draft)
		return err
	}
	login := auth.AccountDraft{
		Nickname: draft.Nickname, Email: draft.Nickname + "@example.com", Password: s.Password, InvitedBy: Admin,
	}
	if _, err := s.Accounts.SignUp(ctx, login, auth.Client{Device: "Demo"}); err != nil || draft.Nickname != Admin {
		return err
	}
	return s.Accounts.Appoint(ctx, actor.CommandLine(), Admin)
}

func (s *Site) tableOf(c *club, people []person) table {
	people = slices.Clone(people)
	s.random.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	return table{s.random, people, c.regular}
}

// play settles one result. Most are entered by the moderator, and some of those
// between two members go the long way: one reports, and the other approves.
func (s *Site) play(ctx context.Context, c *club, g game) (result.Receipt, error) {
	if g.slug != c.games[0].slug || s.random.IntN(4) > 0 {
		return s.Results.Report(ctx, c.moderator(), c.ref(g.slug), g.deal(s.tableOf(c, c.people)))
	}
	pending, opponent, err := s.claim(ctx, c)
	if err != nil {
		return pending, err
	}
	return s.Results.Approve(ctx, opponent, result.Decision{Result: pending.ID})
}

// claim has a member report a game on the club's first board.
func (s *Site) claim(ctx context.Context, c *club) (pending result.Receipt, opponent actor.Actor, err error) {
	t, g := s.tableOf(c, c.ordinary()), c.games[0]
	pending, err = s.Results.Report(ctx, t.people[0].actor, c.ref(g.slug), g.deal(t))
	return pending, t.people[1].actor, err
}
