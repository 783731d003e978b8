package bot_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/bot/client"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestADroppedGatewayResumes(t *testing.T) {
	s := started(t, options{})
	s.fake.DropGateway()
	s.play(s.ana, s.bia) // sent while it is down, and so replayed
	Equal(t, []int{s.fake.Identifies(), s.fake.Resumes()}, []int{1, 1})

	s.fake.AskToReconnect()
	s.fake.Eventually("another resume", func() bool { return s.fake.Resumes() == 2 })

	s.fake.EndSessions()
	s.fake.Eventually("a new session", func() bool { return s.fake.Identifies() == 2 && s.fake.Connected() })
	s.play(s.bia, s.ana)
}

func TestADeadResumeAddressGivesWayToTheMainOne(t *testing.T) {
	s := started(t, options{})
	s.fake.KillResumeAddress()
	s.fake.Eventually("a new session", func() bool { return s.fake.Identifies() == 2 && s.fake.Connected() })
	s.play(s.ana, s.bia)
}

func TestAHeartbeatAskedForBeforeReadyIsAnswered(t *testing.T) {
	s := started(t, options{})
	s.restart(func() { s.fake.SetGatewayQuirks(fakediscord.GatewayQuirks{EarlyHeartbeat: true}) })
	s.fake.Eventually("the heartbeat", func() bool { return s.fake.Heartbeats() > 0 })
	s.play(s.ana, s.bia)
}

func TestAConnectionThatAcknowledgesNoHeartbeatIsReplaced(t *testing.T) {
	s := started(t, options{})
	s.restart(func() {
		s.fake.SetHeartbeatInterval(500 * time.Millisecond)
		s.fake.SetGatewayQuirks(fakediscord.GatewayQuirks{NoAcks: true})
	})
	s.fake.Eventually("a resume", func() bool { return s.fake.Resumes() > 0 })
}

func TestAnEventThatCannotBeReadStopsNothing(t *testing.T) {
	s := started(t, options{})
	s.fake.Dispatch("INTERACTION_CREATE", map[string]any{"type": 99})
	s.fake.Dispatch("INTERACTION_CREATE", map[string]any{"type": 2, "data": map[string]any{"type": 1, "name": "help"}})
	s.play(s.ana, s.bia)
	Equal(t, s.fake.Identifies(), 1)
	s.fake.TakeViolations() // an answer to the second, which has no id
}

// A logBuffer collects what a client logs.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) has(phrase string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Contains(b.text.String(), phrase)
}

// listen holds the gateway with a bare client until the test ends.
func listen(t *testing.T, fake *fakediscord.Server) *logBuffer {
	t.Helper()
	log := &logBuffer{}
	config := client.Config{Token: fake.Token, APIURL: fake.URL}
	c := Must(client.New(config, slog.New(slog.NewTextHandler(log, nil))))(t)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = c.Listen(ctx, client.Listener{}) })
	t.Cleanup(func() {
		cancel()
		running.Wait()
	})
	return log
}

func TestInvalidSessionsAreRetriedEverMoreSlowly(t *testing.T) {
	t.Parallel()
	fake := fakediscord.New(t)
	fake.SetGatewayQuirks(fakediscord.GatewayQuirks{InvalidSessions: true})
	log := listen(t, fake)
	fake.Eventually("a longer wait", func() bool { return log.has("retry_in=500ms") })
	fake.SetGatewayQuirks(fakediscord.GatewayQuirks{})
	fake.Eventually("a session", fake.Connected)
	Equal(t, fake.Identifies(), 3)
}

func TestTheLastSessionsOfTheDayAreNotUsed(t *testing.T) {
	t.Parallel()
	fake := fakediscord.New(t)
	log := listen(t, fake)
	fake.Eventually("a session", fake.Connected)
	fake.SetStartsLeft(0)
	fake.EndSessions()
	fake.Eventually("a wait for the next day", func() bool { return log.has("wait=24h") })
	Equal(t, fake.Identifies(), 1)
}
