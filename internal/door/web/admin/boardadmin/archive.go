package boardadmin

import (
	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/i18n"
)

func askToArchive(v *visit.Visit, b board.View) error {
	return v.Render(question(b, admin.Question{
		Ask: i18n.M("web.boardadmin.archive_ask"), Consequence: i18n.M("web.boardadmin.archive_hint"),
		Yes: i18n.M("web.boardadmin.archive"), Back: admin.BoardPath(b, "/settings"),
	}, visit.Form{}))
}

func archive(v *visit.Visit, b board.View) error {
	return setArchived(v, b, true, i18n.M("web.boardadmin.archived"))
}

func reopen(v *visit.Visit, b board.View) error {
	return setArchived(v, b, false, i18n.M("web.boardadmin.reopened"))
}

func setArchived(v *visit.Visit, b board.View, archived bool, done i18n.Message) error {
	_, err := v.App.Boards.Update(v.Context(), v.Actor, b.Ref(), func(d *board.Details) { d.Archived = archived })
	return admin.Conclude(v, admin.BoardPath(b, "/settings"), done, err)
}
