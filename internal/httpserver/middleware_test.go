package httpserver

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
)

func get(handler http.Handler, path, peer string, forwarded ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.RemoteAddr, request.Header["X-Forwarded-For"] = peer, forwarded
	handler.ServeHTTP(answer, request)
	return answer
}

var echoAddress = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, ClientAddress(r)) })

func stopped() time.Time { return time.Unix(1e9, 0) }

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		proxies   []netip.Prefix
		peer      string
		forwarded []string
		want      string
	}{
		{nil, "10.0.0.1:9", []string{"192.0.2.1"}, "10.0.0.1"},
		{proxies, "192.0.2.7:9", []string{"192.0.2.1"}, "192.0.2.7"},
		{proxies, "10.0.0.1:9", nil, "10.0.0.1"},
		{proxies, "10.0.0.1:9", []string{"unknown"}, "10.0.0.1"},
		{proxies, "[::ffff:10.0.0.1]:9", []string{"192.0.2.66, 192.0.2.1", "10.0.0.2"}, "192.0.2.1"},
		{proxies, "10.0.0.1:9", []string{"[2001:db8::1]:443"}, "2001:db8::"},
	} {
		if got := get(Guard(Options{TrustedProxies: c.proxies}, echoAddress), "/", c.peer, c.forwarded...).
			Body.String(); got != c.want {
			t.Errorf("%s forwarding %q is %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

// Wrong passwords, sign-ups and live pages are counted by this address.
func TestOneIPv6SubscriberIsOneClient(t *testing.T) {
	address := func(peer string) string { return get(echoAddress, "/", peer).Body.String() }
	if own := address("[2001:db8::1]:1"); own != address("[2001:db8::ffff:2]:1") || own == address("[2001:db8:0:1::1]:1") {
		t.Errorf("%s does not stand for its /64", own)
	}
}

func TestVisitorsAreLimitedByNetwork(t *testing.T) {
	site := Guard(Options{}, NewVisitors(stopped, 1).Limit(echoAddress))
	for _, c := range []struct {
		path, peer string
		want       int
	}{
		{"/", "192.0.2.1:1", 200},
		{"/", "192.0.2.1:2", 429},
		{"/static/site.css", "192.0.2.1:3", 200},
		{"/healthz", "192.0.2.1:4", 200},
		{"/", "192.0.2.2:1", 200},
		{"/", "[2001:db8::1]:1", 200},
		{"/", "[2001:db8::2]:1", 429},
	} {
		if got := get(site, c.path, c.peer); got.Code != c.want || (got.Header().Get("Retry-After") == "60") != (c.want == 429) {
			t.Errorf("%s from %s: %d %v, want %d", c.path, c.peer, got.Code, got.Header(), c.want)
		}
	}
}

func TestLimiterIsBoundedAndRemembersTheBusy(t *testing.T) {
	const busy = -1
	limiter, header := NewLimiter[int](stopped), http.Header{}
	for sender := range 3 * MaxTracked {
		_ = limiter.Admit(header, sender, 1)
		if err := limiter.Admit(header, busy, 1); (err == nil) != (sender == 0) {
			t.Fatalf("after %d others: %v", sender, err)
		}
	}
	if held := len(limiter.recent) + len(limiter.older); held > 2*MaxTracked {
		t.Errorf("holds %d senders", held)
	}
}

func TestAPanicIsLoggedAndNotShown(t *testing.T) {
	var log bytes.Buffer
	broken := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic("private") })
	got := get(Guard(Options{Log: slog.New(RequestIDHandler{slog.NewTextHandler(&log, nil)})}, broken), "/", "192.0.2.1:1")
	if id := got.Header().Get(IDHeader); id == "" || !strings.Contains(log.String(), "request="+id) {
		t.Errorf("request %q is not in the log: %s", id, &log)
	}
	if got.Code != http.StatusInternalServerError || strings.Contains(got.Body.String(), "private") ||
		!strings.Contains(log.String(), "private") {
		t.Errorf("answered %d %s and logged %s", got.Code, got.Body, &log)
	}
}

func TestShutdownEndsOpenStreams(t *testing.T) {
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stream := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		ctx, cancel := UntilShutdown(r.Context())
		defer cancel()
		<-ctx.Done()
		fmt.Fprint(w, "an ordinary request may go on: ", r.Context().Err() == nil)
	})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	served := make(chan error)
	go func() { served <- Serve(ctx, listener, stream, slog.New(slog.DiscardHandler)) }()
	answer, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	stop()
	if said, err := io.ReadAll(answer.Body); err != nil || !strings.HasSuffix(string(said), "true") {
		t.Errorf("the stream ended with %q, %v", said, err)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func TestReadinessFollowsTheDatabaseAndHealthDoesNot(t *testing.T) {
	site := Guard(Options{Ready: func(context.Context) error { return io.EOF }}, echoAddress)
	ready, healthy := get(site, "/readyz", "192.0.2.1:1"), get(site, "/healthz", "192.0.2.1:1")
	if ready.Code != http.StatusServiceUnavailable || ready.Header().Get("Retry-After") == "" || healthy.Code != http.StatusOK {
		t.Errorf("ready: %d %v; healthy: %d", ready.Code, ready.Header(), healthy.Code)
	}
}

func TestLargeBodiesShareABudgetThatSmallOnesIgnore(t *testing.T) {
	bodies := newBodyBudget()
	read := func(address string, size int) (release func(), err error) {
		r := httptest.NewRequest(http.MethodPost, "/", io.LimitReader(zeros{}, int64(size)))
		r.RemoteAddr = address
		release = meter(r, bodies)
		_, err = io.Copy(io.Discard, withCaller(r, actor.Actor{}, "club").Body)
		return release, err
	}
	release, whole := read("192.0.2.1:1", BodyBudgetOfVisitor)
	_, small := read("192.0.2.1:1", smallBody)
	_, large := read("192.0.2.1:1", smallBody+1)
	_, others := read("192.0.2.2:1", smallBody+1)
	release()
	_, later := read("192.0.2.1:1", smallBody+1)
	if whole != nil || small != nil || apperr.Code(large) != "busy" || others != nil || later != nil {
		t.Errorf("a whole share: %v; small: %v; large: %v; another's: %v; later: %v", whole, small, large, others, later)
	}
}

// callers is a listener whose connections are made in memory, and say that they come from these addresses.
type callers struct {
	net.Listener
	addresses []string
}

type connFrom struct {
	net.Conn
	address string
}

func (c connFrom) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(c.address)} }

func (c *callers) Accept() (net.Conn, error) {
	if len(c.addresses) == 0 {
		return nil, net.ErrClosed
	}
	end, _ := net.Pipe()
	conn := connFrom{end, c.addresses[0]}
	c.addresses = c.addresses[1:]
	return conn, nil
}

func TestAnAddressHasAShareOfTheConnections(t *testing.T) {
	const visitor, another, proxy, many = "192.0.2.1", "192.0.2.2", "198.51.100.1", MaxConnectionsOfAddress + 5
	waiting := &callers{addresses: append(slices.Repeat([]string{visitor, proxy}, many), another)}
	listener := shareConnections(waiting, []netip.Prefix{netip.MustParsePrefix(proxy + "/32")})
	accepted := map[string][]net.Conn{}
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		from := parseAddress(conn.RemoteAddr().String()).String()
		accepted[from] = append(accepted[from], conn)
	}
	if len(accepted[visitor]) != MaxConnectionsOfAddress || len(accepted[another]) != 1 || len(accepted[proxy]) != many {
		t.Errorf("accepted %d, %d and %d", len(accepted[visitor]), len(accepted[another]), len(accepted[proxy]))
	}
	waiting.addresses = []string{visitor}
	_ = accepted[visitor][0].Close()
	if _, err := listener.Accept(); err != nil {
		t.Error("a closed connection made no room")
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestHeadersAtTheirLimit(t *testing.T) {
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = Serve(t.Context(), listener, echoAddress, slog.New(slog.DiscardHandler)) }()
	const slack = 4 << 10 // net/http's own
	for size, want := range map[int]int{64 << 10: http.StatusOK, 64<<10 + slack: http.StatusRequestHeaderFieldsTooLarge} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+listener.Addr().String(), nil)
		request.Close, request.Header["Padding"] = true, []string{strings.Repeat("a", size)}
		answer, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if answer.Body.Close(); answer.StatusCode != want {
			t.Errorf("a header of %d bytes: %s", size, answer.Status)
		}
	}
}
