package fakediscord

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

// waitTimeout is how long the fake waits for something that a working bot is sure to do.
const waitTimeout = time.Minute

// object is JSON that the fake writes and never reads.
type object = map[string]any

// Server is one Discord with one application. Its methods are safe to call from any goroutine.
type Server struct {
	URL          string // without a path; REST is under /api/v10
	Token        string
	AppID        ID
	ClientSecret string
	PublicKey    string // in hex
	Owner        *User  // of the application
	Bot          *User

	t      testing.TB
	key    ed25519.PrivateKey
	closed chan struct{}

	mu           sync.Mutex
	serial       ID
	violations   []string
	users        map[ID]*User
	guilds       []*Guild
	channels     map[ID]*Channel
	messages     map[ID]*Message
	nonces       map[string]*Message
	attachments  map[ID]*Attachment
	expired      map[ID]bool
	entitlements []*Entitlement
	newestFirst  bool // of the next list of entitlements
	commands     []command
	commandPuts  int
	ran          map[string]bool
	interactions map[string]*interaction
	endpoint     string
	botPrivate   bool
	traffic
	gateway
	oauth
}

// New starts a fake that stops with the test, and then fails it for each violation left.
// Call it before starting the bot, so that the bot stops first.
func New(t testing.TB) *Server {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{
		ClientSecret: rand.Text(), PublicKey: hex.EncodeToString(public),
		t: t, key: private, closed: make(chan struct{}),
		users: map[ID]*User{}, channels: map[ID]*Channel{}, messages: map[ID]*Message{},
		nonces: map[string]*Message{}, attachments: map[ID]*Attachment{}, expired: map[ID]bool{},
		ran: map[string]bool{}, interactions: map[string]*interaction{},
		traffic: newTraffic(), gateway: newGateway(), oauth: newOAuth(),
	}
	s.Owner, s.Bot = s.AddUser("Operator"), s.AddBotUser("Placar")
	s.AppID = s.Bot.ID
	s.Token = base64.RawStdEncoding.EncodeToString([]byte(s.AppID.String())) + ".fake." + rand.Text()

	server := httptest.NewUnstartedServer(s.handler())
	s.URL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(func() {
		close(s.closed)
		s.Down()
		server.CloseClientConnections()
		server.Close()
		for _, violation := range s.Violations() {
			t.Errorf("fakediscord: %s", violation)
		}
	})
	return s
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	s.routeREST(mux)
	mux.HandleFunc("GET /gateway", s.serveGateway)
	mux.HandleFunc("GET /gateway/{$}", s.serveGateway)
	mux.HandleFunc("GET /gateway/resume/{host}", s.serveGateway)
	mux.HandleFunc("GET /oauth2/authorize", s.serveAuthorize)
	mux.HandleFunc("POST /oauth2/authorize", s.serveAuthorize)
	mux.HandleFunc("GET /attachments/{channel}/{id}/{name}", s.serveAttachment)
	mux.HandleFunc("GET /emojis/{file}", s.serveEmoji)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if read(s, func() bool { return s.down }) {
			panic(http.ErrAbortHandler)
		}
		mux.ServeHTTP(w, r)
	})
}

// SetBotPublic is the portal's "Public Bot" switch, on at first. Off, only Owner can add the bot.
func (s *Server) SetBotPublic(public bool) { s.change(func() { s.botPrivate = !public }) }

// Violations lists the client's mistakes so far.
func (s *Server) Violations() []string {
	return read(s, func() []string { return slices.Clone(s.violations) })
}

// TakeViolations lists the client's mistakes and forgets them, for a test that expects some.
func (s *Server) TakeViolations() (taken []string) {
	s.change(func() { taken, s.violations = s.violations, nil })
	return taken
}

// Eventually waits until done reports true, or ends the test saying what never happened.
func (s *Server) Eventually(what string, done func() bool) {
	s.t.Helper()
	if !poll(done) {
		s.t.Fatalf("fakediscord: waited %s for %s", waitTimeout, what)
	}
}

func poll(done func() bool) bool {
	for deadline := time.Now().Add(waitTimeout); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (s *Server) violate(format string, args ...any) {
	s.violations = append(s.violations, fmt.Sprintf(format, args...))
}

// change and read take the lock. Unexported methods expect it held, unless they serve or wait.
func (s *Server) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func read[T any](s *Server, f func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f()
}

// each maps a list, and never gives nil, which JSON would write as null.
func each[A, B any](list []A, f func(A) B) []B {
	out := make([]B, len(list))
	for i, a := range list {
		out[i] = f(a)
	}
	return out
}

func first[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

func without[T comparable](list []T, gone T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return item == gone })
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
