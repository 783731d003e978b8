package main

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/door/web/webtest"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/rules/table"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const openTables = 200

// A sitter is a signed-in player, alone with seven regulars.
type sitter struct {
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
			deal := func(p *sitter) {
				p.view = Must(s.Tables.Play(b.Context(), p.Actor, casual.Options{Seats: table.MaxSeats}))(b)
			}
			sitters := make([]sitter, openTables)
			for i := range sitters {
				sitters[i].Actor, sitters[i].session = s.SignUp(fmt.Sprint("player", i), "")
				s.Clock.Advance(time.Hour) // past the limit on sign-ups
				p := &sitters[i]
				deal(p)
				s.Rig(p.view.Code, func(game *table.Table) { skip(b, game, i%table.Standard.Rounds()) })
				p.view = s.At(p.Actor, p.view.Code)
			}
			var moves, rounds []time.Duration
			for turn := 0; b.Loop(); turn++ {
				p := &sitters[turn%openTables]
				for round := p.view.Round; p.view.Round == round && p.view.Phase == casual.Playing; p.view = s.At(p.Actor, p.view.Code) {
					if m := p.view.Hand.Advice(); m.Action == table.Ready {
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
func skip(b *testing.B, game *table.Table, rounds int) {
	for range rounds {
		Must(game.Resolve())(b)
		for i := range game.Sides {
			game.Sides[i].Lives = game.Mode.Lives()
		}
	}
}

func (p *sitter) send(b *testing.B, address string, m table.Move) time.Duration {
	form := webtest.Fields("seat", "1", "version", fmt.Sprint(m.Version), "watched", fmt.Sprint(p.view.Round-1), "move", fmt.Sprint(m.Action, " ", m.From, " ", m.To))
	request := Must(http.NewRequestWithContext(b.Context(), http.MethodPost, address+link.Table(p.view.Code)+"/moves", strings.NewReader(form.Encode())))(b)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Cookie", visit.SessionCookie+"="+p.session)
	began := time.Now()
	answer := Must(http.DefaultClient.Do(request))(b) //nolint:bodyclose // it is closed
	Must(io.Copy(io.Discard, answer.Body))(b)
	took := time.Since(began)
	Check(b, answer.Body.Close())
	Equal(b, answer.StatusCode, http.StatusOK)
	return took
}
