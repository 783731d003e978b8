package request

import (
	"net/url"
	"time"

	"github.com/placar/placar/internal/platform/secret"
)

// AnswerParameter names a stored page in an address.
const AnswerParameter = "answer"

// StoredPageLife is how long the page that answered a form can be reloaded.
const StoredPageLife = time.Hour

// visitorCookie stands in for a session, so that a stored page's address is of no use to anyone else.
const visitorCookie = "visitor"

// A renderedPage is ready to be sent.
type renderedPage struct {
	Status int
	HTML   string
}

// redirectToPage answers a form with a redirect to its refusal or preview. A browser that was given the page
// itself would offer to send the form again at a reload, and show an error at Back.
func (v *Visit) redirectToPage(page renderedPage) error {
	owner := v.pageOwner()
	if owner == "" {
		owner = secret.New()
	}
	name := secret.New()
	if _, err := v.App.Forms.Add(v.Context(), v.entry(pageKey(owner, name), page, StoredPageLife)); err != nil {
		return err
	}
	if !v.SignedIn() {
		v.SetCookie(visitorCookie, owner, StoredPageLife)
	}
	// The address is that of a real page, which is shown once the stored one is gone.
	// A form with no action is sent to its page's address, so the form's own comes first.
	address := v.Here()
	if v.Route.HasPage {
		address = v.Request.URL.RequestURI()
	}
	target, err := url.Parse(address)
	if err != nil {
		return err
	}
	query := target.Query()
	query.Set(AnswerParameter, name)
	target.RawQuery = query.Encode()
	return v.Redirect(target.RequestURI())
}

// showStoredPageOr shows the page that the address names, if it is this visitor's, and otherwise runs a handler.
func (v *Visit) showStoredPageOr(handler Handler) error {
	if v.storedPage == "" {
		return handler(v)
	}
	var page renderedPage
	found, err := v.App.Forms.Get(v.Context(), pageKey(v.pageOwner(), v.storedPage), &page)
	if err != nil {
		return err
	}
	if !found {
		return v.Redirect(v.Request.URL.RequestURI())
	}
	v.send(page)
	return nil
}

func (v *Visit) pageOwner() string {
	if v.SignedIn() {
		return v.Cookie(SessionCookie)
	}
	return v.Cookie(visitorCookie)
}

func pageKey(owner, name string) string { return "page " + owner + " " + name }

// cutAnswer takes AnswerParameter out of an address, so that no link or form that is made from it leads to the stored page.
func cutAnswer(address *url.URL) (name string) {
	query := address.Query()
	if name = query.Get(AnswerParameter); name != "" {
		query.Del(AnswerParameter)
		address.RawQuery = query.Encode()
	}
	return name
}
