package api_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/standing"
)

func once(key string, s step) step {
	s.headers = map[string]string{"Idempotency-Key": key}
	return s
}

// TestEveryWriteRepeatsItsFirstAnswer takes the tour with each write sent twice.
func TestEveryWriteRepeatsItsFirstAnswer(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		for i, s := range c.tour(t) {
			if strings.HasPrefix(s.ask, "GET") || s.final {
				c.run(t, s)
				continue
			}
			s = once(fmt.Sprint("a tour's step, number ", i), s)
			if first, repeat := c.run(t, s), c.run(t, s); !bytes.Equal(first.body, repeat.body) {
				t.Errorf("%s answered\n%s and then\n%s", s.ask, first.body, repeat.body)
			}
		}
	})
}

func TestIdempotencyKeys(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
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
			once(strings.Repeat("k", api.MaxIdempotencyKey+1),
				step{ask: report, body: first.body, status: 422, want: refusal("text_too_long", "Idempotency-Key")}),
			step{ask: "GET " + chess + "/results", status: 200, want: has(`results.#=1`)},
			// Another app has keys of its own, and a refusal does not use one up.
			once("game", step{ask: report, key: c.issue(t, auth.KeyDraft{}), body: first.body, status: 201}),
			step{ask: "GET " + chess + "/results", status: 200, want: has(`results.#=2`)},
			once("next", step{ask: report, body: duel("Ana", "Ana"), status: 422}),
			once("next", step{ask: report, body: first.body, status: 201}))
	})
}

func TestAVisitorsIdempotencyKeyMustBeLong(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		signUp := func(keyLength, status int, want ...string) step {
			body := `{"nickname":"Ana","email":"ana@example.com","password":"staple lantern river"}`
			return once(strings.Repeat("k", keyLength),
				step{ask: "POST /accounts", key: visitor, body: body, status: status, want: want})
		}
		c.run(t, signUp(19, 422, refusal("idempotency_key_short", "Idempotency-Key")...), signUp(20, 201), signUp(255, 409))
	})
}

func TestBodiesAtTheirLimits(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		padded := func(size, status int) step {
			return step{ask: "PATCH /site", body: "{" + strings.Repeat(" ", size-2) + "}", status: status}
		}
		listing := func(items, status int) step {
			return step{
				ask: "PATCH /site", body: `{"allowed_servers":[` + strings.Repeat(`"1",`, items-1) + `"1"]}`, status: status,
			}
		}
		c.run(t, padded(1<<20, 200), padded(1<<20+1, 413), listing(10_000, 200), listing(10_001, 422))
	})
}

func TestRates(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		slow := step{ask: "GET /communities", key: c.issue(t, auth.KeyDraft{Rate: new(2)}), status: 200}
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
