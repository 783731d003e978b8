// Package browser drives the website in a real Chromium.
//
// PLACAR_TEST_CHROMIUM names the browser where it is not on PATH; none is ever
// downloaded. PLACAR_TEST_SCREENSHOTS names a folder for pictures of the pages.
// The accessibility check needs "npm ci" to have been run.
package browser

import (
	"os"
	"os/exec"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/placar/placar/test/apptest"
)

// A Browser is one running Chromium, for the site at one address.
type Browser struct {
	rod     *rod.Browser
	address string
}

// Start starts Chromium until the test ends, or skips the test if there is none.
func Start(tb testing.TB, address string) *Browser {
	tb.Helper()
	process := launcher.New().Bin(findChromium(tb)).Leakless(false).Headless(true).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("disable-sync").
		Set("disable-background-networking").Set("disable-component-update").
		// Without this, Chromium drops a click that comes after a page has loaded and before it is painted.
		Set("allow-pre-commit-input").
		// What no page needs here, and a third of the tests' time.
		Set("disable-extensions").Set("disable-software-rasterizer").
		Append("disable-features", "BackForwardCache", "RenderDocument", "PaintHolding",
			"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AutofillServerCommunication").
		// The accessibility check is a large script that runs once on each page. Optimising it costs more than it saves.
		Set("js-flags", "--max-optimized-bytecode-size=0 --no-maglev --min-semi-space-size=64 --single-threaded-gc --no-flush-bytecode").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	control := apptest.Must(process.Launch())(tb)
	b := &Browser{rod.New().ControlURL(control).NoDefaultDevice(), address}
	tb.Cleanup(func() {
		process.Kill()
		process.Cleanup()
	})
	apptest.Check(tb, b.rod.Connect())
	return b
}

func findChromium(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv("PLACAR_TEST_CHROMIUM"); path != "" {
		return path
	}
	// The headless shell is Chromium without its own windows and menus, and much lighter.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Skip("install Chromium, or set PLACAR_TEST_CHROMIUM to its path, to test in a browser")
	return ""
}
