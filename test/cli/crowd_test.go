package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const clients, rent = 8, 30

var players = []string{"Ana", "Bia", "Caio", "Dora", "Edu", "Fabi", "Gil", "Hugo", "Iara", "Joel", "Kika", "Lia"}

// A crowd is clients that write through any of some servers, and send each request
// again under its key until it is answered. Their books hold only what they were told.
type crowd struct {
	t        *testing.T
	database string
	servers  []*killableServer
	key      string
	rental   id.Product
	// killableServer says that a server may give no answer at all.
	killableServer bool
	stop           func()

	// answered counts writes, retried those that took several tries, and unavailable the answers of 503.
	answered, retried, unavailable atomic.Int64
	// lastRefusal is the body of the latest 503.
	lastRefusal atomic.Pointer[string]
	// lostAnswers counts the results that a try had stored whose answer was lost.
	lostAnswers atomic.Int64
	records     [clients]clientRecord
}

type clientRecord struct {
	// receipts has the last answer about each result.
	receipts []receipt
	// moved is what adjustments and purchases did to each balance.
	moved map[string]int
}

type receipt struct {
	ID           id.Result
	Status, Note string
	Revision     int
	ReportedAt   time.Time `json:"reported_at"`
	Seats        []struct {
		Name   string
		Payout struct{ Total int }
	}
}

// foundClub makes a board whose results pay XP and currency, and something to spend that on.
func foundClub(t *testing.T, database string) *crowd {
	t.Helper()
	s := Open(t, database, dbtest.RunningClock())
	defer s.Close() // or SQLite would never have to recover its log
	s.Board("club/chess", standing.Elo, board.Settings{})
	s.Launch("club", nil)
	for _, name := range players {
		s.Member("club", name, community.Ordinary)
	}
	return &crowd{
		t: t, database: database, key: placar(t, "key", "create", "--name", "Crowd", "--rate", "0", "--db", database),
		rental: s.Product("club", shop.Emoji, "🔥", shop.Offer{Price: rent, RentalDays: 1}).ID,
	}
}

func (c *crowd) start(servers []*killableServer) {
	var working sync.WaitGroup
	var stopping atomic.Bool
	c.servers, c.stop = servers, func() {
		stopping.Store(true)
		working.Wait()
	}
	c.t.Cleanup(c.stop)
	for n := range c.records {
		working.Go(func() {
			cl := client{crowd: c, Rand: rand.New(rand.NewPCG(uint64(n), 0)), clientRecord: &c.records[n]}
			cl.moved = map[string]int{}
			for step := 0; !stopping.Load() && !c.t.Failed(); step++ {
				cl.act(fmt.Sprintf("client %d, step %d", n, step))
			}
		})
	}
}

// await waits until so many more writes have been answered.
func (c *crowd) await(writes int) {
	c.t.Helper()
	goal := c.answered.Load() + int64(writes)
	eventually(c.t, "answers", func() bool { return c.answered.Load() >= goal })
}

type client struct {
	*crowd
	*rand.Rand
	*clientRecord
}

// act makes one write, whose name is its idempotency key and, for a result, its note.
func (c client) act(name string) {
	order := c.Perm(len(players))
	first, second := players[order[0]], players[order[1]]
	game := fmt.Sprintf(`{"note":%q,"seats":[{"nickname":%q,"place":1},{"nickname":%q,"place":2}]}`, name, first, second)
	var last *receipt
	if n := len(c.receipts); n > 0 && c.receipts[n-1].Status == "approved" {
		last = &c.receipts[n-1]
	}
	switch roll := c.IntN(10); {
	case roll == 0:
		if _, ok := c.send(name, "POST", "/communities/club/adjustments",
			fmt.Sprintf(`{"nickname":%q,"amount":25,"reason":"Prize"}`, first), nil); ok {
			c.moved[first] += 25
		}
	case roll == 1:
		path := fmt.Sprintf("/communities/club/products/%d/purchases", c.rental)
		if _, ok := c.send(name, "POST", path, fmt.Sprintf(`{"nickname":%q,"price":%d}`, first, rent), nil); ok {
			c.moved[first] -= rent
		}
	case roll == 2 && last != nil:
		c.send(name, "POST", fmt.Sprintf("/results/%d/cancel", last.ID), "", last)
	case roll == 3 && last != nil:
		revision := last.Revision
		if _, ok := c.send(name, "PUT", fmt.Sprint("/results/", last.ID), game, last); ok && last.Revision != revision+1 {
			c.t.Errorf("one edit took result %d from revision %d to %d", last.ID, revision, last.Revision)
		}
	default:
		var r receipt
		if sent, ok := c.send(name, "POST", "/communities/club/boards/chess/results", game, &r); ok {
			if c.receipts = append(c.receipts, r); r.ReportedAt.Before(sent.Truncate(time.Millisecond)) {
				c.lostAnswers.Add(1)
			}
		}
	}
}

// send gives the time of the try that was answered, and whether the write was made.
func (c client) send(key, method, path, body string, answer *receipt) (sent time.Time, ok bool) {
	for try := 0; !c.t.Failed(); try++ {
		if try > 0 {
			time.Sleep(20 * time.Millisecond)
		}
		sent = time.Now()
		status, said, err := exchange(method, c.servers[c.IntN(len(c.servers))].api()+path,
			body, "Authorization", "Bearer "+c.key, "Idempotency-Key", key)
		switch {
		case err != nil && c.killableServer:
		case status == http.StatusServiceUnavailable:
			c.lastRefusal.Store(&said)
			c.unavailable.Add(1)
		case strings.Contains(said, `"balance_too_low"`):
			return sent, false
		case err != nil || status >= http.StatusMultipleChoices:
			c.t.Errorf("%s %s: %d %s %v", method, path, status, said, err)
		default:
			c.answered.Add(1)
			c.retried.Add(int64(min(try, 1)))
			if answer != nil {
				err = json.Unmarshal([]byte(said), answer)
			}
			if err != nil {
				c.t.Error(err)
			}
			return sent, true
		}
	}
	return sent, false
}

// exchange makes a request with headers, each a name and then its value.
func exchange(method, url, body string, headers ...string) (status int, said string, err error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	for header := range slices.Chunk(headers, 2) {
		request.Header.Set(header[0], header[1])
	}
	response, err := persistent.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

var persistent = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: clients}}

// verify stops the clients, and requires that the database holds all that they were told, once, and nothing else.
func (c *crowd) verify() {
	c.t.Helper()
	c.stop()
	told, balances := map[id.Result]string{}, map[string]int{}
	for _, b := range c.records {
		for name, amount := range b.moved {
			balances[name] += amount
		}
		for _, r := range b.receipts {
			told[r.ID] = fmt.Sprint(r.Note, ": ", r.Status, ", revision ", r.Revision, ", settlements ", r.Revision)
			for _, seat := range r.Seats {
				if r.Status == "approved" {
					balances[seat.Name] += seat.Payout.Total
				}
			}
		}
	}
	s, stored := Open(c.t, c.database, dbtest.RunningClock()), map[id.Result]string{}
	for _, status := range []result.Status{result.Approved, result.Cancelled} {
		filter := result.Filter{Status: status, Page: pagination.Request{Limit: pagination.MaxLimit}}
		for more := true; more; filter.Page.Offset += pagination.MaxLimit {
			found := Must(s.Results.List(c.t.Context(), s.Operator, "club", filter))(c.t)
			for _, r := range found.Items {
				stored[r.ID] = fmt.Sprint(r.Note, ": ", r.Status, ", revision ", r.Revision, ", settlements ", len(r.Settlements))
			}
			more = found.More
		}
	}
	Equal(c.t, stored, told)
	for i, balance := range s.Balances("club", players...) {
		if name := players[i]; int(balance) != balances[name] {
			c.t.Errorf("%s has %d, and the answers add up to %d", name, balance, balances[name])
		}
	}
	placar(c.t, "audit", "--db", c.database)
	c.t.Logf("%d writes answered, %d of them after a retry; %d results, %d of them stored by a try whose answer was lost; %d "+
		"answers of 503",
		c.answered.Load(), c.retried.Load(), len(told), c.lostAnswers.Load(), c.unavailable.Load())
}
