package fakediscord

import (
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"
)

// Request is an entry of the log of REST requests.
type Request struct {
	Method string
	Path   string // without /api/v10
	Query  url.Values
	Body   []byte // the JSON, also of a multipart request
	Status int    // 0 in a hook
	At     time.Time
}

func (r *Request) matches(pattern string) bool {
	ok, _ := path.Match(pattern, r.Method+" "+r.Path)
	return ok || pattern == ""
}

type rate struct {
	requests int
	per      time.Duration
}

type window struct {
	used int
	ends time.Time
}

type traffic struct {
	requests []*Request
	hook     func(Request)
	orders   []*order
	down     bool
	windows  map[string]*window

	messageRate, roleRate, globalRate rate
}

func newTraffic() traffic {
	return traffic{
		windows:     map[string]*window{},
		messageRate: rate{5, 5 * time.Second}, roleRate: rate{10, 10 * time.Second}, globalRate: rate{50, time.Second},
	}
}

// Requests lists the REST requests that match a pattern such as "PATCH /channels/*/messages/*".
// A * stands for one segment or for any method, and the empty pattern matches all.
func (s *Server) Requests(pattern string) (matching []Request) {
	s.change(func() {
		for _, r := range s.requests {
			if r.matches(pattern) {
				matching = append(matching, *r)
			}
		}
	})
	return matching
}

// OnRequest calls the hook during each REST request, before it takes effect. The hook may use the fake.
func (s *Server) OnRequest(hook func(Request)) { s.change(func() { s.hook = hook }) }

// LimitMessages sets the rate for each of creating, editing and deleting in a channel: 5 in 5 s at first.
func (s *Server) LimitMessages(requests int, per time.Duration) {
	s.change(func() { s.messageRate = rate{requests, per} })
}

// LimitRoles sets the rate for each of giving roles, taking them and making channels in a server: 10 in 10 s at first.
func (s *Server) LimitRoles(requests int, per time.Duration) {
	s.change(func() { s.roleRate = rate{requests, per} })
}

// LimitGlobal sets the rate for all requests with the bot's token: 50 a second at first.
func (s *Server) LimitGlobal(requests int, per time.Duration) {
	s.change(func() { s.globalRate = rate{requests, per} })
}

func (s *Server) rateOf(route string) rate {
	switch {
	case strings.Contains(route, "/webhooks/"):
		return rate{5, 2 * time.Second}
	case strings.Contains(route, "/messages") && !strings.HasPrefix(route, "GET"):
		return s.messageRate
	case strings.HasSuffix(route, "{role_id}"), route == "POST /guilds/{guild_id}/channels":
		return s.roleRate
	}
	return rate{1000, time.Second}
}

// spend counts a request in its window. What is left is negative once the limit is passed.
func (s *Server) spend(key string, r rate) (left int, wait time.Duration) {
	w, now := s.windows[key], time.Now()
	if w == nil || !now.Before(w.ends) {
		w = &window{ends: now.Add(r.per)}
		s.windows[key] = w
	}
	w.used++
	return r.requests - w.used, w.ends.Sub(now)
}

// throttle writes the rate-limit headers, and returns the body of a 429 if one is due.
func (s *Server) throttle(c *call, route string, fault Fault, header http.Header) object {
	if fault.scope == "global" {
		return tooMany(header, "global", fault.retryAfter)
	}
	if c.caller == s.Bot {
		if left, wait := s.spend("global", s.globalRate); left < 0 {
			s.violate("%s %s: tripped the global rate limit", c.Method, c.URL.Path)
			return tooMany(header, "global", wait)
		}
	}
	r := s.rateOf(route)
	subject := c.PathValue("channel_id") + c.PathValue("guild_id") + c.PathValue("webhook_token") + c.PathValue("interaction_id")
	left, wait := s.spend(route+subject, r)
	header.Set("X-RateLimit-Bucket", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(route))))
	header.Set("X-RateLimit-Limit", strconv.Itoa(r.requests))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, left)))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(time.Now().Add(wait).UnixMilli()+1)/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", seconds(wait)))
	switch {
	case fault.scope != "":
		return tooMany(header, fault.scope, fault.retryAfter)
	case left < 0:
		s.violate("%s %s: tripped the rate limit of %d in %s, %s early", c.Method, c.URL.Path, r.requests, r.per, wait)
		return tooMany(header, "user", wait)
	}
	return nil
}

// seconds rounds up to the millisecond, so that a client that waits exactly this long is never early.
func seconds(d time.Duration) float64 { return math.Ceil(float64(d)/float64(time.Millisecond)) / 1000 }

func tooMany(header http.Header, scope string, wait time.Duration) object {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", scope)
	if scope == "global" {
		header.Set("X-RateLimit-Global", "true")
	}
	return object{"message": "You are being rate limited.", "retry_after": seconds(wait), "global": scope == "global"}
}
