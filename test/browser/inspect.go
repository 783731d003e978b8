package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/test/apptest"
)

// Inspect checks the open page as every page is checked, and keeps a picture of it under a name.
func (t *Tab) Inspect(name string) {
	t.tb.Helper()
	t.Screenshot(name)
	if overflow := t.Eval(findOverflow); overflow != "" {
		t.tb.Errorf("%s is wider than %d px: %s", name, t.options.Screen.Width, overflow)
	}
	t.reportComplaints()
}

const findOverflow = `() => {
	const width = document.documentElement.clientWidth;
	if (document.documentElement.scrollWidth <= width) return "";
	const beyond = [...document.body.querySelectorAll("*")].filter((element) => element.getBoundingClientRect().right > width);
	return beyond.slice(0, 3).map((element) => element.outerHTML.slice(0, 100)).join("\n") || "text runs out of its box";
}`

// Screenshot saves the whole page, if PLACAR_TEST_SCREENSHOTS names a folder.
func (t *Tab) Screenshot(name string) {
	t.tb.Helper()
	folder := os.Getenv("PLACAR_TEST_SCREENSHOTS")
	if folder == "" {
		return
	}
	if !t.options.NoScript {
		t.Eval(`async () => { await document.fonts.ready }`)
	}
	size := apptest.Must(proto.PageGetLayoutMetrics{}.Call(t.Page))(t.tb).CSSContentSize
	whole := &proto.PageCaptureScreenshot{
		CaptureBeyondViewport: true, Clip: &proto.PageViewport{Width: size.Width, Height: size.Height, Scale: 1},
	}
	picture := apptest.Must(t.Page.Timeout(stepTimeout).Screenshot(false, whole))(t.tb)
	apptest.Check(t.tb, os.MkdirAll(folder, 0o750)) //nolint:gosec // whoever runs the test names the folder
	file := fmt.Sprintf("%s-%d-%s.png", name, t.options.Screen.Width, t.options.Language)
	apptest.Check(t.tb, os.WriteFile(filepath.Join(folder, file), picture, 0o600)) //nolint:gosec // as above
}

// Axe is the source of axe-core.
type Axe string

// LoadAxe reads axe-core for a test two folders below the root, or skips it if that is not installed.
func LoadAxe(tb testing.TB) Axe {
	tb.Helper()
	source, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	if err != nil {
		tb.Skip(`run "npm ci" to check accessibility with axe-core`)
	}
	return Axe(source)
}

// Check fails the test for each serious finding on a tab's open page. The tab needs JavaScript.
func (axe Axe) Check(t *Tab, name string) {
	t.tb.Helper()
	apptest.Must(proto.RuntimeEvaluate{Expression: string(axe)}.Call(t.Page))(t.tb)
	if findings := t.Eval(runAxe); findings != "" {
		t.tb.Errorf("%s is not accessible:\n%s", name, findings)
	}
}

// runAxe leaves out the rules whose findings are never serious, since they would be dropped.
const runAxe = `async () => {
	const isSerious = (finding) => ["serious", "critical"].includes(finding.impact);
	const lesser = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule));
	const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
	const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
	return violations.filter(isSerious)
		.map((violation) => violation.id + ": " + violation.nodes[0].html + "\n" + violation.nodes[0].failureSummary)
		.join("\n");
}`

// listen collects errors. A page's own status is left to the test, which may want a refusal.
func (t *Tab) listen() {
	go t.Page.Context(t.tb.Context()).EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			t.complain(e.ExceptionDetails.Text + " " + e.ExceptionDetails.Exception.Description)
		},
		func(e *proto.RuntimeConsoleAPICalled) {
			if e.Type == proto.RuntimeConsoleAPICalledTypeError && len(e.Args) > 0 {
				t.complain(e.Args[0].Value.String())
			}
		},
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == proto.LogLogEntryLevelError && e.Entry.Source != proto.LogLogEntrySourceNetwork {
				t.complain(e.Entry.Text)
			}
		},
		func(e *proto.NetworkResponseReceived) {
			if e.Response.Status >= 400 && e.Type != proto.NetworkResourceTypeDocument && e.Type != proto.NetworkResourceTypeFetch {
				t.complain(fmt.Sprint(e.Response.URL, " answered ", e.Response.Status))
			}
		})()
}

func (t *Tab) complain(complaint string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.complaints = append(t.complaints, complaint)
}

func (t *Tab) reportComplaints() {
	t.tb.Helper()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, complaint := range t.complaints {
		t.tb.Error("the browser complained: ", complaint)
	}
	t.complaints = nil
}

// ExpectComplaints requires that the browser complain with each of some phrases while the test does a thing.
func (t *Tab) ExpectComplaints(do func(), phrases ...string) {
	t.tb.Helper()
	t.reportComplaints()
	do()
	for _, phrase := range phrases {
		for deadline := time.Now().Add(stepTimeout); !t.takeComplaints(phrase); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.tb.Fatalf("the browser never said %q", phrase)
			}
		}
	}
}

func (t *Tab) takeComplaints(phrase string) (found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := len(t.complaints)
	t.complaints = slices.DeleteFunc(t.complaints, func(complaint string) bool { return strings.Contains(complaint, phrase) })
	return len(t.complaints) < before
}
