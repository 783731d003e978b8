package operator

import (
	"bytes"

	"github.com/placar/placar/internal/door/gate"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/archive"
	"github.com/placar/placar/internal/feature/importer"
	"github.com/placar/placar/internal/platform/fault"
)

func showArchive(v *visit.Visit) error {
	if outcome, found := visit.Carried[archive.Outcome](v); found {
		return v.Render(arrivalPage(outcome))
	}
	return v.Render(archivePage(v.Query()))
}

func importArchive(v *visit.Visit) error {
	form, file, err := v.Upload(importer.MaxUploadBytes)
	if fault.Code(err) == "form_too_large" {
		err = importer.ErrUploadTooLarge.At("file")
	}
	var outcome archive.Outcome
	if err == nil {
		gate.AllowLongWork(v.Writer)
		outcome, err = v.App.Archives.Import(v.Once(form, file), v.Actor, bytes.NewReader(file), form.Text("slug"))
	}
	if err != nil {
		return v.Retry(form, err, archivePage)
	}
	return visit.RedirectWith(v, archivePath, outcome)
}
