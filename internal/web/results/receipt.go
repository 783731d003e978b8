package results

import (
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showReceipt(v *request.Visit) error { return renderReceipt(v, attempt{}) }

func renderReceipt(v *request.Visit, refused attempt) error {
	r, err := receiptOf(v)
	if err != nil {
		return err
	}
	link, err := v.App.Tournaments.LinkOf(v.Context(), v.Actor, r)
	if err != nil {
		return err
	}
	return v.RenderForm(refused.Form, receiptPage(r, link, refused))
}

func heading(ctx context.Context, r result.Receipt) ui.Heading {
	title := ui.Say(ctx, i18n.M("web.receipt.title").With("ID", strconv.FormatInt(int64(r.ID), 10)))
	if r.Board.Type.Gallery() {
		title = r.Note
	}
	return ui.Heading{Title: title, Breadcrumbs: []ui.Link{
		{Label: r.Board.Access.Name, Path: urls.Community(r.Board.Access.Slug)},
		{Label: r.Board.Name, Path: urls.Board(r.Board.Ref())},
	}}
}

func about(ctx context.Context, r result.Receipt) ui.Page {
	page := ui.Page{Title: heading(ctx, r).Title + " · " + r.Board.Name}
	if r.Picture != 0 {
		page.Image = urls.Thumbnail(r.ID)
	}
	return page
}

func statusTone(status result.Status) ui.Tone {
	switch status {
	case result.Approved:
		return ui.Good
	case result.Pending:
		return ui.Gold
	default:
		return ui.Bad
	}
}

func outcomeTone(outcome match.Outcome) ui.Tone {
	if outcome == match.Won {
		return ui.Good
	}
	return ui.Plain
}

// isDateOnly tells a day that came without a time, as most imported ones do.
func isDateOnly(at time.Time) bool { return at.Format(time.TimeOnly) == "00:00:00" }

// attributed describes a deed, and numbers its revision only if the result has several.
func attributed(what i18n.Message, r result.Receipt, revision int, by result.Attribution) i18n.Message {
	by.By.Name = ui.Isolate(by.By.Name)
	what = what.Nest("Name", by.By.Message())
	if r.Revision == 1 {
		return what
	}
	return i18n.M("web.receipt.revision").Int("Revision", revision).Nest("Deed", what)
}
