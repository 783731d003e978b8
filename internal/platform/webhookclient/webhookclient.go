// Package webhookclient posts signed messages to other sites, as Standard Webhooks
// describes: https://www.standardwebhooks.com.
package webhookclient

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	// Timeout is how long a receiver has to answer.
	Timeout = 20 * time.Second

	secretPrefix   = "whsec_"
	maxAnswerBytes = 64 << 10
)

// NewSecret makes the secret of an endpoint.
func NewSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

// A Message is one attempt at a delivery.
type Message struct {
	URL, Secret string
	// ID is the same in every attempt.
	ID   string
	At   time.Time
	Body string
}

func (m Message) timestamp() string { return strconv.FormatInt(m.At.Unix(), 10) }

func (m Message) signature() string {
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(m.Secret, secretPrefix)) // NewSecret made it
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(m.ID + "." + m.timestamp() + "." + m.Body))
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// A Failure is why a message got no answer. It tells nothing more of the network.
type Failure string

// The failures.
const (
	Forbidden   Failure = "forbidden"
	Unreachable Failure = "unreachable"
	TimedOut    Failure = "timed_out"
	Untrusted   Failure = "untrusted"
)

// An Answer is an HTTP status, or a failure.
type Answer struct {
	Status  int
	Failure Failure
	// RetryAfter is how long the receiver asked to be left alone, if it did.
	RetryAfter time.Duration
}

// Accepted reports whether the receiver took the message.
func (a Answer) Accepted() bool { return a.Status >= 200 && a.Status < 300 }

// Gone reports whether the receiver has asked for no more messages.
func (a Answer) Gone() bool { return a.Status == http.StatusGone }

// A Client posts to the addresses that its guard allows.
type Client struct {
	guard Guard
	http  *http.Client
}

var errForbidden = errors.New("the address is not public")

// NewClient makes a client. The guard sees each address as it is about to be
// dialled, whatever name led to it; so no proxy is used. No redirect is followed.
func NewClient(guard Guard) *Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !guard.Allows(to.Addr()) {
			return errForbidden
		}
		return nil
	}}
	return &Client{guard, &http.Client{
		Timeout:       Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: dialer.DialContext, MaxIdleConns: 16, IdleConnTimeout: 30 * time.Second, TLSHandshakeTimeout: Timeout,
			MaxResponseHeaderBytes: maxAnswerBytes, DisableCompression: true,
		},
	}}
}

// Check refuses an address that could never be called. It looks up no name.
func (c *Client) Check(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil {
		return apperr.Invalid("webhook_url_invalid").At("url")
	}
	host := strings.ToLower(u.Hostname())
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err == nil && !c.guard.Allows(ip) {
		return apperr.Invalid("webhook_url_private").At("url")
	}
	return nil
}

// Post makes one attempt.
func (c *Client) Post(ctx context.Context, m Message) Answer {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.URL, strings.NewReader(m.Body))
	if err != nil {
		return Answer{Failure: Unreachable}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Placar")
	request.Header.Set("Webhook-Id", m.ID)
	request.Header.Set("Webhook-Timestamp", m.timestamp())
	request.Header.Set("Webhook-Signature", m.signature())
	response, err := c.http.Do(request)
	if err != nil {
		return Answer{Failure: failureOf(err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // so that the connection serves again
	return Answer{Status: response.StatusCode, RetryAfter: retryAfter(response.Header.Get("Retry-After"), m.At)}
}

// retryAfter reads the header in either of its forms, seconds or a date.
func retryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return date.Sub(now)
	}
	return 0
}

func failureOf(err error) Failure {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errForbidden):
		return Forbidden
	case untrusted:
		return Untrusted
	case os.IsTimeout(err):
		return TimedOut
	default:
		return Unreachable
	}
}
