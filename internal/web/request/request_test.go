package request_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/test/apptest"
)

func TestLocalKeepsOnlyPathsOfTheSite(t *testing.T) {
	for address, want := range map[string]string{
		"/c/club?page=2#top": "/c/club?page=2#top",
		"":                   "/", "https://example.test": "/",
		"//example.test": "/", `/\example.test`: "/", "/\t/example.test": "/",
	} {
		if got := request.Local(address); got != want {
			t.Errorf("Local(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestAFlashIsSaidOnTheNextPageAndCleared(t *testing.T) {
	site, posted := &request.Site{BaseURL: "https://example.test"}, httptest.NewRecorder()
	before := &request.Visit{Site: site, Request: httptest.NewRequest(http.MethodPost, "/", nil), Writer: posted}
	apptest.Check(t, before.Done("/next", i18n.M("web.pager.page").Int("Page", 7)))
	cookie := apptest.Must(http.ParseSetCookie(posted.Header().Get("Set-Cookie")))(t)

	shown := httptest.NewRecorder()
	after := &request.Visit{Site: site, Request: httptest.NewRequest(http.MethodGet, "/next", nil), Writer: shown}
	after.Request.AddCookie(cookie)
	apptest.Check(t, after.Render(templ.NopComponent))
	cleared := apptest.Must(http.ParseSetCookie(shown.Header().Get("Set-Cookie")))(t)
	if said := after.Say(after.Flash); said != "Page 7" || !cookie.Secure || cleared.MaxAge >= 0 {
		t.Errorf("said %q with the cookies %v and then %v", said, cookie, cleared)
	}
}

func TestAnUploadPastTheLimitKeepsWhatWasTyped(t *testing.T) {
	upload := func(size int) (request.Form, []byte, error) {
		var body bytes.Buffer
		parts := multipart.NewWriter(&body)
		apptest.Check(t, parts.WriteField("note", "typed"))
		apptest.Must(apptest.Must(parts.CreateFormFile("picture", "proof.png"))(t).Write(make([]byte, size)))(t)
		apptest.Check(t, parts.Close())
		v := &request.Visit{Request: httptest.NewRequest(http.MethodPost, "/", &body), Writer: httptest.NewRecorder()}
		v.Request.Header.Set("Content-Type", parts.FormDataContentType())
		v.Route = v.Route.WithFile(1_000_000)
		return v.Upload()
	}
	if form, file, err := upload(1000); err != nil || len(file) != 1000 || form.Get("note") != "typed" {
		t.Errorf("read %v and %d bytes: %v", form, len(file), err)
	}
	form, _, err := upload(3_000_000)
	apptest.Refused(t, err, "form_too_large")
	if form.Get("note") != "typed" {
		t.Errorf("kept %v", form)
	}
}
