package httpserver

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

type clientKey struct{}

// ClientAddress is what a request is counted by: the IPv4 address or the IPv6
// network that it came from. Behind a trusted proxy it is the one that the proxy saw.
func ClientAddress(r *http.Request) string { return network(client(r)).String() }

func client(r *http.Request) netip.Addr {
	if forwarded, ok := r.Context().Value(clientKey{}).(netip.Addr); ok {
		return forwarded
	}
	return parseAddress(r.RemoteAddr)
}

// withClient reads X-Forwarded-For from the right, and stops at the first hop
// that is not trusted: whatever is left of that, the client wrote itself.
func withClient(r *http.Request, proxies []netip.Prefix) *http.Request {
	if len(proxies) == 0 {
		return r
	}
	address := parseAddress(r.RemoteAddr)
	isProxy := func() bool {
		return slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
	}
	ctx := context.WithValue(r.Context(), trustedKey{}, isProxy())
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before := parseAddress(strings.TrimSpace(hop))
		if !isProxy() || !before.IsValid() {
			break
		}
		address = before
	}
	return r.WithContext(context.WithValue(ctx, clientKey{}, address))
}

// parseAddress takes an address with or without a port, and gives the zero
// address for anything else.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// network is what a rate is counted by. One IPv6 subscriber holds a whole /64.
func network(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// Peer is the address that a request's connection came from. Trusted says that it is a proxy whose word was taken.
func Peer(r *http.Request) (address netip.Addr, trusted bool) {
	trusted, _ = r.Context().Value(trustedKey{}).(bool)
	return parseAddress(r.RemoteAddr), trusted
}

type trustedKey struct{}
