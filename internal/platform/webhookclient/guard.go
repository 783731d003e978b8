package webhookclient

import (
	"net/netip"
	"slices"
)

// notPublic is what netip's own tests leave out, from IANA's registries of special addresses.
var notPublic = prefixes(
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24",
	"198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"168.63.129.16/32", // public in form, but Azure's own host
	"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20")

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// nat64 is how a host with only IPv6 reaches the IPv4 address in the last four bytes.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(texts ...string) (parsed []netip.Prefix) {
	for _, text := range texts {
		parsed = append(parsed, netip.MustParsePrefix(text))
	}
	return parsed
}

// A Guard lets public addresses through, and those of its ranges. Without one,
// an admin could have the server call on its own network.
type Guard []netip.Prefix

// Allows reports whether an address may be called.
func (g Guard) Allows(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	holds := func(p netip.Prefix) bool { return p.Contains(address) }
	public := address.IsGlobalUnicast() && !address.IsPrivate() &&
		(address.Is4() || holds(globalIPv6)) && !slices.ContainsFunc(notPublic, holds)
	return public || slices.ContainsFunc(g, holds)
}
