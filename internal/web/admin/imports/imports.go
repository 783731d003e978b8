// Package imports has the pages by which an admin uploads a file, sees how it
// would be read, imports it, and undoes that.
package imports

import (
	"context"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const root = "/imports"

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get(root, community.ManageBoards, show),
		adminui.Post(root, community.ManageBoards, upload).WithFile(importer.MaxUploadBytes),
		adminui.Get(root+"/progress", community.ManageBoards, showProgress),
		adminui.Get(root+"/files/{upload}", community.ManageBoards, showPreview),
		adminui.Post(root+"/files/{upload}", community.ManageBoards, confirm),
		adminui.Get(root+"/undo/{import}", community.ManageBoards, askToUndo),
		adminui.Post(root+"/undo/{import}", community.ManageBoards, undo),
	}
}

func show(v *request.Visit, a community.Access) error { return render(v, a, v.Query()) }

func render(v *request.Visit, a community.Access, form request.Form) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	past, err := v.App.Imports.List(v.Context(), v.Actor, a.Slug, request)
	if err != nil {
		return err
	}
	boards, err := openBoards(v, a)
	if err != nil {
		return err
	}
	older := ""
	if past.More {
		older = urls.With(adminui.Path(a, root), url.Values{"offset": {adminui.Number(request.Offset + len(past.Items))}})
	}
	return v.RenderForm(form, importsPage(a, form, boards, past.Items, older))
}

// openBoards lists those that can take a file.
func openBoards(v *request.Visit, a community.Access) ([]board.View, error) {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	return slices.DeleteFunc(boards, func(b board.View) bool { return !b.TakesResults() || b.Type.Gallery() }), err
}

func upload(v *request.Visit, a community.Access) error {
	form, content, err := adminui.ReadImport(v)
	refuse := func(err error) error {
		if err := form.Refuse(err); err != nil {
			return err
		}
		return render(v, a, form)
	}
	if err != nil {
		return refuse(err)
	}
	if pasted := form.Get("rows"); form.FileName == "" && strings.TrimSpace(pasted) != "" {
		form.FileName, content = v.Language.Say(i18n.M("web.imports.pasted")), []byte(pasted)
	}
	kept, err := v.App.Imports.StoreUpload(v.Once(), v.Actor, a.Slug, importer.Upload{FileName: form.FileName, Content: content})
	if err != nil {
		return refuse(err)
	}
	name := strings.ReplaceAll(strings.TrimSuffix(form.FileName, path.Ext(form.FileName)), "_", " ")
	preview := adminui.Path(a, root+"/files/"+adminui.Number(kept))
	return v.Redirect(urls.With(preview, url.Values{"board": {form.Get("board")}, "name": {name}}))
}

// showProgress answers the page's script, which asks while a form is on its way.
func showProgress(v *request.Visit, a community.Access) error {
	progress, err := v.App.Imports.Progress(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	v.Writer.Header().Set("Content-Type", "application/json")
	v.Writer.Header().Set("Cache-Control", "no-store")
	return json.NewEncoder(v.Writer).Encode([2]int{progress.Done, progress.Total})
}

func askToUndo(v *request.Visit, a community.Access) error {
	which, err := request.PathID[id.Import](v, "import")
	if err != nil {
		return err
	}
	i, err := v.App.Imports.Get(v.Context(), v.Actor, a.Slug, which)
	if err != nil {
		return err
	}
	moves, err := previewui.Of(v, func(ctx context.Context) error {
		_, err := v.App.Imports.Undo(ctx, v.Actor, a.Slug, which)
		return err
	})
	if err != nil {
		return adminui.Conclude(v, adminui.Path(a, root), i18n.Message{}, err)
	}
	return v.Render(undoPage(a, i, previewui.Moves(moves)))
}

func undo(v *request.Visit, a community.Access) error {
	which, err := request.PathID[id.Import](v, "import")
	if err != nil {
		return err
	}
	httpserver.AllowLongWork(v.Writer)
	_, err = v.App.Imports.Undo(v.Context(), v.Actor, a.Slug, which)
	return adminui.Conclude(v, adminui.Path(a, root), i18n.M("web.imports.undone"), err)
}
