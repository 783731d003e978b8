package boards

import (
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// PageSize is how many standings a page has: as many as fit in its picture.
const PageSize = images.MaxRows

// A listing is the part of a board that an address asks for. The page, its
// picture and its embedded view all read the same parameters.
type listing struct {
	board.Standings
	// Asked has the period that the board opens on, if the address names none.
	Asked board.Ranking
	// OwnVotes is nil unless the visitor can rate the pictures listed.
	OwnVotes map[id.Result]int
	Search   string
	// Sought is the player on whom the listing is centred, if any.
	Sought id.Player
}

func readListing(v *request.Visit, form request.Form, size int) (l listing, err error) {
	b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.See)
	if err != nil {
		return l, err
	}
	asked, err := boardui.ReadRanking(form)
	if err != nil {
		return l, err
	}
	l.Asked = b.Opening(asked)
	request, err := form.Page(size)
	if err != nil {
		return l, err
	}
	player, err := form.Int("player", 0, 1, math.MaxInt)
	if err != nil {
		return l, err
	}
	l.Search, l.Sought = form.Text("search"), id.Player(player)
	if name := form.Text("around"); name != "" {
		m, err := v.App.Communities.Member(v.Context(), v.Actor, v.Community(), community.Who{Name: name})
		if err != nil {
			return l, err
		}
		l.Sought = m.ID
	}
	query := board.Query{Ranking: l.Asked, Page: request, Search: l.Search, Around: community.Who{ID: l.Sought}}
	l.Standings, err = v.App.Boards.Standings(v.Context(), v.Actor, v.Board(), query)
	return l, err
}

func seasonOf(form request.Form) (int, error) { return form.Int("season", 0, 1, board.MaxSeasons+1) }

// seasonParameter is empty for the present season, so that links follow the board into the next.
func seasonParameter(season board.Season) string {
	if season.End.IsZero() {
		return ""
	}
	return strconv.Itoa(season.Number)
}

func seasonName(season board.Season) i18n.Message {
	return i18n.M("web.season.number").Int("Number", season.Number)
}

func (l listing) playerPath(s board.Standing) string {
	return urls.With(urls.Player(l.Ref(), s.Player.ID), url.Values{"season": {seasonParameter(l.Season)}, "tag": {l.SplitParameter()}})
}

// parameters asks for the same listing again.
func (l listing) parameters() url.Values {
	query := boardui.RankingQuery(l.Asked)
	query.Set("search", l.Search)
	if l.Sought != 0 {
		query.Set("player", strconv.FormatInt(int64(l.Sought), 10))
	} else if l.Page.Offset > 0 {
		query.Set("page", strconv.Itoa(l.Page.Offset/l.Page.Limit+1))
	}
	return query
}

// imagePath changes with the board, because chat apps keep a preview for as long as its address.
func (l listing) imagePath(language i18n.Language) string {
	query := l.parameters()
	query.Set("lang", string(language))
	_, lastDay := l.Span.Dates()
	query.Set("v", strings.TrimSuffix(fmt.Sprint(l.Version, ".", lastDay), "."))
	return urls.With(urls.Board(l.Ref())+"/image.png", query)
}

// emptiness says why a listing has no rows, and what to do about it.
func (l listing) emptiness() (title, next i18n.Message) {
	switch {
	case l.Total > 0:
		return i18n.M("web.board.past_end"), i18n.M("web.board.past_end_next")
	case l.Search != "":
		return i18n.M("web.board.no_match"), i18n.M("web.board.no_match_next")
	case l.MinResults > l.Settings.MinResults:
		return i18n.M("web.board.empty"), i18n.M("web.period.too_few").Count(l.MinResults)
	case l.Span.Bounded():
		return i18n.M("web.period.empty"), i18n.M("web.period.empty_next")
	case !l.Season.End.IsZero():
		return i18n.M("web.board.empty"), i18n.M("web.board.empty_season_next")
	case l.Settings.MinResults > 1 || l.Settings.InactiveDays > 0:
		return i18n.M("web.board.empty"), i18n.M("web.board.empty_filtered_next")
	default:
		return i18n.M("web.board.empty"), i18n.M("web.board.empty_next")
	}
}
