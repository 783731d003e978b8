package operator

import (
	"bytes"

	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showArchive(v *request.Visit) error {
	if outcome, found := request.Carried[archive.Outcome](v); found {
		return v.Render(importedPage(outcome))
	}
	return v.Render(archivePage(v.Query()))
}

func importArchive(v *request.Visit) error {
	form, file, err := adminui.ReadImport(v)
	if err != nil {
		return v.Retry(form, err, archivePage)
	}
	httpserver.AllowLongWork(v.Writer)
	outcome, err := v.App.Archives.Import(v.Once(), v.Actor, bytes.NewReader(file), form.Text("slug"))
	if err != nil {
		return v.Retry(form, err, archivePage)
	}
	return request.RedirectWith(v, archivePath, outcome)
}
