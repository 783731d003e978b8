package bot_test

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestOfTwoServersOneHoldsTheGateway(t *testing.T) {
	s := started(t, options{database: dbtest.Postgres})
	_, _, stopSecond := s.launch(Open(t, s.Location, s.Clock).App)
	defer stopSecond()
	s.play(s.ana, s.bia)
	s.guild.General.WaitForText("1516", "2 on the board")
	s.settle()
	Equal(t, s.fake.Identifies(), 1)

	s.stop()
	s.fake.Eventually("the other to take over", func() bool { return s.fake.Identifies() == 2 && s.fake.Connected() })
	s.play(s.ana, s.bia)
	Equal(t, s.guild.General.WaitForText("1531", "2 on the board").Edits, 2)
}

// replaceGatewayHolder hands the gateway to a server whose database then fails as told, and has a sound one take its lease.
func (s *scene) replaceGatewayHolder(failure func(statement string) error) {
	var failing atomic.Bool
	s.stop()
	s.launch(OpenWith(s.t, db.Options{Location: s.Location, Before: func(statement string) error {
		if failing.Load() {
			return failure(statement)
		}
		return nil
	}}, s.Clock).App)
	s.t.Cleanup(func() { failing.Store(false) })
	s.fake.Eventually("the first to connect", func() bool { return s.fake.Identifies() == 2 })
	failing.Store(true)
	s.launch(s.App)
	s.advanceUntil(guild.GatewayLease, "the second to connect", func() bool { return s.fake.Identifies() == 3 })
}

func TestTwoServersOnTheGatewayDoEverythingOnce(t *testing.T) {
	s := started(t, options{database: dbtest.Postgres})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip)
	s.settle()
	s.replaceGatewayHolder(func(statement string) error {
		if strings.Contains(statement, "INTO gateway") {
			return db.ErrBusy // so it never learns that its lease has gone
		}
		return nil
	})
	s.play(s.ana, s.bia)
	s.says(s.buy(s.ana, "VIP"), "It is yours")
	s.ana.WaitForRole(vip)
	s.fake.Eventually("each to be answered twice", func() bool { return len(s.fake.Violations()) >= 4 })
	s.settle()
	Equal(t, s.fake.Connections(), 2)
	Equal(t, s.Table(ladder), "1 Ana 1516, 2 Bia 1484")
	Equal(t, s.balance("Ana"), 100+35-30)
	for _, violation := range s.fake.TakeViolations() {
		if !strings.Contains(violation, "already been acknowledged") {
			t.Error(violation)
		}
	}
}

func TestAServerCutOffFromTheDatabaseLeavesTheGateway(t *testing.T) {
	s := started(t, options{database: dbtest.Postgres})
	s.settle()
	s.replaceGatewayHolder(func(string) error { return errors.New("no route to the database") })
	s.fake.Eventually("the first to hang up", func() bool { return s.fake.Connections() == 1 })
	s.play(s.ana, s.bia)
}

func TestThreeServersTakeInteractionsInTurnAndDeliverOnce(t *testing.T) {
	s := started(t, options{database: dbtest.Postgres, overHTTP: true})
	endpoints := []http.Handler{s.bot.Endpoint()}
	for range 2 {
		bot, _, _ := s.launch(Open(t, s.Location, s.Clock).App)
		endpoints = append(endpoints, bot.Endpoint())
	}
	var turn atomic.Int64
	balancer := http.NewServeMux()
	balancer.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { endpoints[turn.Add(1)%3].ServeHTTP(w, r) })
	s.mux.Store(balancer)

	vip, other := s.guild.AddRole("VIP", 1, 0), s.guild.AddChannel("other")
	s.sell(vip)
	s.says(s.buy(s.ana, "VIP"), "It is yours")
	s.owner.Run("admin board post", with("board", "ladder"), with("channel", other))
	s.play(s.ana, s.bia)
	s.play(s.ana, s.bia)
	s.ana.WaitForRole(vip)
	other.WaitForText("1531")
	s.settle()
	Equal(t, []int{len(s.fake.Requests(grants)), len(other.Messages()), count(s.guild.General, "1531")}, []int{1, 1, 2})
}
