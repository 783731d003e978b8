package request

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/auth"
)

// SessionCookie names the cookie that holds a session's token.
const SessionCookie = "session"

// Identify finds who is visiting. A session that has ended leaves a visitor.
func (v *Visit) Identify() error {
	v.Viewer, v.Actor = auth.Viewer{}, actor.Actor{}
	token := v.Cookie(SessionCookie)
	if token == "" {
		return nil
	}
	viewer, err := v.App.Accounts.Authenticate(v.Context(), token)
	switch {
	case errors.Is(err, auth.ErrSessionOver):
		v.ClearCookie(SessionCookie)
	case err != nil:
		return err
	default:
		v.Viewer, v.Actor = viewer, viewer.Actor
	}
	return nil
}

// SignedIn reports whether the visit has a Viewer.
func (v *Visit) SignedIn() bool { return v.Viewer.Session != 0 }

// Private is for a page that means nothing to a visitor, who signs in first.
func Private(handler Handler) Handler {
	return func(v *Visit) error {
		if !v.SignedIn() {
			return actor.ErrSignIn
		}
		return handler(v)
	}
}

// StartSession has the browser keep a new session.
func (v *Visit) StartSession(in auth.SignedIn) {
	v.SetCookie(SessionCookie, in.Token, auth.SessionLife)
}

// Client is where the visit comes from.
func (v *Visit) Client() auth.Client {
	return auth.Client{Address: httpserver.ClientAddress(v.Request), Device: device(v.Request.UserAgent()), Language: v.Language}
}

// Here is the page to come back to: this one, or the one that sent this form.
func (v *Visit) Here() string {
	if v.Request.Method != http.MethodPost {
		return v.Request.URL.RequestURI()
	}
	from, err := url.Parse(v.Request.Referer())
	if err != nil {
		return "/"
	}
	cutAnswer(from)
	return Local(from.RequestURI())
}
