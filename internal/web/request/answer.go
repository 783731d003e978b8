package request

import (
	"bytes"
	"context"
	"net/http"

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

// RenderStatus sends nothing unless the whole page renders.
func (v *Visit) RenderStatus(status int, page templ.Component) error {
	v.takeFlash()
	var body bytes.Buffer
	if err := page.Render(v.Context(), &body); err != nil {
		return err
	}
	v.Writer.Header().Del("ETag") // that of a file which failed
	v.Writer.Header().Set("Cache-Control", "private, no-cache")
	if v.SignedIn() {
		v.Writer.Header().Set("Cache-Control", "private, no-store")
	}
	v.Writer.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.Writer.WriteHeader(status)
	_, _ = body.WriteTo(v.Writer) // this fails only when the visitor has left
	return nil
}

// Redirect sends the visitor to a page of the site.
func (v *Visit) Redirect(path string) error {
	http.Redirect(v.Writer, v.Request, Local(path), http.StatusSeeOther)
	return nil
}
