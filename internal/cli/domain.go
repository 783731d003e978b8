package cli

import (
	"cmp"
	"context"
	"net"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/httpserver/https"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// secureAddr is where a site with its own certificate listens, unless it is told otherwise.
const secureAddr = ":443"

// Domain is the flags with which serve speaks HTTPS by itself.
type Domain struct {
	Domain         string        `placeholder:"NAME" help:"Serve this domain over HTTPS, on ports 443 and 80. It gets a certificate, and so accepts its authority's terms."`
	HTTPAddr       string        `name:"http-addr" default:":80" help:"With --domain: where plain HTTP is taken, and redirected."`
	ACMEURL        string        `name:"acme-url" default:"${acme_url}" placeholder:"URL" help:"With --domain: the authority's ACME directory; by default Let's Encrypt."`
	ACMECheckEvery time.Duration `name:"acme-check-every" default:"10m" help:"With --domain: how often to see whether the certificate is due."`
}

// apply gives the flags of hosting the defaults that go with a domain.
func (d *Domain) apply(h Hosting) (_ Hosting, err error) {
	if d.Domain == "" {
		return h, nil
	}
	if h.LAN {
		return h, apperr.Invalid("domain_with_lan")
	}
	if d.Domain, err = https.CheckDomain(d.Domain); err != nil {
		return h, err
	}
	if h.Addr == defaultAddr {
		h.Addr = secureAddr
	}
	h.BaseURL = cmp.Or(h.BaseURL, "https://"+d.Domain)
	return h, checkAPIURL("--acme-url", d.ACMEURL)
}

// explainPorts rewords a refusal of a port that a certificate depends on, for which another port is no remedy.
func (d *Domain) explainPorts(err error) error {
	refusal, ok := apperr.From(err)
	if !ok || d.Domain == "" {
		return err
	}
	reworded := *refusal
	switch refusal.Code {
	case "address_in_use":
		reworded.Message.ID = i18n.M("https.port_in_use").ID
	case "address_forbidden":
		reworded.Message.ID = i18n.M("https.port_forbidden").ID
	}
	return &reworded
}

// secure has a host serve its domain's certificate, and redirect what arrives on a plain listener.
func (d *Domain) secure(ctx context.Context, h *host, a *app.App, plain net.Listener, c *console) (err error) {
	h.certificate, err = https.Start(ctx, a.Certificates, https.Options{
		Domain: d.Domain, Authority: d.ACMEURL, CheckEvery: d.ACMECheckEvery, Secure: h.listener, Plain: plain, Tell: c.note,
	})
	if err != nil {
		return err
	}
	if expires, _ := h.certificate.Status(); expires.IsZero() {
		c.note(i18n.M("https.obtaining").With("Domain", d.Domain))
	}
	h.listener, h.address = h.certificate.Listener(), h.public()
	return nil
}
