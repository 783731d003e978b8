package fakediscord

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// UseHTTP sends interactions as signed POSTs to a loopback address, no longer by the gateway.
func (s *Server) UseHTTP(address string) {
	s.t.Helper()
	u, err := url.Parse(address)
	if err != nil || u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback() {
		s.t.Fatalf("fakediscord: %q is not a loopback address", address)
	}
	s.change(func() { s.endpoint = address })
}

// Ping sends a PING and returns the status. Anything but a pong is a violation.
func (s *Server) Ping() int {
	answer := s.ping(time.Now(), s.key)
	var pong struct{ Type int }
	if json.Unmarshal(answer.data, &pong) != nil || answer.status != http.StatusOK || pong.Type != responsePong {
		s.change(func() { s.violate("a PING was answered with %d %s", answer.status, answer.data) })
	}
	return answer.status
}

// PingWronglySigned sends a PING signed with another key. Any status but 401 is a violation.
func (s *Server) PingWronglySigned() int {
	answer := s.ping(time.Now(), ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if answer.status != http.StatusUnauthorized {
		s.change(func() { s.violate("a wrong signature was answered with %d", answer.status) })
	}
	return answer.status
}

// PingStale sends a PING that was rightly signed that long ago, and returns the status.
func (s *Server) PingStale(age time.Duration) int { return s.ping(time.Now().Add(-age), s.key).status }

func (s *Server) ping(at time.Time, key ed25519.PrivateKey) httpAnswer {
	return s.postSigned(object{
		"id": read(s, s.newID), "application_id": s.AppID, "type": interactionPing, "token": "ping", "version": 1,
		"user": s.Owner.wire(), "entitlements": []object{},
	}, at, key)
}

// httpAnswer has status 0 and the error as its data when the endpoint gave no answer.
type httpAnswer struct {
	status      int
	contentType string
	data        []byte
}

func (s *Server) postSigned(payload object, at time.Time, key ed25519.PrivateKey) httpAnswer {
	data, timestamp := encode(payload), strconv.FormatInt(at.Unix(), 10)
	request, err := http.NewRequest(http.MethodPost, read(s, func() string { return s.endpoint }), bytes.NewReader(data))
	if err != nil {
		return httpAnswer{data: []byte(err.Error())}
	}
	request.Close = true // a restarted bot must not be tried on a dead connection
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Discord-Interactions/1.0")
	request.Header.Set("X-Signature-Timestamp", timestamp)
	request.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(key, append([]byte(timestamp), data...))))
	client := http.Client{
		Timeout:       answerWithin,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return httpAnswer{data: []byte(err.Error())}
	}
	defer response.Body.Close()
	if data, err = io.ReadAll(io.LimitReader(response.Body, maxRequestBytes+1)); err != nil {
		return httpAnswer{data: []byte(err.Error())}
	}
	return httpAnswer{response.StatusCode, response.Header.Get("Content-Type"), data}
}

func (s *Server) deliverByHTTP(i *interaction) {
	defer close(i.posted)
	answer := s.postSigned(i.payload, time.Now(), s.key)
	if answer.status == http.StatusAccepted {
		return // the reply comes by the callback route
	}
	if answer.status != http.StatusOK {
		s.change(func() { s.violate("%s: the endpoint answered %d %s", i.what, answer.status, answer.data) })
		return
	}
	b, refused := parseBody(answer.contentType, answer.data)
	if refused == nil {
		refused = checkSchema(callbackRoute, nil, b.json)
	}
	s.change(func() {
		if refused == nil {
			refused = s.respond(i, b)
		}
		if refused != nil && refused.violation {
			s.violate("%s: %s", i.what, refused)
		}
	})
}

// awaitHTTPReply holds a webhook request while the first reply may still be on its way in the
// response to the POST, since a bot cannot know when Discord has read that.
func (s *Server) awaitHTTPReply(token string) {
	if i := read(s, func() *interaction { return s.interactions[token] }); i != nil {
		select {
		case <-i.posted:
		case <-i.answered:
		}
	}
}
