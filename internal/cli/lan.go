package cli

import (
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/yeqown/go-qrcode/v2"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// lanAddress is this machine's address on the local network.
func lanAddress() (string, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return "", err
	}
	var all []netip.Addr
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&net.FlagPointToPoint != 0 { // unplugged, or a VPN
			continue
		}
		addresses, err := i.Addrs()
		if err != nil {
			return "", err
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				all = append(all, prefix.Addr())
			}
		}
	}
	return likeliestLAN(all)
}

// likeliestLAN prefers the ranges that routers hand out to the one that containers get.
func likeliestLAN(addresses []netip.Addr) (string, error) {
	for _, network := range []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"} {
		if i := slices.IndexFunc(addresses, netip.MustParsePrefix(network).Contains); i >= 0 {
			return addresses[i].String(), nil
		}
	}
	return "", apperr.Conflict("lan_missing")
}

// showToPhones prints the site's address as a QR code, if it serves the local network.
func (h host) showToPhones(c *console) error {
	if !h.LAN {
		return nil
	}
	code, err := qrcode.NewWith(h.public(), qrcode.WithEncodingMode(qrcode.EncModeByte),
		qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionLow))
	if err != nil {
		return err
	}
	c.say(i18n.M("cli.lan").With("URL", h.public()))
	return code.Save(terminalCode{c.out})
}

// A terminalCode is a qrcode.Writer that prints two modules in each character.
type terminalCode struct{ out io.Writer }

func (t terminalCode) Write(matrix qrcode.Matrix) error {
	const margin, blackOnWhite, reset = 4, "\x1b[30;107m", "\x1b[0m" // whatever colours the terminal has
	modules := matrix.Bitmap()
	dark := func(x, y int) int {
		if min(x, y) >= 0 && max(x, y) < len(modules) && modules[y][x] {
			return 1
		}
		return 0
	}
	var text strings.Builder
	for y := -margin; y < len(modules)+margin; y += 2 {
		text.WriteString(blackOnWhite)
		for x := -margin; x < len(modules)+margin; x++ {
			text.WriteString([]string{" ", "▀", "▄", "█"}[dark(x, y)+2*dark(x, y+1)])
		}
		text.WriteString(reset + "\n")
	}
	_, err := io.WriteString(t.out, text.String())
	return err
}

func (terminalCode) Close() error { return nil }
