package cli

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
)

// inUseOnWindows is WSAEADDRINUSE, which Go does not count as EADDRINUSE.
const inUseOnWindows = syscall.Errno(10048)

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// checkAddress refuses what is not host:port. Go would take an empty one for any port of every interface.
func checkAddress(flag, address string) error {
	if _, port, _ := net.SplitHostPort(address); !isPort(port) {
		return apperr.Invalid("address_invalid").With("Flag", flag).With("Address", address)
	}
	return nil
}

// listen opens the address that a flag gave, or says why it cannot.
func listen(ctx context.Context, flag, address string, proxies ...netip.Prefix) (net.Listener, error) {
	if err := checkAddress(flag, address); err != nil {
		return nil, err
	}
	listener, err := httpserver.Listen(ctx, address, proxies...)
	refusal := apperr.Invalid("address_foreign")
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		refusal = apperr.Conflict("address_in_use")
	case errors.Is(err, fs.ErrPermission):
		refusal = apperr.Forbidden("address_forbidden")
	}
	return nil, refusal.With("Flag", flag).With("Address", address)
}

// parseWebAddress is nil for what is not an http or https URL.
func parseWebAddress(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.Port() != "" && !isPort(u.Port()) {
		return nil
	}
	return u
}

func checkBaseURL(text string) error {
	if base := parseWebAddress(text); text != "" && (base == nil || strings.TrimSuffix(text, "/") != base.Scheme+"://"+base.Host) {
		return apperr.Invalid("base_url_invalid").With("Text", text)
	}
	return nil
}

// checkAPIURL is for the flags that send a service's requests to a fake.
func checkAPIURL(flag, text string) error {
	if text != "" && parseWebAddress(text) == nil {
		return apperr.Invalid("api_url_invalid").With("Flag", flag)
	}
	return nil
}

func parseRanges(texts []string, refusal *apperr.Error) (ranges []netip.Prefix, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, refusal.With("Text", text)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}
