// Package mail sends plain-text mail by SMTP.
package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"

	"github.com/placar/placar/internal/platform/apperr"
)

// A Sender sends through one server, from one address.
type Sender struct {
	host, from string
	options    []gomail.Option
}

// New reads smtp://user:password@host:port, which must offer STARTTLS unless it
// is this machine, or smtps:// for TLS from the start.
func New(server, from string) (*Sender, error) {
	u, err := url.Parse(server)
	if err != nil || !wellFormed(u) {
		return nil, apperr.Invalid("smtp_url_invalid")
	}
	if _, err := netmail.ParseAddress(from); err != nil {
		return nil, apperr.Invalid("mail_from_invalid")
	}
	s, port := &Sender{host: u.Hostname(), from: from}, "587"
	password, signsIn := u.User.Password()
	local := s.host == "localhost" || net.ParseIP(s.host).IsLoopback()
	switch {
	case u.Scheme == "smtps":
		s.options, port = append(s.options, gomail.WithSSL()), "465"
	case local && signsIn:
		// A relay may take a password only after STARTTLS, and its certificate is rarely for localhost.
		unchecked := &tls.Config{InsecureSkipVerify: true} //nolint:gosec // nothing leaves this machine
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.TLSOpportunistic), gomail.WithTLSConfig(unchecked))
	case local:
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.NoTLS))
	}
	number, _ := strconv.Atoi(cmp.Or(u.Port(), port)) // url.Parse allows only digits
	s.options = append(s.options, gomail.WithPort(number))
	if signsIn {
		// Servers offer challenges such as CRAM-MD5 that their store of passwords cannot check, so these come first.
		s.options = append(s.options,
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin),
			gomail.WithUsername(u.User.Username()), gomail.WithPassword(password))
	}
	if _, err := gomail.NewClient(s.host, s.options...); err != nil {
		return nil, apperr.Invalid("smtp_url_invalid")
	}
	return s, nil
}

// wellFormed refuses what would fail only when a player asks for mail. Anything after
// the port is most often the rest of a password that has a sign in it.
func wellFormed(u *url.URL) bool {
	_, hasPassword := u.User.Password()
	return u.Hostname() != "" && (u.Scheme == "smtps" || u.Scheme == "smtp" && u.Port() != "465") &&
		(u.User == nil || hasPassword) && strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment == ""
}

// Send sends one message.
func (s *Sender) Send(ctx context.Context, to, subject, body string) error {
	message := gomail.NewMsg()
	if err := message.From(s.from); err != nil {
		return err
	}
	if err := message.To(to); err != nil {
		return err
	}
	message.Subject(subject)
	message.SetBodyString(gomail.TypeTextPlain, body)
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	return client.DialAndSendWithContext(ctx, message)
}

// Check connects and signs in, and sends nothing.
func (s *Sender) Check(ctx context.Context) error {
	client, err := gomail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return err
	}
	return client.Close()
}
