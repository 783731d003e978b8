package simulation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/pickup"
	. "github.com/placar/placar/test/apptest"
)

var queueSettings = []matchmaking.Settings{
	{Closest: true, Voice: true},
	{SideSize: 2, ReadyCheck: new(false), Voice: true, Maps: []string{"Dust", "Nuke", "Cache"}, MapChoice: matchmaking.MapByVote},
	{SideSize: 2, Teams: matchmaking.Captains, Captains: matchmaking.Volunteers, Maps: []string{"Dust", "Nuke"},
		MapChoice: matchmaking.MapByBans},
	{Sides: 3, ReadyCheck: new(false), Teams: matchmaking.Random},
}

func (g *games) makeQueues() {
	for i, settings := range queueSettings {
		n := matchmaking.NewQueue{Slug: fmt.Sprint("queue", i), Board: "pugs", Plan: matchmaking.Plan{Name: "Queue", Settings: settings}}
		Must(g.Matches.CreateQueue(g.ctx, g.Operator, lan, n))(g.t)
	}
}

func (g *games) anyQueue() matchmaking.QueueView {
	return pick(g.world, Must(g.Matches.Queues(g.ctx, g.Operator, lan))(g.t))
}

func (g *games) anyMember() actor.Actor { return g.Player(pick(g.world, g.members)) }

func (g *games) joinQueue() {
	q, who := g.anyQueue(), g.anyMember()
	var e matchmaking.Entry
	if party := where(q.Parties, func(p matchmaking.Party) bool { return len(p.Missing) > 0 }); len(party) > 0 && g.oneIn(2) {
		who, e.Leader.ID = actor.Actor{Player: party[0].Missing[0].ID}, party[0].Players[0].ID
	} else if g.oneIn(6) {
		e.Friends = []community.Who{{ID: g.anyMember().Player}}
	}
	try(g, func(ctx context.Context) (matchmaking.QueueView, error) { return g.Matches.Join(ctx, who, q.Ref(), e) })
}

func (g *games) leaveQueue() {
	q, who := g.anyQueue(), g.anyMember()
	try(g, func(ctx context.Context) (matchmaking.QueueView, error) { return g.Matches.Leave(ctx, who, q.Ref()) })
}

func (g *games) challenge() {
	who, c := g.anyMember(), matchmaking.Challenge{Board: "pugs", Opponent: community.Who{ID: g.anyMember().Player}}
	if g.oneIn(2) {
		c.At = g.Clock.Now().Add(10 * time.Minute)
	}
	try(g, func(ctx context.Context) (matchmaking.MatchView, error) { return g.Matches.Challenge(ctx, who, lan, c) })
}

func (g *games) allMatches() (all []matchmaking.MatchView) {
	for {
		page := Must(g.Matches.Matches(g.ctx, g.Operator, lan, matchmaking.Filter{Page: pagination.Request{Offset: len(all), Limit: 100}}))(g.t)
		if all = append(all, page.Items...); len(page.Items) < 100 {
			return all
		}
	}
}

func (g *games) underWay() []matchmaking.MatchView {
	return Must(g.Matches.Matches(g.ctx, g.Operator, lan, matchmaking.Filter{UnderWay: true}))(g.t).Items
}

// takeNextStep has a player do what their match waits for.
func (g *games) takeNextStep() {
	matches := where(g.underWay(), func(m matchmaking.MatchView) bool { return m.Status != matchmaking.Scheduled })
	if len(matches) == 0 {
		return
	}
	m := pick(g.world, matches)
	due := where(m.Seats, func(s matchmaking.Seat) bool {
		switch {
		case m.Turn() != 0:
			return s.Side == m.Turn() && s.Captain
		case m.Status == matchmaking.ReadyCheck || m.Status == matchmaking.Invited:
			return !s.Ready
		default:
			return s.Vote == nil
		}
	})
	if len(due) > 0 {
		g.counts["steps taken at "+string(m.Status)]++
		g.press(m, actor.Actor{Player: pick(g.world, due).Player.ID}, m.Status)
	}
}

// pressAnyButton is someone who may not be in the match, on a page that may be old.
func (g *games) pressAnyButton() {
	matches := Must(g.Matches.Matches(g.ctx, g.Operator, lan, matchmaking.Filter{Page: pagination.Request{Limit: 5}}))(g.t).Items
	if len(matches) == 0 {
		return
	}
	m, who := pick(g.world, matches), g.anyMember()
	if !g.oneIn(4) {
		who.Player = pick(g.world, m.Seats).Player.ID
	}
	g.press(m, who, pick(g.world, []matchmaking.Status{
		matchmaking.ReadyCheck, matchmaking.Picking, matchmaking.Mapping, matchmaking.Playing,
		matchmaking.Disputed, matchmaking.Reported, matchmaking.Cancelled, matchmaking.Scheduled,
	}))
}

// press uses a control that a match has at some step.
func (g *games) press(m matchmaking.MatchView, who actor.Actor, of matchmaking.Status) {
	ref, other, rare := m.Ref(), community.Who{ID: pick(g.world, m.Seats).Player.ID}, g.oneIn(8)
	outsider, report := community.Who{Name: pick(g.world, append(g.guestNames[:1:1], g.members...))}, matchmaking.Report{Winner: 1}
	if rare {
		report = pick(g.world, []matchmaking.Report{{Winner: 2}, {Draw: true}, {Outcome: pickup.Outcome{Cancel: true}}})
	}
	if m.Status == matchmaking.Picking && m.Turn() != 0 && !rare {
		other.ID = m.Pickable(m.Turn())[0].Player.ID
	}
	choice := pick(g.world, []string{"Dust", "Nuke"})
	try(g, func(ctx context.Context) (matchmaking.MatchView, error) {
		switch matches := g.Matches; {
		case of == matchmaking.ReadyCheck || of == matchmaking.Invited:
			return matches.Ready(ctx, who, ref)
		case of == matchmaking.Picking && m.WantsCaptains():
			return matches.Volunteer(ctx, who, ref)
		case of == matchmaking.Picking:
			return matches.Pick(ctx, who, ref, other)
		case of == matchmaking.Mapping:
			return matches.ChooseMap(ctx, who, ref, choice)
		case of == matchmaking.Playing:
			return matches.Vote(ctx, who, ref, report)
		case of == matchmaking.Disputed:
			return matches.Decide(ctx, g.Operator, ref, report)
		case of == matchmaking.Reported:
			return matches.AskRematch(ctx, who, ref)
		case of == matchmaking.Scheduled:
			return matches.Substitute(ctx, g.Operator, ref, other, outsider)
		case rare:
			return matches.Cancel(ctx, g.Operator, ref)
		default:
			return matches.Decline(ctx, who, ref)
		}
	})
}

// checkMatches requires that nobody is in two matches, or in one and a queue, and that every result is that of one match.
func (g *games) checkMatches() {
	busy, results := map[id.Player]id.Match{}, map[id.Result]id.Match{}
	for _, m := range g.allMatches() {
		for _, s := range m.Seats {
			if m.Status.Occupies() {
				agree(g.world, "another match of "+s.Player.Name, busy[s.Player.ID], 0)
				busy[s.Player.ID] = m.ID
			}
		}
		if m.Status == matchmaking.Reported {
			agree(g.world, "another match with its result", results[m.Result], 0)
			results[m.Result] = m.ID
		}
	}
	agree(g.world, "results of matches", g.Count(`
		SELECT COUNT(*) FROM results r JOIN boards b ON b.id = r.board_id WHERE b.slug = 'pugs' AND r.status = 'approved'`), len(results))
	for _, q := range Must(g.Matches.Queues(g.ctx, g.Operator, lan))(g.t) {
		for player := range busy {
			agree(g.world, "a player of a match waits", q.Has(player), false)
		}
	}
}

var errLostAnswer = errors.New("the simulation lost Discord's answer")

// voiceChannels is a Discord server that does what it is asked, and sometimes fails to say so.
type voiceChannels struct {
	*world
	ids map[string]string
}

func (v voiceChannels) VoiceChannels(context.Context, string) (map[string]string, error) {
	return maps.Clone(v.ids), nil
}

func (v voiceChannels) CreateVoice(_ context.Context, _, name string) (string, error) {
	agree(v.world, "another channel called "+name, v.ids[name], "")
	v.counts["voice channels"]++
	v.ids[name] = "id of " + name
	return v.ids[name], v.answer()
}

func (v voiceChannels) DeleteChannel(_ context.Context, channel string) error {
	maps.DeleteFunc(v.ids, func(_, other string) bool { return other == channel })
	return v.answer()
}

func (v voiceChannels) answer() error {
	if v.oneIn(6) {
		return errLostAnswer
	}
	return nil
}

// These queues are posted in no channel, so they have no threads.
func (voiceChannels) StartThread(context.Context, string, string, string, []string, []string) error {
	return errors.ErrUnsupported
}
func (voiceChannels) CloseThread(context.Context, string) error { return errors.ErrUnsupported }
