package boards

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// latestResults is how many results a page shows beside its subject.
const latestResults = 5

type standingsView struct {
	listing
	Form    request.Form
	Latest  []result.Receipt
	Economy currency.Economy
	Splits  []tag.Tag
}

func showStandings(v *request.Visit) (err error) {
	view := standingsView{Form: v.Query()}
	if view.Form.Checked("find") && (view.Form.Text("search") != "" || v.Actor.Player != 0) {
		return v.Redirect(findPath(v, view.Form))
	}
	if err := view.read(v); err != nil {
		return err
	}
	if err := view.readVotes(v); err != nil {
		return err
	}
	if view.SplitBy != "" {
		if view.Splits, err = v.App.Boards.Splits(v.Context(), v.Actor, v.Board()); err != nil {
			return err
		}
	}
	filter := result.Filter{Board: view.Slug, Tag: view.SplitParameter(), Page: pagination.Request{Limit: latestResults}}
	latest, err := v.App.Results.List(v.Context(), v.Actor, v.Community(), filter)
	if err != nil {
		return err
	}
	view.Latest = latest.Items
	if view.Economy, err = v.App.Economy.Get(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.RenderForm(view.Form, standingsPage(view))
}

// findPath centres the board on the name in the search box, or else on the visitor.
func findPath(v *request.Visit, form request.Form) string {
	asked, _ := boardui.ReadRanking(form) // what it refuses is left out
	query := boardui.RankingQuery(asked)
	query.Set("around", form.Text("search"))
	if form.Text("search") == "" {
		query.Set("player", strconv.FormatInt(int64(v.Actor.Player), 10))
	}
	return urls.With(v.Request.URL.EscapedPath(), query) + "#sought"
}

// read falls back on the top of the board when a name or a date that was typed is refused, so that the visitor can try another.
func (view *standingsView) read(v *request.Visit) (err error) {
	view.listing, err = readListing(v, view.Form, PageSize)
	if err == nil && view.Form.Checked("find") {
		err = apperr.Invalid("name_to_find_missing").At("search")
	}
	fallback := url.Values{}
	switch refusal, ok := apperr.From(err); {
	case !ok:
		return err
	case slices.Contains(typedRankingFields(), refusal.Field):
		view.Form.Refusal = refusal
	case refusal.Field == "search" || slices.Contains([]string{"member_unknown", "name_ambiguous", "not_on_board"}, refusal.Code):
		view.Form.Refusal, fallback = refusal.At("search"), boardui.RankingQuery(view.Asked)
		view.Form.Set("search", cmp.Or(view.Form.Get("around"), view.Form.Get("search")))
	default:
		return err
	}
	view.listing, err = readListing(v, request.Form{Values: fallback}, PageSize)
	return err
}

// readVotes opens a gallery's voting to a member, while its season lasts.
func (view *standingsView) readVotes(v *request.Visit) (err error) {
	if !view.Type.Gallery() || view.Archived || !view.Season.End.IsZero() || !view.Access.May(community.Play) {
		return nil
	}
	pictures := make([]id.Result, len(view.Rows))
	for i, row := range view.Rows {
		pictures[i] = row.Picture.Result
	}
	view.OwnVotes, err = v.App.Results.OwnVotes(v.Context(), v.Actor, pictures)
	return err
}

func (view standingsView) about(ctx context.Context) ui.Page {
	return ui.Page{
		Title:       view.Name + " · " + view.Access.Name,
		Description: cmp.Or(view.Description, ui.Say(ctx, i18n.M("web.board.description").With("Name", view.Access.Name))),
		Image:       view.imagePath(view.Access.Language),
		Scripts:     []string{"live.js"},
	}
}

func (l listing) paging() ui.Paging {
	return ui.Paging{
		Request: l.Page, More: l.Page.Offset+len(l.Rows) < l.Total, Total: l.Total, Drop: []string{"around", "player", "find"},
	}
}

// hasPodium leaves the top three in the table alone where they wear no medals, or are not what was asked for.
func (l listing) hasPodium() bool {
	return l.Page.Offset == 0 && l.Search == "" && len(l.Rows) >= 3 && l.Rows[0].Medal != 0
}

func seasonChoices(ctx context.Context, b board.View) (choices []ui.Choice) {
	for _, season := range slices.Backward(b.Seasons()) {
		label := i18n.M("web.season.present").Int("Number", season.Number)
		if !season.End.IsZero() {
			label = i18n.M("web.season.ended").Int("Number", season.Number).Nest("Date", i18n.Date(season.End.In(b.Access.Zone())))
		}
		choices = append(choices, ui.Choice{Value: seasonParameter(season), Label: ui.Say(ctx, label)})
	}
	return choices
}
