package cli_test

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	pebbledb "github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/daemon"
)

// An authority is Pebble, the ACME test server, on loopback. It looks for a site on two ports of its own.
type authority struct {
	directory, securePort, plainPort string
	// roots holds that of the certificates that it issues.
	roots *x509.CertPool
	// orders counts those that it has been sent.
	orders atomic.Int64
}

// startPebble has the programs that the test starts trust it.
func startPebble(t *testing.T, validity time.Duration) *authority {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux does SSL_CERT_FILE make a program trust Pebble")
	}
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	a := &authority{securePort: daemon.FreePort(t), plainPort: daemon.FreePort(t), roots: x509.NewCertPool()}
	quiet, store := log.New(io.Discard, "", 0), pebbledb.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(validity.Seconds())}})
	validator := va.New(quiet, Must(strconv.Atoi(a.plainPort))(t), Must(strconv.Atoi(a.securePort))(t), false, startDNS(t), store)
	front := wfe.New(quiet, store, validator, issuer, nil, false, false, 0, 0)
	handler := front.Handler()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/order-plz" {
			a.orders.Add(1)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	a.directory = server.URL + wfe.DirectoryPath
	a.roots.AddCert(issuer.GetRootCert(0).Cert)

	trusted := filepath.Join(t.TempDir(), "pebble.pem")
	daemon.Write(t, trusted, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	t.Setenv("SSL_CERT_FILE", trusted)
	return a
}

// startDNS serves Pebble two names, both on loopback: club.test is the site's, and nothing listens at elsewhere.test.
func startDNS(t *testing.T) (address string) {
	t.Helper()
	records := map[string]net.IP{"club.test.": net.IPv4(127, 0, 0, 1), "elsewhere.test.": net.IPv4(127, 0, 0, 2)}
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	//nolint:errcheck // it ends with its listener
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, asked *dns.Msg) {
		answer, question := new(dns.Msg).SetReply(asked), asked.Question[0]
		if ip := records[question.Name]; ip != nil && question.Qtype == dns.TypeA {
			answer.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: ip}}
		}
		_ = w.WriteMsg(answer)
	}))
	return listener.Addr().String()
}
