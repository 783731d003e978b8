package fakestripe

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// An Event is one that has happened, with its object as it was then.
type Event struct {
	ID, Type string
	created  int64
	object   json.RawMessage
}

func (s *Server) emit(kind string, o object) {
	encoded, err := json.Marshal(o)
	if err != nil {
		s.t.Error(err)
	}
	s.events = append(s.events, Event{s.newID("evt"), kind, time.Now().Unix(), encoded})
}

// Events lists all that have happened, in order.
func (s *Server) Events() (events []Event) {
	s.change(func() { events = slices.Clone(s.events) })
	return events
}

func (e Event) wire() object {
	return object{
		"id": e.ID, "object": "event", "type": e.Type, "created": e.created,
		"api_version": "2026-08-26.dahlia", "data": object{"object": e.object},
	}
}

// Body is what a webhook is sent.
func (e Event) Body() []byte {
	body, _ := json.Marshal(e.wire()) //nolint:errchkjson // its object was encoded already
	return body
}

// Signed is a webhook's request, signed under a secret at a time.
func Signed(address string, body []byte, secret string, at time.Time) *http.Request {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%d.%s", at.Unix(), body)
	r, _ := http.NewRequest(http.MethodPost, address, bytes.NewReader(body)) // the address is the test's own
	r.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v0=00,v1=%x", at.Unix(), mac.Sum(nil)))
	return r
}
