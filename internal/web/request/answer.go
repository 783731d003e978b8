package request

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/httpserver"
)

type contextKey struct{}

// From is the visit for which a template is being rendered.
func From(ctx context.Context) *Visit { return ctx.Value(contextKey{}).(*Visit) }

// Render answers with a page.
func (v *Visit) Render(page templ.Component) error { return v.RenderStatus(http.StatusOK, page) }

// RenderForm answers with a page that holds a form, and with the status of its refusal if it has one.
func (v *Visit) RenderForm(form Form, page templ.Component) error {
	if form.Refusal == nil {
		return v.Render(page)
	}
	return v.RenderStatus(httpserver.Status(form.Refusal.Kind), page)
}

// Retry shows a form again with the refusal in err, or gives back any other error.
func (v *Visit) Retry(form Form, err error, page func(Form) templ.Component) error {
	if err := form.Refuse(err); err != nil {
		return err
	}
	return v.RenderForm(form, page(form))
}

// Submit gives a posted form to act, which answers it. If act is refused, again shows the form with the refusal.
func (v *Visit) Submit(act, again func(Form) error) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if err := form.Refuse(act(form)); err != nil || form.Refusal == nil {
		return err
	}
	return again(form)
}

// RenderStatus sends nothing unless the whole page renders.
func (v *Visit) RenderStatus(status int, page templ.Component) error {
	v.takeFlash()
	var body strings.Builder
	if err := page.Render(v.Context(), &body); err != nil {
		return err
	}
	v.rendered = true
	answer := renderedPage{Status: status, HTML: body.String()}
	// A page that cannot be stored is still better sent than lost.
	if !v.redirectsPages || v.redirectToPage(answer) != nil {
		v.send(answer)
	}
	return nil
}

func (v *Visit) send(page renderedPage) {
	v.Writer.Header().Del("ETag") // that of a file which failed
	v.Writer.Header().Set("Cache-Control", "private, no-cache")
	// A sign-in form that came back from a cache would count as a repeat, and be given a session that may have ended.
	if v.SignedIn() || v.storedPage != "" || strings.Contains(page.HTML, `type="password"`) {
		v.Writer.Header().Set("Cache-Control", "private, no-store")
	}
	v.Writer.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.Writer.WriteHeader(page.Status)
	_, _ = io.WriteString(v.Writer, page.HTML) // this fails only when the visitor has left
}

// Redirect sends the visitor to a page of the site.
func (v *Visit) Redirect(path string) error {
	http.Redirect(v.Writer, v.Request, Local(path), http.StatusSeeOther)
	return nil
}
