package request

import (
	"context"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/formstore"
)

const (
	// RepeatLife is how long a form that is sent again gets its first answer.
	RepeatLife = 10 * time.Minute
	// RepeatTimeout is how long after the first send a repeat waits for that answer.
	RepeatTimeout = 2 * time.Minute

	firstPoll, slowestPoll = 10 * time.Millisecond, time.Second
)

// errUnanswered is for a repeat whose first send is very slow, or lost its server. It may have worked, so it is not run again.
var errUnanswered = apperr.Conflict("form_unanswered")

// A firstAnswer is what is stored of a form's first send.
type firstAnswer struct {
	SentAt time.Time
	// Sessions holds hashes of those that may be given the answer: the sender's, and one that the answer starts.
	Sessions []string
	// Location is empty while the form is under way.
	Location string
	Cookies  []string
}

// Handle runs the route's handler. A form of the site's pages, which has the random value of ui.Once, is made safe to send
// twice: only its first send is run, and the others get the same redirect, on whichever server they arrive.
// A form that was refused has changed nothing, and is tried afresh.
func (v *Visit) Handle() error {
	if v.Request.Method != http.MethodPost {
		return v.showStoredPageOr(v.Route.Handler)
	}
	form, err := v.Form()
	if v.redirectsPages = form.Get(OnceField) != ""; !v.redirectsPages {
		return v.Route.Handler(v)
	}
	if err != nil {
		return v.runWithoutWrites(err)
	}
	key := fmt.Sprintf("form %x", v.digest())
	first, repeated, err := v.claim(key)
	switch {
	case err != nil:
		v.redirectsPages = false // storing the page would fail as well, and as slowly
		return v.runWithoutWrites(err)
	case !repeated:
		return v.runFirst(key, form.Get(OnceField), first)
	case first.Location == "", !slices.Contains(first.Sessions, hashSession(v.Cookie(SessionCookie))):
		return errUnanswered
	}
	v.Writer.Header()["Set-Cookie"] = first.Cookies
	return v.Redirect(first.Location)
}

// runWithoutWrites is for a form that could not be claimed. Its handler shows the refusal beside what was typed.
func (v *Visit) runWithoutWrites(refusal error) error {
	request := v.Request
	defer func() { v.Request = request }()
	v.Request = request.WithContext(db.RefuseWrites(request.Context(), refusal))
	return v.Route.Handler(v)
}

// claim makes this visit the first send of a form, or else waits for the answer to the one that is.
func (v *Visit) claim(key string) (first firstAnswer, repeated bool, err error) {
	for pause := firstPoll; ; pause = min(2*pause, slowestPoll) {
		// Reading comes first, since the first send may be holding SQLite's only writer.
		if repeated, err = v.App.Forms.Get(v.Context(), key, &first); err != nil {
			return first, false, err
		}
		if !repeated {
			first = firstAnswer{SentAt: v.App.DB.Now(), Sessions: []string{hashSession(v.Cookie(SessionCookie))}}
			// If the visitor left during this write, the claim could stand with nobody to answer it.
			added, err := v.App.Forms.Add(context.WithoutCancel(v.Context()), v.entry(key, first, RepeatLife))
			if err != nil || added {
				return first, false, err
			}
		} else if first.Location != "" || v.App.DB.Now().Sub(first.SentAt) >= RepeatTimeout {
			return first, true, nil
		}
		select {
		case <-time.After(pause):
		case <-v.Context().Done():
			return first, false, v.Context().Err()
		}
	}
}

// runFirst runs the handler of a form that this visit has claimed, and stores its redirect or frees the claim.
func (v *Visit) runFirst(key, token string, answer firstAnswer) error {
	// A browser drops the first request at the second tap, and its work must not stop halfway.
	ctx, end := v.Progress.Track(context.WithoutCancel(v.Request.Context()), token)
	defer end()
	v.Request = v.Request.WithContext(ctx)
	err := v.Route.Handler(v)
	var unstored error
	if answer.Location = v.Writer.Header().Get("Location"); err != nil || v.rendered || answer.Location == "" {
		unstored = v.App.Forms.Delete(v.Context(), key)
	} else {
		answer.Cookies = v.Writer.Header().Values("Set-Cookie")
		answer.Sessions = append(answer.Sessions, sessionsIn(answer.Cookies)...)
		unstored = v.App.Forms.Replace(v.Context(), v.entry(key, answer, RepeatLife))
	}
	if unstored != nil {
		httpserver.LogError(v.Log, v.Request, unstored) // the form has had its answer, which this must not replace
	}
	return err
}

func hashSession(token string) string { return hex.EncodeToString(secret.Hash(token)) }

// sessionsIn hashes the sessions that Set-Cookie lines start, and an empty one for a line that ends one.
func sessionsIn(lines []string) (hashes []string) {
	for _, line := range lines {
		if cookie, err := http.ParseSetCookie(line); err == nil && cookie.Name == SessionCookie {
			hashes = append(hashes, hashSession(cookie.Value))
		}
	}
	return hashes
}

// entry is counted against the visitor: a player, or else an address.
func (v *Visit) entry(key string, value any, life time.Duration) formstore.Entry {
	sender := httpserver.ClientAddress(v.Request)
	if v.SignedIn() {
		sender = fmt.Sprint("player ", v.Actor.Player)
	}
	return formstore.Entry{Key: key, Sender: sender, Life: life, Value: value}
}
