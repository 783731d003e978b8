// Package https gets and renews the certificate of one domain, by ACME.
package https

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
	"golang.org/x/net/idna"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/certstore"
)

// DefaultAuthority is the directory of Let's Encrypt.
const DefaultAuthority = certmagic.LetsEncryptProductionCA

// Options say which certificate to get, and where.
type Options struct {
	Domain string
	// Authority is the URL of an ACME directory.
	Authority string
	// CheckEvery is how often it is asked whether the certificate is due.
	CheckEvery time.Duration
	// Secure and Plain are the listeners on which the authority's challenges arrive.
	Secure, Plain net.Listener
	// Tell is told of each certificate that is got, and of each failure.
	Tell func(i18n.Message)
}

// A Certificate keeps itself current.
type Certificate struct {
	Options
	cache  *certmagic.Cache
	config *certmagic.Config
	issuer *certmagic.ACMEIssuer
	// failure is why the latest try failed, or nil.
	failure atomic.Pointer[i18n.Message]
}

// CheckDomain gives a domain as a certificate spells it.
func CheckDomain(typed string) (string, error) {
	domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(typed), "."))
	if err != nil || !strings.Contains(domain, ".") || net.ParseIP(domain) != nil || !certmagic.SubjectQualifiesForCert(domain) {
		return "", apperr.Invalid("domain_invalid").With("Text", typed)
	}
	return domain, nil
}

// Start loads the certificate, or starts to get one. Failures are tried again, ever more slowly, until ctx ends.
func Start(ctx context.Context, store *certstore.Service, options Options) (*Certificate, error) {
	c, quiet := &Certificate{Options: options}, zap.NewNop()
	c.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return c.config, nil },
		RenewCheckInterval: c.CheckEvery, Logger: quiet,
	})
	context.AfterFunc(ctx, c.cache.Stop)
	c.config = certmagic.New(c.cache, certmagic.Config{
		Storage: &storage{store: store}, DefaultServerName: c.Domain, OnEvent: c.note, Logger: quiet,
		OCSP: certmagic.OCSPConfig{DisableStapling: true},
	})
	// Finding these ports taken, certmagic leaves the challenges to us.
	secure, plain := c.Secure.Addr().(*net.TCPAddr), c.Plain.Addr().(*net.TCPAddr)
	c.issuer = certmagic.NewACMEIssuer(c.config, certmagic.ACMEIssuer{
		CA: c.Authority, Agreed: true, Logger: quiet, ListenHost: secure.IP.String(), AltTLSALPNPort: secure.Port, AltHTTPPort: plain.Port,
	})
	c.config.Issuers = []certmagic.Issuer{c.issuer}
	return c, c.config.ManageAsync(ctx, []string{c.Domain})
}

// Listener is Secure with TLS, and offers HTTP/2.
func (c *Certificate) Listener() net.Listener {
	config := c.config.TLSConfig()
	config.NextProtos = append([]string{"h2", "http/1.1"}, config.NextProtos...)
	return tls.NewListener(c.Secure, config)
}

// Redirect is the handler of Plain. It answers challenges, and sends all else to the site.
func (c *Certificate) Redirect(baseURL string) http.Handler {
	return c.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := "/" + strings.TrimPrefix(r.URL.RequestURI(), "/")
		http.Redirect(w, r, baseURL+path, http.StatusPermanentRedirect) //nolint:gosec // the host is always the site's own
	}))
}

// Status gives when the certificate expires, which is zero while there is none, and why the latest try failed, if it did.
func (c *Certificate) Status() (expires time.Time, failure i18n.Message) {
	for _, held := range c.cache.AllMatchingCertificates(c.Domain) {
		expires = held.Leaf.NotAfter
	}
	return expires, *cmp.Or(c.failure.Load(), &failure)
}

func (c *Certificate) note(ctx context.Context, event string, data map[string]any) error {
	switch cause, _ := data["error"].(error); {
	case event == "cert_obtained":
		c.failure.Store(nil)
		c.Tell(i18n.M("https.obtained").With("Domain", c.Domain))
	case event == "cert_failed" && cause != nil && ctx.Err() == nil:
		failure := i18n.M("https.failed").With("Domain", c.Domain).Nest("Cause", explain(cause).With("Domain", c.Domain))
		c.failure.Store(&failure)
		c.Tell(failure)
	}
	return nil
}

func explain(err error) i18n.Message {
	problem, answered := errors.AsType[acme.Problem](err)
	if !answered {
		return i18n.M("https.no_answer").With("Detail", err.Error())
	}
	cause := i18n.M("https.refused")
	switch problem.Type {
	case acme.ProblemTypeDNS:
		cause = i18n.M("https.no_record")
	case acme.ProblemTypeConnection, acme.ProblemTypeUnauthorized, acme.ProblemTypeTLS, acme.ProblemTypeIncorrectResponse:
		cause = i18n.M("https.not_reached")
	}
	return cause.With("Detail", problem.Detail)
}
