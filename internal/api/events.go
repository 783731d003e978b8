package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
)

// The limits of streams of events, on one server.
const (
	MaxStreams             = 1000
	MaxStreamsPerCommunity = 800
	MaxStreamsPerCaller    = 50
)

func newStreams() *limiter.Pool {
	return limiter.NewPool(limiter.Shares{Total: MaxStreams, Visitor: MaxStreamsPerCaller, Community: MaxStreamsPerCommunity})
}

type eventsQuery struct {
	OnBoard
	InSplit
	After       int64 `query:"after" doc:"The id of the last event that you had. Without it, the stream starts with a reset."`
	LastEventID int64 `header:"Last-Event-ID" doc:"The same, as EventSource sends it. It comes before after."`
}

type boardEvent struct {
	Season    int         `json:"season" doc:"The current season's number."`
	Total     int         `json:"total" doc:"How many standings it lists."`
	Standings []Standing  `json:"standings" doc:"In a change, those that have changed; others may have moved past them. In a reset, the top 25."`
	Removed   []id.Player `json:"removed" doc:"The players whom the board no longer lists."`
}

func (s *server) eventRoutes(a area) {
	op := a.operation(route{
		"GET " + boardPath + "/events", "followBoard", "Follow a board's standings, as server-sent events", actor.Read, http.StatusOK,
	})
	op.Responses = map[string]*huma.Response{"200": {
		Description: "Events named change and reset, each with an id to resume from, and this as its data.",
		Content: map[string]*huma.MediaType{httpserver.EventStreamType: {
			Schema: a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[boardEvent](), true, ""),
		}},
	}}
	register(a, op, s.followBoard, func(nothing) *huma.StreamResponse { return &huma.StreamResponse{Body: func(huma.Context) {}} })
}

// followBoard ends its stream when the caller may no longer read the board, and tells them why when they come back.
func (s *server) followBoard(ctx context.Context, by actor.Actor, in eventsQuery) (none nothing, err error) {
	c, ref := callOf(ctx), in.of(in.OnBoard)
	update, err := s.app.Boards.Since(ctx, by, ref, cmp.Or(in.LastEventID, in.After))
	if err != nil {
		return none, err
	}
	release, ok := s.streams.Take(ctx, 1)
	if !ok {
		return none, apperr.Throttled("too_many_streams")
	}
	defer release()
	ctx, cancel := httpserver.UntilShutdown(ctx)
	defer cancel()
	httpserver.StartEvents(c.answer)
	for httpserver.SendEvent(c.answer, eventOf(update)) && c.request.Method != http.MethodHead {
		wait, stop := context.WithTimeout(ctx, httpserver.KeepAlive)
		for range s.app.Boards.Watch(wait, update.View, update.Version) {
			break
		}
		stop()
		// A memo looks at the database once for each AllowMemo, and a revocation must be seen.
		if by, err = s.authenticate(c.request.WithContext(db.AllowMemo(ctx))); err != nil {
			break
		}
		if update, err = s.app.Boards.Since(ctx, by, ref, update.Version); err != nil || ctx.Err() != nil {
			break
		}
	}
	return none, nil
}

func eventOf(u board.Update) string {
	if u.Empty() {
		return ": no change"
	}
	name := "change"
	if u.Reset {
		name = "reset"
	}
	//nolint:errchkjson // standings hold no NaN
	data, _ := json.Marshal(boardEvent{u.Season.Number, u.Total, StandingsOf(u.Standings).Standings, list(u.Removed)})
	return fmt.Sprintf("id: %d\nevent: %s\ndata: %s", u.Version, name, data)
}
