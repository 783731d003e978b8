package bot_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

// eachWay runs a test by the gateway on SQLite, and over HTTP on PostgreSQL.
func eachWay(t *testing.T, test func(*testing.T, options)) {
	t.Helper()
	t.Parallel()
	t.Run("gateway", func(t *testing.T) { test(t, options{}) })
	t.Run("http", func(t *testing.T) { test(t, options{overHTTP: true, database: dbtest.Postgres}) })
}

func TestFromGetStartedToARentalsEnd(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		vip, crown := s.guild.AddRole("VIP", 1, 0), s.guild.AddEmoji("crown")
		s.says(s.owner.Run("admin shop launch", with("beta", true)), "Coins")
		s.says(s.owner.Run("admin shop role", with("role", vip), with("name", "VIP"), with("price", 20), with("days", 7)),
			"on sale")
		s.says(s.owner.Run("admin shop emoji", with("emoji", crown.String()), with("name", "Crown"), with("price", 15)), "on sale")

		report := s.says(s.ana.Run("report match", with("opponent", s.bia), with("outcome", "won")), "Is it right?")
		Equal(t, report.Pinged.Users, []fakediscord.ID{s.bia.ID})
		s.says(s.bia.Press(report.Message, "Approve"), "1500 → **1516**", "+35 Coins", "+5 Coins")
		posted := s.guild.General.WaitForText("`1` 🥇 **Ana** — **1516**")

		tab := browser.Start(t, s.address).Tab(t, browser.Options{Screen: browser.Phone()})
		s.fake.SignIn(s.ana)
		tab.Open("/c/" + club + "/shop")
		tab.Follow("main .discord")
		tab.Follow("[value=authorize], button")
		for _, product := range []string{"1", "2"} {
			tab.Follow(`[href$="/products/` + product + `"]`)
			tab.Follow("main .primary")
		}
		tab.Expect("#items", "Crown")
		tab.Inspect("discord-shop")
		Equal(t, tab.Eval(`async () => { const e = document.querySelector(".emoji img"); await e.decode(); return e.alt }`),
			":crown:")
		Equal(t, s.balance("Ana"), 0)

		s.ana.WaitForRole(vip)
		Equal(t, s.guild.General.WaitForText("`1` "+crown.String()+" **Ana**").ID, posted.ID)
		s.Clock.Advance(7 * 24 * time.Hour)
		s.ana.WaitForNoRole(vip)
		Equal(t, len(s.guild.RoleChanges()), 2)
	})
}

func TestABurstMakesAHandfulOfEdits(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		levels := s.guild.AddChannel("levels")
		s.owner.Run("admin settings", with("levels", levels))
		s.owner.Run("admin board configure", with("board", "ladder"), with("approval", "none"))
		s.settle()
		s.fake.LimitMessages(5, 5*time.Second)
		members := make([]*fakediscord.Member, 20)
		for i := range members {
			members[i] = s.guild.AddMember(fmt.Sprint("Member", i))
		}
		began := time.Now()
		var playing sync.WaitGroup
		for i, m := range members {
			playing.Go(func() {
				for game := range 10 {
					if reply := m.Run("report match", with("opponent", members[(i+game+1)%len(members)]),
						with("outcome", "won")); !strings.Contains(reply.Text(), "Approved") {
						t.Errorf("a report got: %s", reply.Text())
					}
				}
			})
		}
		playing.Wait()
		took := time.Since(began)
		top := s.Standings(ladder)[0]
		s.settle()
		posted := s.guild.General.Messages()[0]
		s.says(fakediscord.Reply{Message: posted}, "**"+top.Player.Name+"**", "20 on the board")
		// However slow the machine, it is one edit for each gathering, and not for each result.
		if most := 2 + int(took/guild.EditDelay); posted.Edits > most || len(levels.Messages()) > most+8 {
			t.Errorf("200 results in %s made %d edits and %d announcements", took, posted.Edits, len(levels.Messages()))
		}
		t.Logf("200 results in %s: %d edits, %d announcements", took, posted.Edits, len(levels.Messages()))
		Equal(t, count(levels, "Member7 reached level") > 0, true)
	})
}

func TestAnUnchangedBoardIsNotEdited(t *testing.T) {
	s := started(t, options{})
	s.ana.Run("report match", with("opponent", s.bia), with("outcome", "won")) // locks the board, and waits for approval
	// Or the clock would end the lease of the job that is still posting the board, and it would run again.
	s.settle()
	s.Clock.Advance(guildsync.SweepEvery)
	s.settle()
	Equal(t, len(s.fake.Requests("PATCH /channels/*/messages/*")), 0)
}

func TestNoTransactionIsOpenWhileDiscordIsCalled(t *testing.T) {
	s := started(t, options{})
	var calls atomic.Int32
	s.fake.OnRequest(func(r fakediscord.Request) {
		// SQLite has one writer, so this would wait for a caller that held it.
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		if err := db.Do(ctx, s.DB, func(tx *db.Tx) error {
			return tx.Exec(`DELETE FROM attempts`)
		}); err != nil && t.Context().Err() == nil {
			t.Errorf("during %s %s: %v", r.Method, r.Path, err)
		}
		calls.Add(1)
	})
	vip, top := s.guild.AddRole("VIP", 1, 0), s.guild.AddRole("Top", 2, 0)
	s.sell(vip)
	s.owner.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", top))
	s.buy(s.ana, "VIP")
	s.play(s.ana, s.bia)
	s.ana.WaitForRole(vip)
	s.ana.WaitForRole(top)
	s.settle()
	s.fake.OnRequest(nil)
	Equal(t, calls.Load() > 20, true)
}

func TestASlowAnswerIsDeferred(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		report := s.ana.Run("report match", with("opponent", s.bia), with("outcome", "won"))
		slowly := func(act func() fakediscord.Reply) fakediscord.Reply {
			held := make(chan struct{})
			holding, release := context.WithCancel(t.Context())
			s.fake.OnRequest(func(r fakediscord.Request) {
				if strings.HasSuffix(r.Path, "/callback") {
					release()
				}
			})
			go db.Do(t.Context(), s.DB, func(tx *db.Tx) error { //nolint:errcheck // it only takes time
				_, err := tx.Changed(`UPDATE boards SET name = name`)
				close(held)
				<-holding.Done()
				return err
			})
			<-held
			reply := act()
			Equal(t, reply.Deferred, true)
			return reply
		}
		s.says(slowly(func() fakediscord.Reply { return s.bia.Press(report.Message, "Approve") }), "Approved")

		pinging := slowly(func() fakediscord.Reply {
			return s.ana.Run("report match", with("opponent", s.bia), with("outcome", "lost"))
		}).WaitForFollowUp()
		Equal(t, pinging.Pinged.Users, []fakediscord.ID{s.bia.ID})
		refusal := slowly(func() fakediscord.Reply {
			return s.ana.Run("report match", with("opponent", s.ana), with("outcome", "won"))
		}).WaitForFollowUp()
		Equal(t, refusal.Private, true)
		s.settle()
		Equal(t, count(s.guild.General, "Is it right?"), 1)
		s.fake.Eventually("the placeholders to go", func() bool { return count(s.guild.General, "…") == 0 })
	})
}

func TestCommandsAreRegisteredOnlyWhenTheyChange(t *testing.T) {
	s := started(t, options{})
	s.restart(func() {})
	s.fake.Eventually("a second look", func() bool { return len(s.fake.Requests("GET /applications/*/commands")) == 2 })
	s.says(s.ana.Run("help"), "/report match")
	Equal(t, s.fake.CommandPuts(), 1)
}

func TestOnlySignedInteractionsAreTaken(t *testing.T) {
	s := started(t, options{overHTTP: true})
	Equal(t, []int{s.fake.Ping(), s.fake.PingWronglySigned(), s.fake.PingStale(4 * time.Minute), s.fake.PingStale(6 * time.Minute)},
		[]int{200, 401, 200, 401})
	for size, status := range map[int]int{
		client.MaxInteractionBytes: http.StatusUnauthorized, client.MaxInteractionBytes + 1: http.StatusRequestEntityTooLarge,
	} {
		//nolint:bodyclose // it is closed
		answer := Must(http.Post(s.address+client.EndpointPath, "application/json", bytes.NewReader(make([]byte, size))))(t)
		Check(t, answer.Body.Close())
		Equal(t, answer.StatusCode, status)
	}
	Equal(t, s.fake.Identifies(), 0)
}
