package results

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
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
	return v.RenderForm(refused.Form, receiptPage(r, refused))
}

func heading(ctx context.Context, r result.Receipt) ui.Heading {
	title := ui.Say(ctx, i18n.M("web.receipt.title").With("ID", strconv.FormatInt(int64(r.ID), 10)))
	if r.Board.Type.Gallery() {
		title = r.Note
	}
	return ui.Heading{Title: title, Trail: []ui.Link{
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

// A seat is one player's part in a result, with all that a page shows of it.
type seat struct {
	result.Seat
	Outcome match.Outcome
	// Figures is nil unless the result, as it now reads, was settled.
	Figures *result.Figures
	// Replayed is nil unless history has since moved the seat's ratings.
	Replayed *board.Change
}

// seatsOf lists a result's seats, the best placed first and teammates together.
func seatsOf(r result.Receipt) []seat {
	seats, settled, last := make([]seat, len(r.Seats)), r.Settlement(), match.Last(r.Seats)
	for i, s := range r.Seats {
		seats[i] = seat{Seat: s, Outcome: match.Decide(s.Place, last)}
		if settled == nil || settled.Revision != r.Revision {
			continue
		}
		figures := &settled.Seats[i]
		seats[i].Figures = figures
		if i < len(r.Now) &&
			max(math.Abs(r.Now[i].Before-*figures.Before), math.Abs(r.Now[i].After-figures.After)) > standing.Precision {
			seats[i].Replayed = &r.Now[i]
		}
	}
	slices.SortStableFunc(seats, func(a, b seat) int { return cmp.Or(a.Place-b.Place, a.Side-b.Side) })
	return seats
}

// medal marks only winners: second of two is no podium.
func (s seat) medal() int {
	if s.Outcome == match.Won {
		return 1
	}
	return 0
}

func change(f result.Figures) float64 { return f.After - *f.Before }

// isDateOnly tells a day that came without a time, as most imported ones do.
func isDateOnly(at time.Time) bool { return at.Format(time.TimeOnly) == "00:00:00" }

// signed words a deed, and numbers its revision only if the result has several.
func signed(what i18n.Message, r result.Receipt, revision int, deed result.Signed) i18n.Message {
	deed.By.Name = ui.Isolate(deed.By.Name)
	what = what.Nest("Name", deed.By.Message())
	if r.Revision == 1 {
		return what
	}
	return i18n.M("web.receipt.revision").Int("Revision", revision).Nest("Deed", what)
}
