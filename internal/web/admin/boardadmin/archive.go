package boardadmin

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func askToArchive(v *request.Visit, b board.View) error {
	return v.Render(question(b, adminui.Question{
		Ask: i18n.M("web.boardadmin.archive_ask"), Consequence: i18n.M("web.boardadmin.archive_hint"),
		Yes: i18n.M("web.boardadmin.archive"), Back: adminui.BoardPath(b, "/settings"),
	}, request.Form{}))
}

func archive(v *request.Visit, b board.View) error {
	return setArchived(v, b, true, i18n.M("web.boardadmin.archived"))
}

func reopen(v *request.Visit, b board.View) error {
	return setArchived(v, b, false, i18n.M("web.boardadmin.reopened"))
}

func setArchived(v *request.Visit, b board.View, archived bool, done i18n.Message) error {
	_, err := v.App.Boards.Update(v.Context(), v.Actor, b.Ref(), func(d *board.Details) { d.Archived = archived })
	return adminui.Conclude(v, adminui.BoardPath(b, "/settings"), done, err)
}
