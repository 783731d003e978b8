package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/web/urls"
)

func (s *server) dailyRunRoutes(a area) {
	read(a, route{
		"GET /daily-run/standings", "getDailyStandings", "Read a board of daily runs", actor.Read, http.StatusOK,
	}, s.getDailyStandings)
	read(a, route{"GET /daily-run/best", "getBestRun", "Read the best run of a day that is over", actor.Read, http.StatusOK}, s.getBestRun)
	readAsPlayer(a, route{
		"GET " + playerPath + "/daily-run", "getDailyRun", "Read today's twist, and a player's run and streak", actor.Rewbs, http.StatusOK,
	}, s.getDailyRun)
}

type twist struct {
	Code        casualgame.Twist `json:"code" doc:"The same in every language."`
	Name        string           `json:"name" doc:"What players call it."`
	Description string           `json:"description" doc:"What it changes."`
}

func twistOf(ctx context.Context, t casualgame.Twist) twist {
	return twist{t, say(ctx, t.Name()), say(ctx, t.Description())}
}

type finishedRun struct {
	Day      string          `json:"day" doc:"Its UTC date."`
	Nickname string          `json:"nickname" doc:"The player."`
	Points   int             `json:"points" doc:"What it scored."`
	Record   []match.Outcome `json:"record" doc:"Won, lost or drawn, for each round."`
	Share    string          `json:"share" doc:"A line of emoji that spoils nothing."`
	Picture  string          `json:"picture" doc:"The path of a PNG to share, which needs no key."`
}

func finishedRunOf(ctx context.Context, r casual.Run) finishedRun {
	return finishedRun{r.Day.Date(), r.Nickname, r.Points, list(r.Record), say(ctx, r.ShareLine()), urls.RunPicture(r.Day, r.Nickname)}
}

type dailyRunState struct {
	Day    string       `json:"day" doc:"Today's UTC date."`
	Twist  twist        `json:"twist" doc:"Today's."`
	Table  string       `json:"table,omitempty" doc:"The code of the player's table, once they have started one with the mode daily."`
	Run    *finishedRun `json:"run,omitempty" doc:"Once it is finished."`
	Streak int          `json:"streak" doc:"Days on end with a finished run, up to today or yesterday."`
}

func (s *server) getDailyRun(ctx context.Context, by actor.Actor, _ Playing) (dailyRunState, error) {
	if err := by.RequirePlayer(actor.Rewbs); err != nil {
		return dailyRunState{}, err
	}
	today, err := s.app.Tables.Today(ctx, by)
	state := dailyRunState{Day: today.Day.Date(), Twist: twistOf(ctx, today.Twist()), Table: today.Code, Streak: today.Streak}
	if today.Run != nil {
		state.Run = new(finishedRunOf(ctx, *today.Run))
	}
	return state, err
}

// OnDay names a UTC day.
type OnDay struct {
	Day string `query:"day" doc:"A UTC date such as 2026-03-09; by default the latest."`
}

func (d OnDay) day() (period.UTCDay, error) {
	if d.Day == "" {
		return 0, nil
	}
	return period.ParseUTCDay("day", d.Day)
}

type dailyQuery struct {
	OnDay
	Paging
	Period    period.Period `query:"period" doc:"day, the default, or week."`
	Community string        `query:"community" doc:"A community's slug, to keep only its members."`
}

type dailyStanding struct {
	Position int    `json:"position" doc:"Shared by equal points."`
	Nickname string `json:"nickname" doc:"The player."`
	Points   int    `json:"points" doc:"Of all their runs in the period."`
	Runs     int    `json:"runs" doc:"How many they finished."`
}

type dailyStandings struct {
	Standings []dailyStanding `json:"standings" doc:"The best first."`
	Continuation
}

func (s *server) getDailyStandings(ctx context.Context, by actor.Actor, in dailyQuery) (dailyStandings, error) {
	day, err := in.day()
	if err := cmp.Or(err, apperr.CheckChoice("period", cmp.Or(in.Period, period.Day), period.Day, period.Week)); err != nil {
		return dailyStandings{}, err
	}
	b, err := s.app.Tables.DailyBoard(ctx, by, casual.DailyQuery{
		Day: day, Week: in.Period == period.Week, Community: in.Community, Page: in.request(),
	})
	return dailyStandings{each(b.Items, func(r casual.DailyRow) dailyStanding { return dailyStanding(r) }), Continuation{b.More}}, err
}

type bestRun struct {
	Run     finishedRun   `json:"run" doc:"Whose it is, and what it scored."`
	Battles []tableBattle `json:"battles" doc:"One for each round."`
}

func (s *server) getBestRun(ctx context.Context, _ actor.Actor, in OnDay) (bestRun, error) {
	day, err := in.day()
	if err != nil {
		return bestRun{}, err
	}
	best, err := s.app.Tables.BestRun(ctx, day)
	return bestRun{
		finishedRunOf(ctx, best.Run), each(best.Battles, func(b casualgame.RoundBattle) tableBattle { return tableBattleOf(ctx, b, 0) }),
	}, err
}
