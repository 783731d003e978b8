package webhookclient_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/webhookclient"
	. "github.com/placar/placar/test/apptest"
)

var loopback = webhookclient.Guard{netip.MustParsePrefix("127.0.0.1/32")}

// This one only asks about addresses, and dials none.
func TestTheGuardKnowsPublicAddresses(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: `8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808`,
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 198.18.0.1
			192.0.0.192 168.63.129.16
			224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1
			::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 64:ff9b::7f00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if webhookclient.Guard(nil).Allows(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want %t", address, want)
			}
		}
	}
	Equal(t, loopback.Allows(netip.MustParseAddr("::ffff:127.0.0.1")), true)
	Equal(t, loopback.Allows(netip.MustParseAddr("127.0.0.2")), false)

	for address, code := range map[string]string{
		"https://hooks.example/a?b": "", "http://[::1]/": "webhook_url_private", "http://LocalHost:1": "webhook_url_private",
		"file:///x": "webhook_url_invalid", "https://a:b@hooks.example": "webhook_url_invalid",
		"hooks.example": "webhook_url_invalid",
	} {
		Equal(t, apperr.Code(webhookclient.NewClient(nil).Check(address)), code)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheReferenceLibraryAcceptsASignature(t *testing.T) {
	secret := webhookclient.NewSecret()
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if Must(standardwebhooks.NewWebhook(secret))(t).Verify(Must(io.ReadAll(r.Body))(t), r.Header) != nil {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	for key, status := range map[string]int{secret: http.StatusOK, webhookclient.NewSecret(): http.StatusUnauthorized} {
		answer := webhookclient.NewClient(loopback).
			Post(t.Context(), webhookclient.Message{URL: url, Secret: key, ID: "msg_1", At: time.Now(), Body: `{"é":1}`})
		Equal(t, answer, webhookclient.Answer{Status: status})
	}
}

func TestNothingReachesAServerThatIsNotAllowed(t *testing.T) {
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the private server was called") })
	post := func(guard webhookclient.Guard, url string) webhookclient.Answer {
		return webhookclient.NewClient(guard).Post(t.Context(), webhookclient.Message{URL: url})
	}
	Equal(t, post(nil, private), webhookclient.Answer{Failure: webhookclient.Forbidden})
	Equal(t, post(nil, strings.Replace(private, "127.0.0.1", "localhost", 1)),
		webhookclient.Answer{Failure: webhookclient.Forbidden})

	redirecting := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, private, http.StatusTemporaryRedirect)
	})
	Equal(t, post(loopback, redirecting), webhookclient.Answer{Status: http.StatusTemporaryRedirect})

	selfSigned := httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	Equal(t, post(loopback, selfSigned.URL), webhookclient.Answer{Failure: webhookclient.Untrusted})
}
