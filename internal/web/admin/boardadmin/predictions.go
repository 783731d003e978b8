package boardadmin

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showPredictions(v *request.Visit, b board.View) error {
	httpserver.AllowLongWork(v.Writer)
	c, err := v.App.Boards.ComparePredictions(v.Context(), v.Actor, b.Ref())
	if err != nil {
		return err
	}
	return v.Render(predictionsPage(c))
}

func adopt(v *request.Visit, b board.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	adopted, err := v.App.Boards.Adopt(v.Context(), v.Actor, b.Ref(), form.Get("label"))
	done := i18n.M("prediction.adopted").With("System", adopted.Settings.Rating.Name(v.Language))
	return adminui.Conclude(v, adminui.BoardPath(b, "/predictions"), done, err)
}
