package main

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const openTables = 200

// A tablePlayer is a signed-in player, alone with seven regulars.
type tablePlayer struct {
	actor.Actor
	session string
	view    casual.View
}

// BenchmarkTables plays 200 open tables of eight seats in turn, over HTTP as the page
// does: the form, the durable write, the redirect and the whole next page. A round is
// the move that ends a turn, so it includes seven regulars' shopping and four battles,
// and at the last the settlement.
func BenchmarkTables(b *testing.B) {
	for name, kind := range map[string]dbtest.Kind{"sqlite": dbtest.SQLite, "postgres": dbtest.Postgres} {
		b.Run(name, func(b *testing.B) {
			s := Open(b, kind(b), dbtest.NewClock())
			address := webtest.Serve(b, s)
			deal := func(p *tablePlayer) {
				p.view = Must(s.Tables.Play(b.Context(), p.Actor, casual.Options{Seats: casualgame.MaxSeats}))(b)
			}
			sitters := make([]tablePlayer, openTables)
			for i := range sitters {
				sitters[i].Actor, sitters[i].session = s.SignUp(fmt.Sprint("player", i), "")
				s.Clock.Advance(time.Hour) // past the limit on sign-ups
				p := &sitters[i]
				deal(p)
				s.Rig(p.view.Code, func(game *casualgame.Table) { skip(b, game, i%casualgame.Standard.Rounds()) })
				p.view = s.At(p.Actor, p.view.Code)
			}
			var moves, rounds []time.Duration
			for turn := 0; b.Loop(); turn++ {
				p := &sitters[turn%openTables]
				for round := p.view.Round; p.view.Round == round &&
					p.view.Phase == casual.Playing; p.view = s.At(p.Actor, p.view.Code) {
					if m := p.view.Hand.Advice(); m.Action == casualgame.Ready {
						rounds = append(rounds, p.send(b, address, m))
					} else {
						moves = append(moves, p.send(b, address, m))
					}
				}
				if p.view.Phase == casual.Over {
					deal(p)
				}
			}
			for name, times := range map[string][]time.Duration{"move": moves, "round": rounds} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-p50-ms")
				b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
			}
		})
	}
}

// skip plays rounds that cost nobody a life, so that the tables are at every stage, and all still full.
func skip(b *testing.B, game *casualgame.Table, rounds int) {
	for range rounds {
		Must(game.Resolve())(b)
		for i := range game.Sides {
			game.Sides[i].Lives = game.Mode.Lives()
		}
	}
}

func (p *tablePlayer) send(b *testing.B, address string, m casualgame.Move) time.Duration {
	form := webtest.Fields("seat", "1", "version", fmt.Sprint(m.Version), "watched",
		fmt.Sprint(p.view.Round-1), "move", fmt.Sprint(m.Action, " ", m.From, " ", m.To))
	httpRequest := Must(http.NewRequestWithContext(b.Context(), http.MethodPost,
		address+urls.Table(p.view.Code)+"/moves", strings.NewReader(form.Encode())))(b)
	httpRequest.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	httpRequest.Header.Set("Cookie", request.SessionCookie+"="+p.session)
	began := time.Now()
	answer := Must(http.DefaultClient.Do(httpRequest))(b) //nolint:bodyclose // it is closed
	Must(io.Copy(io.Discard, answer.Body))(b)
	took := time.Since(began)
	Check(b, answer.Body.Close())
	Equal(b, answer.StatusCode, http.StatusOK)
	return took
}
