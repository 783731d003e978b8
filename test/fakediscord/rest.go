package fakediscord

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

const apiPrefix = "/api/v10"

// access says whose token a route takes.
type access struct {
	bot   bool
	scope string // that lets a bearer token in
	form  bool   // an OAuth2 route, which checks the client's credentials itself
}

// handler runs under the lock. A nil result is a 204.
type handler func(*call) (any, *refusal)

var userAgent = regexp.MustCompile(`^DiscordBot \(\S+, ?[^)]+\)`)

func (s *Server) routeREST(mux *http.ServeMux) {
	add := func(route string, a access, h handler) {
		mux.HandleFunc(strings.Replace(route, " ", " "+apiPrefix, 1), s.serveREST(route, a, h))
		if a.form {
			mux.HandleFunc(strings.Replace(route, " ", " /api", 1), s.serveREST(route, a, h))
		}
	}
	s.routes(add)
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		s.change(func() { s.violate("%s %s: unknown route", r.Method, r.URL.Path) })
		writeJSON(w, 404, refuse(404, 0, "404: Not Found").wire())
	})
}

func (s *Server) serveREST(route string, a access, h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes+1))
		if err != nil {
			return // the client gave up
		}
		r.Body = io.NopCloser(bytes.NewReader(data))
		c := &call{Request: r}
		var refused *refusal
		if !a.form {
			if c.body, refused = parseBody(r.Header.Get("Content-Type"), data); refused == nil {
				c.schemaRefusal = checkSchema(route, r.URL.Query(), c.json)
			}
		}
		if !userAgent.MatchString(r.UserAgent()) {
			refused = mistake(403, 40333, "The User-Agent is not DiscordBot (url, version): "+r.UserAgent())
		}
		entry := &Request{
			Method: r.Method, Path: strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, apiPrefix), "/api"),
			Query: r.URL.Query(), Body: c.json, At: time.Now(),
		}
		if hook := read(s, func() func(Request) { return s.hook }); hook != nil {
			hook(*entry)
		}
		s.awaitHTTPReply(c.PathValue("webhook_token"))

		var fault Fault
		var result any
		var status int
		s.change(func() {
			s.requests = append(s.requests, entry)
			fault = s.takeFault(entry, c)
			status, result = s.answer(c, route, a, h, fault, refused, w.Header())
			entry.Status = status
		})
		s.deliver(w, r, fault, status, result)
	}
}

func (s *Server) answer(c *call, route string, a access, h handler, fault Fault, refused *refusal, header http.Header) (int, any) {
	header.Set("Via", "1.1 google")
	if refused == nil {
		refused = s.authenticate(c, a)
	}
	var result any
	if refused == nil {
		if limited := s.throttle(c, route, fault, header); limited != nil {
			return http.StatusTooManyRequests, limited
		}
		if fault.refusal != nil && !fault.applied {
			return fault.refusal.status, fault.refusal.wire()
		}
		if c.Method == http.MethodGet && c.schemaRefusal != nil {
			refused = c.schemaRefusal
		} else {
			result, refused = h(c)
		}
	}
	if refused != nil && refused.violation {
		s.violate("%s %s: %s", c.Method, c.URL.Path, refused)
	}
	if fault.applied && fault.refusal != nil {
		refused = fault.refusal
	}
	switch {
	case refused != nil:
		return refused.status, refused.wire()
	case result == nil:
		return http.StatusNoContent, nil
	}
	return http.StatusOK, result
}

func (s *Server) authenticate(c *call, a access) *refusal {
	if !a.bot && a.scope == "" {
		return nil
	}
	kind, token, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	switch grant := s.tokens[token]; {
	case kind == "Bot" && token == s.Token && a.bot:
		c.caller = s.Bot
	case kind == "Bearer" && grant != nil && slices.Contains(grant.scopes, a.scope):
		c.caller = grant.user
	case kind == "Bearer" && grant != nil && a.scope != "":
		return refuse(403, 50026, "Missing required OAuth2 scope")
	default:
		return refuse(401, 0, "401: Unauthorized")
	}
	if c.PathValue("application_id") != "" && c.id("application_id") != s.AppID {
		return mistake(403, 50001, "Missing Access: another application's ID")
	}
	return nil
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	if value == nil {
		w.WriteHeader(status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encode(value))
}

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the fake's own values always encode
	}
	return data
}
