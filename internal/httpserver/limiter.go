package httpserver

import (
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	// DefaultAddressRate is in requests a minute. It leaves room for a club that
	// opens a gallery together behind one router.
	DefaultAddressRate = 6000
	// MaxTracked is how many senders a Limiter remembers at least; it never
	// holds more than twice as many.
	MaxTracked = 20_000
)

// A Limiter counts each sender's requests a minute. A minute's worth may come
// at once. It forgets those whom it has not seen for longest.
type Limiter[K comparable] struct {
	now func() time.Time

	mu            sync.Mutex
	recent, older map[K]*rate.Limiter
}

// NewLimiter makes a limiter on a clock.
func NewLimiter[K comparable](now func() time.Time) *Limiter[K] {
	return &Limiter[K]{now: now, recent: map[K]*rate.Limiter{}}
}

// Admit counts a request, or refuses it and sets Retry-After in the answer's
// header. A rate of zero is unlimited.
func (l *Limiter[K]) Admit(answer http.Header, sender K, perMinute int) error {
	if perMinute == 0 {
		return nil
	}
	bucket, now := l.bucket(sender, perMinute), l.now()
	if bucket.AllowN(now, 1) {
		return nil
	}
	seconds := max(1, int(math.Ceil((1-bucket.TokensAt(now))/float64(bucket.Limit()))))
	answer.Set("Retry-After", strconv.Itoa(seconds))
	return apperr.Throttled("rate_limited").Int("Rate", perMinute).Int("Seconds", seconds)
}

func (l *Limiter[K]) bucket(sender K, perMinute int) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.recent[sender]; bucket != nil {
		return bucket
	}
	bucket := l.older[sender]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
	}
	if len(l.recent) >= MaxTracked {
		l.older, l.recent = l.recent, map[K]*rate.Limiter{}
	}
	l.recent[sender] = bucket
	return bucket
}

// Visitors limits requests without a valid key, by their address.
type Visitors struct {
	limiter   *Limiter[netip.Addr]
	perMinute int
}

// NewVisitors allows each address so many requests a minute; zero is unlimited.
func NewVisitors(now func() time.Time, perMinute int) *Visitors {
	return &Visitors{limiter: NewLimiter[netip.Addr](now), perMinute: perMinute}
}

// Admit is Limiter.Admit for the request's address.
func (v *Visitors) Admit(answer http.Header, r *http.Request) error {
	return v.limiter.Admit(answer, network(client(r)), v.perMinute)
}

// StaticPrefix starts the paths of styles, scripts and fonts, which cost
// nothing to serve and are not counted.
const StaticPrefix = "/static/"

// Limit puts the site behind the limit.
func (v *Visitors) Limit(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, StaticPrefix) {
			if refusal, refused := apperr.From(v.Admit(w.Header(), r)); refused {
				say(w, Status(refusal.Kind), Language(r).Say(refusal.Message))
				return
			}
		}
		site.ServeHTTP(w, r)
	})
}
