package api_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/door/api"
	"github.com/placar/placar/internal/feature/appkey"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/rules/standing"
)

func once(key string, s step) step {
	s.headers = map[string]string{"Idempotency-Key": key}
	return s
}

// TestEveryWriteRepeatsItsFirstAnswer takes the tour with each write sent twice.
func TestEveryWriteRepeatsItsFirstAnswer(t *testing.T) {
	each(t, func(t *testing.T, c *client) {
		for i, s := range tour(t) {
			if strings.HasPrefix(s.ask, "GET") || s.ask == "DELETE /keys/1" { // which revokes the sender
				c.run(t, s)
				continue
			}
			s = once(fmt.Sprint("step ", i), s)
			if first, repeat := c.run(t, s), c.run(t, s); !bytes.Equal(first.body, repeat.body) {
				t.Errorf("%s answered\n%s and then\n%s", s.ask, first.body, repeat.body)
			}
		}
	})
}

func TestIdempotencyKeys(t *testing.T) {
	each(t, func(t *testing.T, c *client) {
		c.Board("club/chess", standing.Elo, board.Settings{})
		first := once("game", step{ask: report, body: duel("Ana", "Bia"), status: 201, want: has(`id=1`)})
		var racers sync.WaitGroup
		for range 20 {
			racers.Go(func() { c.run(t, first) })
		}
		racers.Wait()
		c.run(t,
			once("game", step{ask: report, body: duel("Bia", "Ana"), status: 422, want: refusal("idempotency_key_reused", "")}),
			once("game", step{ask: "PUT /results/1", body: first.body, status: 422, want: refusal("idempotency_key_reused", "")}),
			once(strings.Repeat("k", api.MaxIdempotencyKey+1), step{ask: report, body: first.body, status: 422, want: refusal("text_too_long", "Idempotency-Key")}),
			step{ask: "GET " + chess + "/results", status: 200, want: has(`results.#=1`)},
			// Another app has keys of its own, and a refusal does not use one up.
			once("game", step{ask: report, key: c.issue(t, appkey.Draft{}), body: first.body, status: 201, want: has(`id=2`)}),
			once("next", step{ask: report, body: duel("Ana", "Ana"), status: 422}),
			once("next", step{ask: report, body: first.body, status: 201}))
	})
}

func TestRates(t *testing.T) {
	each(t, func(t *testing.T, c *client) {
		slow := step{ask: "GET /communities", key: c.issue(t, appkey.Draft{Rate: new(2)}), status: 200}
		refused := step{ask: slow.ask, key: slow.key, status: 429, want: refusal("rate_limited", "")}
		if wait := c.run(t, slow, slow, refused).header.Get("Retry-After"); wait != "30" {
			t.Errorf("Retry-After is %q", wait)
		}
		c.Clock.Advance(30 * time.Second)
		c.run(t, slow, refused)

		for range addressRate - 1 {
			c.run(t, step{ask: "GET /docs.css", key: visitor, status: 200})
		}
		c.run(t,
			step{ask: slow.ask, key: "placar_guess", status: 401},
			step{ask: slow.ask, key: "placar_guess", status: 429},
			step{ask: slow.ask, key: visitor, status: 429},
			step{ask: slow.ask, status: 200})
	})
}

// TestAKeyStaysInItsCommunity walks the description, so that no route is missed.
func TestAKeyStaysInItsCommunity(t *testing.T) {
	const anything = `{"name":"Ana"}`
	bodies := map[string]string{
		"createCommunity": `{"slug":"new","name":"New"}`, "createBoard": `{"slug":"new","name":"New","type":"elo"}`,
		"addMember": anything, "createKey": anything, "createSiteKey": anything, "changeCommunity": anything, "changeBoard": anything,
		"setRole": `{"role":"admin"}`, "mergeGuests": `{"merges":[{"guest_id":2,"into":{"name":"olga"}}]}`, "vote": `{"stars":5}`,
		"reportResult": duel("olga", "Ana"), "editResult": duel("olga", "Ana"), "setRating": `{"name":"Ana","rating":1}`,
	}
	// Players belong to the site, and a list holds only what its reader may see.
	shared := map[string]bool{"createPlayer": true, "getPlayer": true, "listCommunities": true}
	fill := strings.NewReplacer("{community}", "club", "{board}", "chess", "{id}", "1", "{player_id}", "2", "{player}", "Ana", "{opponent}", "olga", "{season}", "1")

	each(t, func(t *testing.T, c *client) {
		chess := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Member("club", "olga", community.Owner)
		c.Record(chess, "Ana > olga")
		outsider := c.issue(t, appkey.Draft{Community: c.Community("rival")})
		for _, membersOnly := range []bool{false, true} {
			c.run(t, step{ask: "PATCH " + club, body: fmt.Sprintf(`{"members_only":%t}`, membersOnly), status: 200})
			before := c.trace(t)
			for path, item := range c.description.Paths.Map() {
				for method, op := range item.Operations() {
					ask := method + " " + fill.Replace(path) + "?first=Ana&second=olga&player=Ana&player=olga"
					if shared[op.OperationID] {
						continue
					}
					// It may learn what a visitor does and nothing more, even acting for the owner.
					public := c.send(t, step{ask: ask, key: visitor})
					for _, as := range []string{"", "olga"} {
						got := c.send(t, step{ask: ask, key: outsider, as: as, body: bodies[op.OperationID]})
						if got.status != 403 && (membersOnly || public.status == 401 || !bytes.Equal(got.body, public.body)) {
							t.Errorf("%s as %s: %d %s", ask, cmp.Or(as, "itself"), got.status, got.body)
						}
					}
				}
			}
			if c.trace(t) != before {
				t.Error("another community's key changed something")
			}
		}
		c.run(t, step{ask: "GET /communities", key: outsider, as: "olga", status: 200, want: has(`communities.#=1`, `communities.0.slug="rival"`)})
	})
}
