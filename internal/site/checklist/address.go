package checklist

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// A Visit is how the operator's request arrived, which shows what lies in front of the server.
type Visit struct {
	BaseURL string
	// Host is the one that the request asked for.
	Host string
	// Peer is the address that connected.
	Peer netip.Addr
	// Forwarded reports that it came with X-Forwarded-For, and Trusted that the peer is a proxy whose word is taken.
	Forwarded, Trusted bool
}

func (h Host) checkAddress(v Visit) Line {
	line := h.judgeAddress(v)
	line.Message = line.Message.With("URL", v.BaseURL).With("Host", text.Quote(v.Host)).With("Peer", v.Peer.String())
	return line
}

func (h Host) judgeAddress(v Visit) Line {
	base, err := url.Parse(v.BaseURL)
	if err != nil {
		return Line{Wrong, i18n.M("checklist.address.other")}
	}
	local := func(name string) bool {
		ip, _ := netip.ParseAddr(name)
		return name == "localhost" || ip.IsLoopback()
	}
	ip, _ := netip.ParseAddr(base.Hostname())
	switch opened := (&url.URL{Host: v.Host}).Hostname(); {
	case h.Certificate != nil:
		return h.checkCertificate()
	case v.Forwarded && !v.Trusted:
		return Line{Wrong, i18n.M("checklist.address.untrusted_proxy")}
	case !local(opened) && !strings.EqualFold(opened, base.Hostname()):
		return Line{Wrong, i18n.M("checklist.address.other")}
	case local(base.Hostname()):
		return Line{Off, i18n.M("checklist.address.local")}
	case base.Scheme != "https" && ip.IsPrivate():
		return Line{Fine, i18n.M("checklist.address.lan")}
	case base.Scheme != "https":
		return Line{Wrong, i18n.M("checklist.address.plain")}
	case !v.Forwarded:
		return Line{Wrong, i18n.M("checklist.address.not_forwarded")}
	default:
		return Line{Fine, i18n.M("checklist.address.proxy")}
	}
}

func (h Host) checkCertificate() Line {
	expires, failure := h.Certificate()
	if failure.ID != "" {
		return Line{Wrong, failure}
	}
	return Line{Fine, i18n.M("checklist.address.certificate").Nest("Date", i18n.Date(expires))}
}
