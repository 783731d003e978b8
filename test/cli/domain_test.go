package cli_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func (a *authority) command(t *testing.T, domain string, more ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "placar", append([]string{
		"serve", "--lang", "en", "--backup-every", "0", "--domain", domain, "--acme-url", a.directory,
		"--addr", "127.0.0.1:" + a.securePort, "--http-addr", "127.0.0.1:" + a.plainPort,
	}, more...)...)
}

// serve runs a site until stop is called. Await reads what it prints, up to a line with a phrase.
func (a *authority) serve(t *testing.T, domain string, more ...string) (await func(phrase string) string, stop func()) {
	t.Helper()
	server := a.command(t, domain, more...)
	printed := bufio.NewScanner(Must(server.StdoutPipe())(t))
	server.Stderr = server.Stdout
	Check(t, server.Start())
	giveUp := time.AfterFunc(time.Minute, func() { _ = server.Process.Kill() })
	await = func(phrase string) string {
		t.Helper()
		for printed.Scan() {
			if t.Log(printed.Text()); strings.Contains(printed.Text(), phrase) {
				return printed.Text()
			}
		}
		t.Fatalf("the server never said %q", phrase)
		return ""
	}
	return await, func() {
		giveUp.Stop()
		Check(t, server.Process.Signal(os.Interrupt))
		Check(t, server.Wait())
	}
}

// get asks for an address of club.test on a new connection, until the server has a certificate to answer with.
func (a *authority) get(t *testing.T, address string) (response *http.Response, certificate *x509.Certificate) {
	t.Helper()
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: a.roots}, ForceAttemptHTTP2: true, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, wanted string) (net.Conn, error) {
			port := map[string]string{"club.test:443": a.securePort, "club.test:80": a.plainPort}[wanted]
			return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
		},
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		response, err := (&http.Client{Transport: transport}).Get(address)
		if err == nil {
			Check(t, response.Body.Close())
			return response, response.TLS.PeerCertificates[0]
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

//nolint:bodyclose // get closes it
func TestADomainGetsACertificateThatOutlivesARestart(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		t.Setenv("PLACAR_DB", kind(t))
		a := startPebble(t, 90*24*time.Hour)
		await, stop := a.serve(t, "Club.Test")
		await("https://club.test/setup/")
		response, first := a.get(t, "http://club.test/login?next=%2Fabout")
		Equal(t, []string{response.Request.URL.String(), response.Proto, response.Status},
			[]string{"https://club.test/login?next=%2Fabout", "HTTP/2.0", "200 OK"})
		Equal(t, response.Header.Get("Strict-Transport-Security") != "", true)
		stop()

		_, stop = a.serve(t, "club.test")
		defer stop()
		_, again := a.get(t, "https://club.test/healthz")
		Equal(t, again.Equal(first), true)
		Equal(t, a.orders.Load(), 1)
	})
}

//nolint:bodyclose // get closes it
func TestACertificateIsRenewedWhileTheSiteServes(t *testing.T) {
	t.Setenv("PLACAR_DB", dbtest.SQLite(t))
	a := startPebble(t, 4*time.Second)
	await, stop := a.serve(t, "club.test", "--acme-check-every", "500ms")
	defer stop()
	await("Got a certificate")
	_, first := a.get(t, "https://club.test/healthz")
	await("Got a certificate")
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if _, served := a.get(t, "https://club.test/healthz"); served.NotAfter.After(first.NotAfter) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal("the first certificate is still served")
		}
	}
}

func TestAWrongRecordAndATakenPortAreExplained(t *testing.T) {
	t.Setenv("PLACAR_DB", dbtest.SQLite(t))
	a := startPebble(t, time.Hour)
	await, stop := a.serve(t, "elsewhere.test")
	await("elsewhere.test does not lead to this machine")
	stop()

	taken := Must(net.Listen("tcp", "127.0.0.1:"+a.plainPort))(t)
	defer taken.Close()
	for domain, want := range map[string]string{
		"club.test": "is listening on 127.0.0.1:" + a.plainPort + ", which --domain needs", "https://club.test/": "is not a domain",
		"*.club.test": "is not a domain", "127.0.0.1": "is not a domain",
	} {
		if said, err := a.command(t, domain).CombinedOutput(); err == nil || !strings.Contains(string(said), want) {
			t.Errorf("%s: %v: %s", domain, err, said)
		}
	}
}
