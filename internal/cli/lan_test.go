package cli

import (
	"net/netip"
	"strings"
	"testing"
)

func TestTheRoomsNetworkComesBeforeThatOfContainers(t *testing.T) {
	for listed, want := range map[string]string{
		"127.0.0.1 172.17.0.1 fe80::1 192.168.1.20": "192.168.1.20",
		"172.17.0.1 10.0.0.7":                       "10.0.0.7",
		"172.20.10.2":                               "172.20.10.2",
		"127.0.0.1 169.254.3.4 203.0.113.9":         "",
	} {
		var addresses []netip.Addr
		for address := range strings.FieldsSeq(listed) {
			addresses = append(addresses, netip.MustParseAddr(address))
		}
		if got, err := likeliestLAN(addresses); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: %q, %v", listed, got, err)
		}
	}
}
