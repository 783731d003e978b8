package request

import (
	"cmp"
	"net/url"
	"strings"
	"time"
)

// SecretField names the hidden field in which a form carries the secret of the link that led to it.
const SecretField = "secret"

// linkCookie holds the path of the secret.Link that the browser opened last.
const linkCookie = "link"

// linkCookieLife leaves time to sign up, or to find a password.
const linkCookieLife = 24 * time.Hour

// OpenLink has the browser keep a path that ends in a secret, and goes to that path without it.
func (v *Visit) OpenLink(prefix, secret string) error {
	v.SetCookie(linkCookie, prefix+url.PathEscape(secret), linkCookieLife)
	return v.Redirect(strings.TrimSuffix(prefix, "/"))
}

// LinkSecret is the secret of a link whose path starts with a prefix: from the form,
// from {secret} in the route's pattern, or else from OpenLink. It may be empty.
func (v *Visit) LinkSecret(prefix string, form Form) string {
	opened, isKind := strings.CutPrefix(v.Cookie(linkCookie), prefix)
	if !isKind {
		opened = ""
	}
	return cmp.Or(form.Get(SecretField), v.Request.PathValue("secret"), opened)
}

// LinkRoutes declares a page that a link with a secret leads to, and its form. The
// secret comes by OpenLink, or after the prefix, as the API describes such links.
func LinkRoutes(prefix string, show, submit Handler) []Route {
	bare := strings.TrimSuffix(prefix, "/")
	return []Route{Get(bare, show), Post(bare, submit), Get(prefix+"{secret}", show), Post(prefix+"{secret}", submit)}
}
