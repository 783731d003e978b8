package matchmaking_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// A club has a ladder, a queue on it, and members.
type club struct {
	*Site
	t      *testing.T
	ladder board.Ref
	queue  matchmaking.QueueRef
}

func withQueue(t *testing.T, settings matchmaking.Settings, test func(*testing.T, club)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		t.Helper()
		c := club{Site: s, t: t, ladder: s.Board("club/ladder", standing.Elo, board.Settings{})}
		for name := range strings.FieldsSeq("Ana Bia Caio Duda Eva Gil") {
			s.Member("club", name, community.Ordinary)
		}
		plan := matchmaking.Plan{Name: "Games", Settings: settings}
		c.queue = Must(s.Matches.CreateQueue(t.Context(), s.Operator, "club", matchmaking.NewQueue{Board: "ladder", Plan: plan}))(t).Ref()
		test(t, c)
	})
}

func (c club) tryToJoin(name string) error {
	return Err(c.Matches.Join(c.t.Context(), c.Player(name), c.queue, matchmaking.Entry{}))
}

// join gives the match that the last of them is then in.
func (c club) join(names string) matchmaking.MatchRef {
	c.t.Helper()
	m := matchmaking.MatchRef{Community: "club"}
	for name := range strings.FieldsSeq(names) {
		c.Clock.Advance(time.Second)
		m.ID = Must(c.Matches.Join(c.t.Context(), c.Player(name), c.queue, matchmaking.Entry{}))(c.t).Match
	}
	return m
}

func (c club) waiting() (names []string) {
	for _, p := range Must(c.Matches.Queue(c.t.Context(), c.Operator, c.queue))(c.t).Parties {
		names = append(names, p.Players[0].Name)
	}
	return names
}

func (c club) read(m matchmaking.MatchRef) matchmaking.MatchView {
	return Must(c.Matches.Match(c.t.Context(), c.Operator, m))(c.t)
}

// teams writes the sides as "Ana+Bia", in the order of the alphabet.
func (c club) teams(m matchmaking.MatchRef) (teams []string) {
	for _, side := range c.read(m).Sides() {
		var names []string
		for _, s := range side {
			names = append(names, s.Player.Name)
		}
		teams = append(teams, strings.Join(slices.Sorted(slices.Values(names)), "+"))
	}
	return slices.Sorted(slices.Values(teams))
}

// vote has one say that another's side won.
func (c club) vote(m matchmaking.MatchRef, voter, winner string) matchmaking.Status {
	c.t.Helper()
	r := matchmaking.Report{Winner: c.read(m).SeatOf(c.Player(winner).Player).Side}
	return Must(c.Matches.Vote(c.t.Context(), c.Player(voter), m, r))(c.t).Status
}

func (c club) results() int { return c.Count(`SELECT COUNT(*) FROM results WHERE status = 'approved'`) }

func TestWhoMissesReadyChecksIsDroppedAndThenPaused(t *testing.T) {
	withQueue(t, matchmaking.Settings{}, func(t *testing.T, c club) {
		for range 2 {
			m := c.join("Ana Bia")
			Must(c.Matches.Ready(t.Context(), c.Player("Ana"), m))(t)
			c.Wait(matchmaking.ReadyTime)
			Equal(t, c.read(m).Status, matchmaking.Cancelled)
			Equal(t, c.waiting(), []string{"Ana"})
			Refused(t, Err(c.Matches.Ready(t.Context(), c.Player("Bia"), m)), "match_status")
		}
		Refused(t, c.tryToJoin("Bia"), "queue_paused")
		c.Wait(5 * time.Minute)
		Must(c.Matches.Decline(t.Context(), c.Player("Bia"), c.join("Bia")))(t)
		c.Wait(14 * time.Minute)
		Refused(t, c.tryToJoin("Bia"), "queue_paused")

		c.Wait(matchmaking.MaxWait - 14*time.Minute)
		Equal(t, c.waiting(), nil)
		Must(c.Matches.Decline(t.Context(), c.Player("Bia"), c.join("Ana Bia")))(t)
		Check(t, c.Matches.LiftPause(t.Context(), c.Operator, "club", community.Who{Name: "Bia"}))
		Check(t, c.tryToJoin("Bia"))
	})
}

func TestTeamsAreBalancedAndAVoteSettlesOnce(t *testing.T) {
	withQueue(t, matchmaking.Settings{SideSize: 2, ReadyCheck: new(false), Maps: []string{"Dust", "Nuke"}}, func(t *testing.T, c club) {
		c.Record(c.ladder, "Ana > Bia > Caio > Duda")
		m := c.join("Ana Bia Caio Duda")
		Equal(t, c.teams(m), []string{"Ana+Duda", "Bia+Caio"})
		Refused(t, c.tryToJoin("Ana"), "already_in_match")
		Refused(t, Err(c.Matches.Vote(t.Context(), c.Player("Eva"), m, matchmaking.Report{Winner: 1})), "not_in_match")
		Equal(t, []matchmaking.Status{c.vote(m, "Ana", "Ana"), c.vote(m, "Duda", "Ana")},
			[]matchmaking.Status{matchmaking.Playing, matchmaking.Playing})

		won := matchmaking.Report{Winner: c.read(m).SeatOf(c.Player("Ana").Player).Side}
		bia, caio := c.Player("Bia"), c.Player("Caio")
		Equal(t, Race(t,
			func() error { return Err(c.Matches.Vote(t.Context(), bia, m, won)) },
			func() error { return Err(c.Matches.Vote(t.Context(), caio, m, won)) },
			func() error { return Err(c.Matches.Decide(t.Context(), c.Operator, m, won)) },
		), []string{"", "match_status", "match_status"})
		Equal(t, c.results(), 2)

		for name := range strings.FieldsSeq("Ana Bia Caio Duda Duda") {
			Must(c.Matches.AskRematch(t.Context(), c.Player(name), m))(t)
		}
		again := matchmaking.MatchRef{Community: "club", ID: c.read(m).Rematch}
		Equal(t, c.teams(again), c.teams(m))
		Equal(t, slices.Sorted(slices.Values([]string{c.read(m).Map, c.read(again).Map})), []string{"Dust", "Nuke"})

		Must(c.Results.Cancel(t.Context(), c.Operator, result.Decision{Result: c.read(m).Result}))(t)
		Equal(t, c.read(m).Status, matchmaking.Cancelled)
	})
}

func TestEveryStepEndsByItself(t *testing.T) {
	settings := matchmaking.Settings{
		SideSize: 3, ReadyCheck: new(false), Teams: matchmaking.Captains, Captains: matchmaking.Volunteers,
		Maps: []string{"Dust", "Nuke", "Cache"}, MapChoice: matchmaking.MapByBans,
	}
	withQueue(t, settings, func(t *testing.T, c club) {
		c.Record(c.ladder, "Ana > Bia > Caio > Duda > Eva > Gil")
		m := c.join("Gil Eva Duda Caio Bia Ana")
		var steps []matchmaking.Status
		for c.read(m).Status != matchmaking.Playing && len(steps) < 10 {
			steps = append(steps, c.read(m).Status)
			c.Wait(matchmaking.ChoiceTime)
		}
		Equal(t, fmt.Sprint(steps), "[teams teams teams teams map map]")
		Equal(t, c.teams(m), []string{"Ana+Duda+Eva", "Bia+Caio+Gil"})
		c.Wait(matchmaking.PlayTime)
		Equal(t, c.read(m).Status, matchmaking.Lapsed)
		Check(t, c.tryToJoin("Ana"))
	})
}

func TestASplitOrOneSidedVoteGoesToTheModerators(t *testing.T) {
	withQueue(t, matchmaking.Settings{ReadyCheck: new(false)}, func(t *testing.T, c club) {
		mod := c.Member("club", "Mod", community.Moderator)
		split, silent, dropped := c.join("Ana Bia"), c.join("Caio Duda"), c.join("Eva Gil")
		c.vote(split, "Ana", "Ana")
		Equal(t, c.vote(split, "Bia", "Bia"), matchmaking.Disputed)
		c.RequireTold("Mod", "have not agreed")
		Check(t, c.tryToJoin("Ana"))

		for _, name := range []string{"Eva", "Gil"} {
			Must(c.Matches.Vote(t.Context(), c.Player(name), dropped, matchmaking.Report{Outcome: pickup.Outcome{Cancel: true}}))(t)
		}
		Equal(t, c.read(dropped).Status, matchmaking.Cancelled)

		c.vote(silent, "Caio", "Caio")
		Must(c.Memberships.Ban(t.Context(), c.Operator, "club", c.Player("Duda").Player, membership.BanOptions{}))(t)
		c.Wait(matchmaking.PlayTime)
		Equal(t, c.read(silent).Status, matchmaking.Disputed)
		Equal(t, c.results(), 0)
		Equal(t, Must(c.Matches.Decide(t.Context(), mod, split, matchmaking.Report{Draw: true}))(t).Status, matchmaking.Reported)
		c.Wait(matchmaking.DisputeTime)
		Equal(t, c.read(silent).Status, matchmaking.Lapsed)
		Equal(t, c.results(), 1)
	})
}

func TestAGameThatIsAlsoReportedApartCountsOnce(t *testing.T) {
	withQueue(t, matchmaking.Settings{ReadyCheck: new(false)}, func(t *testing.T, c club) {
		m := c.join("Ana Bia")
		apart := c.Record(c.ladder, "Bia > Ana")
		c.vote(m, "Ana", "Bia")
		c.vote(m, "Bia", "Bia")
		Equal(t, c.read(m).Result, apart.ID)
		Equal(t, c.results(), 1)
	})
}

func TestAQueueAdmitsByRatingAndAPlayerLeavesTheOthers(t *testing.T) {
	withQueue(t, matchmaking.Settings{MinRating: new(1500.0)}, func(t *testing.T, c club) {
		c.Record(c.ladder, "Ana > Bia")
		Refused(t, c.tryToJoin("Bia"), "queue_needs_rating")
		other := c
		other.queue = Must(c.Matches.CreateQueue(t.Context(), c.Operator, "club",
			matchmaking.NewQueue{Board: "ladder", Plan: matchmaking.Plan{Name: "Other"}}))(t).Ref()
		other.join("Ana")
		Equal(t, c.teams(c.join("Ana Caio")), []string{"", ""})
		Equal(t, other.waiting(), nil)
	})
}

func TestAChallengeBeginsAtItsTimeOnceBothAreFree(t *testing.T) {
	withQueue(t, matchmaking.Settings{ReadyCheck: new(false)}, func(t *testing.T, c club) {
		challenge := matchmaking.Challenge{Board: "ladder", Opponent: community.Who{Name: "Bia"}, At: c.Clock.Now().Add(time.Hour)}
		m := Must(c.Matches.Challenge(t.Context(), c.Player("Ana"), "club", challenge))(t).Ref()
		Equal(t, Must(c.Matches.Challenge(t.Context(), c.Player("Ana"), "club", challenge))(t).Ref(), m)
		Refused(t, Err(c.Matches.Challenge(t.Context(), c.Player("Bia"), "club", challenge)), "challenge_of_oneself")
		c.RequireTold("Bia", "challenged")
		Equal(t, Must(c.Matches.Ready(t.Context(), c.Player("Ana"), m))(t).Status, matchmaking.Invited)
		Equal(t, Must(c.Matches.Ready(t.Context(), c.Player("Bia"), m))(t).Status, matchmaking.Scheduled)

		busy := c.join("Bia Caio")
		c.Wait(time.Hour)
		Equal(t, c.read(m).Status, matchmaking.Scheduled)
		Must(c.Matches.Cancel(t.Context(), c.Operator, busy))(t)
		c.Wait(time.Minute)
		Equal(t, c.read(m).Status, matchmaking.Playing)
		c.vote(m, "Ana", "Bia")
		c.vote(m, "Bia", "Bia")
		Equal(t, c.Table(c.ladder), "1 Bia 1516, 2 Ana 1484")
	})
}
