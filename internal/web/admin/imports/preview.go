package imports

import (
	"bytes"
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A preview is what a file would do. Its form is the page's query, which the
// button that imports sends again, so that what is stored is what was shown.
type preview struct {
	community.Access
	importer.Outcome
	form     request.Form
	fileName string
	boards   []board.View
	// questions are those that have answers to choose from.
	questions []importer.Question
}

func fieldOf(column int) string { return "column" + strconv.Itoa(column+1) }

func referenceOf(column int) string { return "header" + strconv.Itoa(column+1) }

func replaceField(n int) string { return "replace" + strconv.Itoa(n+1) }

func readRequest(v *request.Visit, a community.Access) (r importer.Request, err error) {
	if r.Upload, err = request.PathID[id.Upload](v, "upload"); err != nil {
		return r, err
	}
	file, err := v.App.Imports.LoadUpload(v.Context(), v.Actor, a.Slug, r.Upload)
	form := v.Query()
	r.File, r.FileName, r.Options = bytes.NewReader(file.Content), file.FileName, readOptions(form)
	if r.Board = (board.Ref{Community: a.Slug, Board: form.Get("board")}); r.Board.Board == "" {
		r.Board.Board, r.BoardName, r.Type = text.Slug(form.Get("name")), form.Text("name"), standing.Type(form.Get("type"))
		r.NewBoard = true
	}
	httpserver.AllowLongWork(v.Writer)
	return r, err
}

func readOptions(form request.Form) sheet.Options {
	o := sheet.Options{
		DateOrder: notation.DateOrder(form.Get("date-order")), DecimalMark: notation.DecimalMark(form.Get("decimal-mark")),
		Teams: sheet.Teams(form.Get("teams")), Rows: sheet.RowsHold(form.Get("rows")), Zeros: sheet.Zeros(form.Get("zeros")),
		Best: sheet.Best(form.Get("best")), Keep: sheet.Keep(form.Get("keep")), Sheet: form.Text("sheet"),
		OwnSide: form.Text("own-side"), HasHeader: form.Checked("header"),
		Date: form.Text("date"), IgnoreRemarks: form.Checked("ignore-remarks"),
	}
	if year := form.Text("year"); year != "" {
		o = o.With(sheet.Setting{Name: "year", Value: year})
	}
	for column := range grid.MaxColumns {
		if field := form.Get(fieldOf(column)); field != "" {
			o.Map = append(o.Map,
				sheet.Mapping{Field: field, Column: cmp.Or(form.Get(referenceOf(column)), strconv.Itoa(column+1))})
		}
	}
	for n := range sheet.MaxReplacements {
		if pair := form.Get(replaceField(n)); pair != "" {
			o.Replace = append(o.Replace, sheet.Replacement(pair))
		}
	}
	if each := form.Get("each"); each != "" {
		o.Map = append(o.Map, sheet.Mapping{Field: each, Column: "*"})
	}
	return o
}

func showPreview(v *request.Visit, a community.Access) error {
	if v.Query().Has(answerField(0)) {
		return v.Redirect(urls.With(v.Request.URL.EscapedPath(), withAnswers(v.Query().Values)))
	}
	return renderPreview(v, a, nil)
}

func answerField(question int) string { return "answer" + strconv.Itoa(question+1) }

// maxQuestions is more than a file is ever asked.
const maxQuestions = 20

// withAnswers moves the chosen answers into the page's own controls, where they can be seen and changed.
func withAnswers(query url.Values) url.Values {
	for question := range maxQuestions {
		answer, _ := url.ParseQuery(query.Get(answerField(question))) // what cannot be read answers nothing
		query.Del(answerField(question))
		for name, values := range answer {
			if name == "own-side" && query.Get("own-name") != "" {
				values = []string{query.Get("own-name")}
			}
			query[name] = values
		}
	}
	query.Del("own-name")
	return query
}

// controlsOf gives an answer as the values of the page's controls.
func (p preview) controlsOf(answer sheet.Answer) string {
	controls := url.Values{}
	for _, s := range answer {
		field, reference, _ := strings.Cut(s.Value, "=")
		column := slices.IndexFunc(p.Columns, func(c sheet.Column) bool { return c.Reference == reference })
		if number, err := strconv.Atoi(reference); err == nil {
			column = number - 1
		}
		switch {
		case s.Name == "board":
			controls.Set("name", s.Value)
		case s.Name != "map":
			controls.Set(strings.ReplaceAll(s.Name, "_", "-"), s.Value)
		case reference == "*":
			controls.Set("each", field)
		case column >= 0:
			controls.Set(fieldOf(column), field)
			controls.Set(referenceOf(column), reference)
		}
	}
	return controls.Encode()
}

// renderPreview shows why an import was refused, if it was, above what the file would do now.
func renderPreview(v *request.Visit, a community.Access, refusal error) error {
	request, err := readRequest(v, a)
	if err != nil {
		return adminui.Conclude(v, adminui.Path(a, root), i18n.Message{}, err)
	}
	p := preview{Access: a, form: v.Query(), fileName: request.FileName}
	if p.boards, err = openBoards(v, a); err != nil {
		return err
	}
	request.SkipBadRows = true
	if p.Outcome, err = v.App.Imports.Import(db.DryRun(v.Context()), v.Actor, request); err != nil {
		p.Outcome = importer.Outcome{}
	}
	if unread, ok := errors.AsType[*sheet.UnreadError](err); ok {
		p.Columns = unread.Columns
	}
	if unsettled, ok := errors.AsType[*importer.QuestionsError](err); ok && unsettled.Advice() != nil {
		p.questions = unsettled.Questions
	}
	if err = cmp.Or(err, refusal); err != nil {
		found, refused := apperr.From(err)
		if !refused {
			return err
		}
		p.form.Refusal = new(*found)
		p.form.Refusal.Message = onPage(found.Message)
	}
	return v.Render(previewPage(p))
}

// onPage has a message that names a flag name the page's control for it.
func onPage(m i18n.Message) i18n.Message {
	if reworded := i18n.M("web.imports.reworded." + m.ID); reworded.Known() {
		m.ID = reworded.ID
	}
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		if arg.Message != nil {
			m.Args[i].Message = new(onPage(*arg.Message))
		}
	}
	return m
}

func confirm(v *request.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	request, err := readRequest(v, a)
	if err != nil {
		return adminui.Conclude(v, adminui.Path(a, root), i18n.Message{}, err)
	}
	request.SkipBadRows, request.Terms = form.Checked("skip"), form.Terms()
	request.Corrections = importer.Correcting(form.Get("corrections"))
	out, err := v.App.Imports.Import(v.Context(), v.Actor, request)
	if _, refused := apperr.From(err); refused {
		return renderPreview(v, a, err)
	} else if err != nil {
		return err
	}
	next := adminui.Path(a, root)
	switch {
	case out.AreMade(request.Corrections):
		return v.Done(urls.Board(out.Top.Ref()), i18n.M("web.imports.corrected"))
	case out.Total() == 0:
		return v.Done(next, i18n.M("web.imports.nothing"))
	case out.Guests > 0 && a.DiscordServer != "":
		next = adminui.Path(a, "/guests")
	case out.Top.Slug != "":
		next = urls.Board(out.Top.Ref())
	}
	return v.Done(next, i18n.M("web.imports.done").With("Added", added(v.Context(), out.Added)))
}
