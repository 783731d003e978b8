package tables

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const dailyRowsPerPage = 20

// A dailyView is the page of today's run.
type dailyView struct {
	casual.Today
	query casual.DailyQuery
	board casual.DailyBoard
	// communities are the viewer's, among whose members there are boards too.
	communities []community.Access
	// shared is the run that the address names, if it names one.
	shared *casual.Run
}

func boardPath(q casual.DailyQuery) string {
	query := url.Values{"community": {q.Community}}
	if q.Week {
		query.Set("period", string(period.Week))
	}
	return urls.With(urls.DailyRun, query) + "#boards"
}

func showDaily(v *request.Visit) (err error) {
	form := v.Query()
	view := dailyView{query: casual.DailyQuery{Week: form.Get("period") == string(period.Week), Community: form.Get("community")}}
	if view.query.Page, err = form.Page(dailyRowsPerPage); err != nil {
		return err
	}
	if view.Today, err = v.App.Tables.Today(v.Context(), v.Actor); err != nil {
		return err
	}
	if view.board, err = v.App.Tables.DailyBoard(v.Context(), v.Actor, view.query); err != nil {
		return err
	}
	if view.communities, err = v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player); err != nil {
		return err
	}
	view.communities = slices.DeleteFunc(view.communities, community.Access.IsGameCommunity)
	if form.Has("day") {
		run, err := namedRun(v, "ref")
		if err == nil {
			view.shared = &run
		} else if apperr.Code(err) == "" {
			return err // an old link whose run is gone still leads to today's
		}
	}
	return v.Render(dailyPage(view))
}

// namedRun reads that of the day in the address, and of the player in one of its parameters.
func namedRun(v *request.Visit, parameter string) (casual.Run, error) {
	day, err := period.ParseUTCDay("day", v.Query().Get("day"))
	if err != nil {
		return casual.Run{}, err
	}
	return v.App.Tables.Run(v.Context(), day, v.Query().Get(parameter))
}

func runPicture(painter *images.Painter) request.Handler {
	return func(v *request.Visit) error {
		run, err := namedRun(v, "by")
		if err != nil {
			return err
		}
		v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
		if v.Unchanged(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, run, v.Language))), true) {
			return nil
		}
		picture, err := painter.DailyRun(v.Context(), images.DailyRun(run), v.Absolute(""), v.Language)
		if err != nil {
			return err
		}
		return v.Send("image/png", picture)
	}
}

func showBestRun(v *request.Visit) error {
	best, err := v.App.Tables.BestRun(v.Context(), 0)
	if errors.Is(err, casual.ErrNoRun) {
		return v.Render(noBestRunPage())
	} else if err != nil {
		return err
	}
	round, err := v.Query().Int("round", 1, 1, len(best.Battles))
	if err != nil {
		return err
	}
	return v.Render(bestRunPage(best, best.Battles[round-1]))
}

// A runEnd is what the page of a run has once that is over.
type runEnd struct {
	// run is nil if it expired or was cancelled.
	run *casual.Run
	// position is on its day's board.
	position int
	// today is read only if it expired.
	today casual.Today
}

func readRunEnd(v *request.Visit, table casual.View) (end runEnd, err error) {
	if table.Expired {
		end.today, err = v.App.Tables.Today(v.Context(), v.Actor)
		return end, err
	}
	run, err := v.App.Tables.Run(v.Context(), table.Day, table.Own().Person.Nickname)
	if err != nil {
		_, err = apperr.Split(err) // a run that was cancelled only has nothing to share
		return end, err
	}
	board, err := v.App.Tables.DailyBoard(v.Context(), v.Actor, casual.DailyQuery{Day: table.Day, Page: pagination.Request{Limit: 1}})
	return runEnd{run: &run, position: board.Own.Position}, err
}
