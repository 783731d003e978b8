package browser

import (
	"cmp"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/test/apptest"
)

// stepTimeout is how long one step may take on a busy machine.
const stepTimeout = 45 * time.Second

// A Screen is a size in CSS pixels.
type Screen struct{ Width, Height int }

// Phone is a common phone's screen.
func Phone() Screen { return Screen{360, 740} }

// Desktop is a laptop's screen.
func Desktop() Screen { return Screen{1280, 800} }

// Wall is a screen in a room.
func Wall() Screen { return Screen{1920, 1080} }

// Options describe a visitor. The zero value has a desktop, JavaScript and English.
type Options struct {
	Screen   Screen
	NoScript bool
	Language i18n.Language
}

// A Tab is one visitor, with cookies of their own.
type Tab struct {
	// Page is there for what Tab lacks. Rod's own Click hangs without JavaScript.
	Page *rod.Page

	tb      testing.TB
	address string
	options Options

	mu         sync.Mutex
	complaints []string
}

// Tab opens a blank tab. Script errors and breaches of the content policy fail the test.
func (b *Browser) Tab(tb testing.TB, options Options) *Tab {
	tb.Helper()
	options.Screen, options.Language = cmp.Or(options.Screen, Desktop()), cmp.Or(options.Language, i18n.English)
	visitor := apptest.Must(b.rod.Incognito())(tb)
	t := &Tab{Page: apptest.Must(visitor.Page(proto.TargetCreateTarget{}))(tb), tb: tb, address: b.address, options: options}
	tb.Cleanup(func() {
		t.reportComplaints()
		apptest.Check(tb, visitor.Close())
	})
	apptest.Must(t.Page.SetExtraHeaders([]string{"Accept-Language", string(options.Language)}))(tb)
	size := proto.EmulationSetDeviceMetricsOverride{Width: options.Screen.Width, Height: options.Screen.Height, DeviceScaleFactor: 1}
	lessMotion := []*proto.EmulationMediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	apptest.Check(tb, t.Page.SetViewport(&size))
	apptest.Check(tb, proto.EmulationSetScrollbarsHidden{Hidden: true}.Call(t.Page))
	apptest.Check(tb, proto.EmulationSetEmulatedMedia{Features: lessMotion}.Call(t.Page))
	apptest.Check(tb, proto.EmulationSetScriptExecutionDisabled{Value: options.NoScript}.Call(t.Page))
	t.listen()
	return t
}

// SignIn makes the tab the owner of a session, such as one from apptest's SignUp.
func (t *Tab) SignIn(token string) {
	t.tb.Helper()
	apptest.Check(t.tb, t.Page.SetCookies([]*proto.NetworkCookieParam{{Name: request.SessionCookie, Value: token, URL: t.address}}))
}

// Open goes to a path, and waits for the page to load.
func (t *Tab) Open(path string) {
	t.tb.Helper()
	t.Navigating(func() { apptest.Check(t.tb, t.Page.Timeout(stepTimeout).Navigate(t.address+path)) })
}

// Follow clicks a link or a button, and waits for the page that it leads to.
func (t *Tab) Follow(selector string) {
	t.tb.Helper()
	t.Navigating(func() { t.Click(selector) })
}

// Navigating waits for the page that leave leads to.
func (t *Tab) Navigating(leave func()) {
	t.tb.Helper()
	page := t.Page.Timeout(stepTimeout)
	defer page.CancelTimeout()
	loaded := page.WaitEvent(&proto.PageLoadEventFired{})
	leave()
	loaded()
	if page.GetContext().Err() != nil {
		t.tb.Fatal("no other page loaded after ", t.Eval(`() => location.href`))
	}
}

// Click clicks the middle of an element with the mouse.
func (t *Tab) Click(selector string) {
	t.tb.Helper()
	apptest.Check(t.tb, t.Page.Mouse.MoveTo(t.Middle(selector)))
	apptest.Check(t.tb, t.Page.Mouse.Click(proto.InputMouseButtonLeft, 1))
}

// Middle scrolls to an element and finds a point in it. It looks again if a live page replaces it meanwhile.
func (t *Tab) Middle(selector string) proto.Point {
	t.tb.Helper()
	for deadline := time.Now().Add(stepTimeout); ; time.Sleep(50 * time.Millisecond) {
		point, err := t.pointIn(t.find(selector))
		if err == nil {
			return point
		}
		if time.Now().After(deadline) {
			t.tb.Fatalf("%s cannot be seen: %v", selector, err)
		}
	}
}

func (t *Tab) pointIn(element *rod.Element) (proto.Point, error) {
	// A font that arrives between aiming and clicking would move the element.
	fonts, err := element.Eval(`() => document.fonts.status`)
	if err != nil {
		return proto.Point{}, err
	}
	if fonts.Value.Str() != "loaded" {
		return proto.Point{}, errors.New("its fonts are loading")
	}
	if err := (proto.DOMScrollIntoViewIfNeeded{ObjectID: element.Object.ObjectID}).Call(t.Page); err != nil {
		return proto.Point{}, err
	}
	shape, err := element.Shape()
	if err != nil {
		return proto.Point{}, err
	}
	if shape.OnePointInside() == nil {
		return proto.Point{}, errors.New("it has no size")
	}
	return *shape.OnePointInside(), nil
}

// Type replaces what is in a field.
func (t *Tab) Type(selector, text string) {
	t.tb.Helper()
	apptest.Must(t.find(selector).Eval(`function () { this.value = ""; this.focus() }`))(t.tb)
	apptest.Check(t.tb, t.Page.InsertText(text))
}

// Eval calls a JavaScript function, even where the page may run none, and gives its answer as text.
func (t *Tab) Eval(function string, arguments ...any) string {
	t.tb.Helper()
	return apptest.Must(t.Page.Timeout(stepTimeout).Eval(function, arguments...))(t.tb).Value.String()
}

// Expect waits until an element holds a phrase, on this page or one that is loading.
func (t *Tab) Expect(selector, phrase string) {
	t.tb.Helper()
	const read = `(selector) => document.querySelector(selector)?.textContent.replace(/\s+/g, " ") ?? ""`
	for deadline := time.Now().Add(stepTimeout); ; time.Sleep(50 * time.Millisecond) {
		var text string
		// A page that is being left cannot be read.
		answer, err := t.Page.Timeout(stepTimeout).Eval(read, selector)
		if err == nil {
			text = answer.Value.String()
		}
		if err == nil && strings.Contains(text, phrase) {
			return
		}
		if time.Now().After(deadline) {
			t.tb.Fatalf("%s never said %q: %s (%v)", selector, phrase, text, err)
		}
	}
}

func (t *Tab) find(selector string) *rod.Element {
	t.tb.Helper()
	element, err := t.Page.Timeout(stepTimeout).Element(selector)
	if err != nil {
		t.tb.Fatalf("%s: %v", selector, err)
	}
	return element
}
