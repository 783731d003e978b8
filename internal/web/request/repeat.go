package request

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// repeatLife is how long a form that is sent again gets its first answer.
	repeatLife = 10 * time.Minute
	// maxRemembered bounds the answers that are kept. The oldest goes first.
	maxRemembered = 4096
)

// Repeats makes every form safe to send twice, as a double tap does. Forms are told apart by the random
// value of ui.Once. It is one server's memory, so what must never happen twice also uses Visit.Once.
type Repeats struct {
	mu      sync.Mutex
	answers map[submission]*firstAnswer
	// order is a ring of the keys of answers.
	order [maxRemembered]submission
	next  int
}

// A submission is a hash of who sent which form, and with what in it.
type submission [sha256.Size]byte

// A firstAnswer is how a form was answered. Its fields are set when done is closed.
type firstAnswer struct {
	done chan struct{}
	at   time.Time
	// location is empty unless the form ended in a redirect.
	location string
	cookies  []string
}

func submissionOf(session, address string, form Form) submission {
	return sha256.Sum256(fmt.Appendln(nil, session, address, form.Encode()))
}

// claim gives the answer that a submission has, or will have, or else makes the caller the one to give it.
func (r *Repeats) claim(key submission, answer *firstAnswer) *firstAnswer {
	r.mu.Lock()
	defer r.mu.Unlock()
	if first := r.answers[key]; first != nil && answer.at.Sub(first.at) < repeatLife {
		return first
	}
	if r.answers == nil {
		r.answers = map[submission]*firstAnswer{}
	}
	delete(r.answers, r.order[r.next])
	r.answers[key], r.order[r.next], r.next = answer, key, (r.next+1)%maxRemembered
	return answer
}

func (r *Repeats) forget(key submission) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.answers, key)
}

// Handle runs a handler, unless the visit repeats a form that ended in a redirect, which it then gets again.
// A form that was refused has changed nothing, and is tried afresh. So is one with a file.
func (r *Repeats) Handle(v *Visit, handler Handler) error {
	if v.Request.Method != http.MethodPost || v.isUpload() {
		return handler(v)
	}
	form, err := v.Form()
	if err != nil || form.Get(OnceField) == "" {
		return handler(v) // the handler gets the same error from Form
	}
	address := v.Request.URL.RequestURI()
	key := submissionOf(v.Cookie(SessionCookie), address, form)
	sent := Form{Values: maps.Clone(form.Values)}
	answer := &firstAnswer{done: make(chan struct{}), at: v.App.DB.Now()}
	for first := r.claim(key, answer); first != answer; first = r.claim(key, answer) {
		select {
		case <-first.done:
		case <-v.Context().Done():
			return v.Context().Err()
		}
		if first.location != "" {
			v.Writer.Header()["Set-Cookie"] = first.cookies
			http.Redirect(v.Writer, v.Request, first.location, http.StatusSeeOther)
			return nil
		}
	}
	defer func() {
		if answer.location == "" {
			r.forget(key)
		}
		close(answer.done)
	}()
	// A browser drops the first request at the second tap, and its work must not stop halfway.
	v.Request = v.Request.WithContext(context.WithoutCancel(v.Request.Context()))
	if err := handler(v); err != nil {
		return err
	}
	answer.location, answer.cookies = v.Writer.Header().Get("Location"), slices.Clone(v.Writer.Header().Values("Set-Cookie"))
	if session, changed := v.sessionSet(); changed && answer.location != "" {
		r.claim(submissionOf(session, address, sent), answer) // the second tap may come with the new cookie
	}
	return nil
}

// sessionSet gives the session that the answer has the browser keep, if it changes that.
func (v *Visit) sessionSet() (token string, changed bool) {
	for _, line := range v.Writer.Header().Values("Set-Cookie") {
		if cookie, err := http.ParseSetCookie(line); err == nil && cookie.Name == SessionCookie {
			token, changed = cookie.Value, true
		}
	}
	return token, changed
}
