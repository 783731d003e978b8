package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A cluster is three servers on one PostgreSQL, behind a balancer that takes them in turn.
type cluster struct {
	*crowd
	turn atomic.Int64
}

func (c *cluster) next() *killableServer { return c.servers[int(c.turn.Add(1))%len(c.servers)] }

func (c *cluster) ask(t *testing.T, method, path, body string) string {
	t.Helper()
	return Must(ask(method, c.next().api()+path, c.key, body))(t)
}

func TestAnyOfThreeServersMayAnswer(t *testing.T) {
	c := &cluster{crowd: foundClub(t, dbtest.Postgres(t))}
	c.servers = startKillableServers(t, 3, c.database)
	t.Run("positions", c.testPositions)
	t.Run("live updates", c.testLiveUpdates)
	t.Run("one key at all three", c.testRepeatedRequests)
	t.Run("jobs", c.testJobs)
	t.Run("a table", c.testTable)
	t.Run("signing in", c.testSigningIn)
	placar(t, "audit", "--db", c.database)
}

const onChess = "/communities/club/boards/chess"

func duel(winner, loser string) string {
	return fmt.Sprintf(`{"seats":[{"nickname":%q,"place":1},{"nickname":%q,"place":2}]}`, winner, loser)
}

// Each server has an index of its own, which must show another's write at once.
func (c *cluster) testPositions(t *testing.T) {
	const standings = onChess + "/standings?limit=100"
	for n := range 10 {
		before := c.ask(t, "GET", standings, "")
		var made receipt
		Check(t, json.Unmarshal([]byte(c.ask(t, "POST", onChess+"/results", duel(players[n], players[n+1]))), &made))
		after := c.ask(t, "GET", standings, "")
		if after == before {
			t.Fatalf("result %d is not in the standings", made.ID)
		}
		Equal(t, c.ask(t, "GET", standings, ""), after)
		Equal(t, c.ask(t, "GET", standings, ""), after)
		if n%3 == 2 {
			c.ask(t, "POST", fmt.Sprintf("/results/%d/cancel", made.ID), "")
			Equal(t, c.ask(t, "GET", standings, ""), before)
		}
	}
	printed := placar(t, "standings", "--community", "club", "--board", "chess", "--format", "json", "--db", c.database)
	Equal(t, c.ask(t, "GET", standings, ""), printed)
}

// watch opens a stream of events, and gives the function that waits for its first.
func watch(t *testing.T, url string) (wait func()) {
	t.Helper()
	response := Must(persistent.Get(url))(t) //nolint:bodyclose // it is closed
	t.Cleanup(func() { response.Body.Close() })
	Equal(t, response.StatusCode, http.StatusOK)
	return func() {
		for lines, line := bufio.NewReader(response.Body), ""; !strings.HasPrefix(line, "data:"); {
			line = Must(lines.ReadString('\n'))(t)
		}
	}
}

func (c *cluster) testLiveUpdates(t *testing.T) {
	first, second := watch(t, c.next().site()+"/c/club/b/chess/events"), watch(t, c.next().site()+"/c/club/b/chess/events")
	c.ask(t, "POST", onChess+"/results", duel("Ana", "Bia"))
	first()
	second()
}

// atOnce makes a request of each server, several times over, and gives the answers in order.
func (c *cluster) atOnce(t *testing.T, times int,
	request func(api string) (int, string, error)) (statuses []int, answers []string) {
	statuses, answers = make([]int, times*len(c.servers)), make([]string, times*len(c.servers))
	var asking sync.WaitGroup
	for i := range statuses {
		asking.Go(func() {
			var err error
			if statuses[i], answers[i], err = request(c.next().api()); err != nil {
				t.Error(err)
			}
		})
	}
	asking.Wait()
	slices.Sort(statuses)
	slices.Sort(answers)
	return statuses, answers
}

func (c *cluster) testRepeatedRequests(t *testing.T) {
	statuses, answers := c.atOnce(t, 2, func(api string) (int, string, error) {
		return exchange("POST", api+onChess+"/results", duel("Caio", "Dora"),
			"Authorization", "Bearer "+c.key, "Idempotency-Key", "twin")
	})
	Equal(t, slices.Compact(statuses), []int{http.StatusCreated})
	Equal(t, len(slices.Compact(answers)), 1)
}

// Reports from two hours ago approve themselves, on whichever server gets to each.
func (c *cluster) testJobs(t *testing.T) {
	past := dbtest.RunningClock()
	past.Advance(-2 * time.Hour)
	s := Open(t, c.database, past)
	blitz := s.Board("club/blitz", standing.Elo, board.Settings{AutoApproveHours: 1})
	var reports []id.Result
	for range 24 {
		reports = append(reports, Must(s.Results.Report(t.Context(), s.Player("Edu"), blitz, Game("Edu > Fabi")))(t).ID)
	}
	for _, report := range reports {
		eventually(t, "a report to approve itself", func() bool {
			return Must(s.Results.Get(t.Context(), s.Operator, report))(t).Status == result.Approved
		})
	}
	Equal(t, s.Standings(blitz)[0].Won, len(reports))
}

func (c *cluster) testTable(t *testing.T) {
	read := func(answer string) (seen seenTable) {
		Check(t, json.Unmarshal([]byte(answer), &seen))
		return seen
	}
	seen := read(c.ask(t, "POST", "/players/Gil/tables", `{"mode":"short","seats":4,"friends":true}`))
	seats := []string{"/players/Gil/tables/" + seen.Code, "/players/Hugo/tables/" + seen.Code}
	joined := watch(t, c.next().site()+"/tables/"+seen.Code+"/events")
	c.ask(t, "POST", seats[1]+"/join", "")
	joined()
	c.ask(t, "POST", seats[0]+"/start", "")
	for turn := 0; seen.Phase != "over"; turn++ {
		seat := seats[turn%2]
		if seen = read(c.ask(t, "GET", seat, "")); !seen.Seats[seen.Hand.Seat-1].Deciding {
			continue
		}
		move := fmt.Sprintf(`{"seat":%d,"version":%d,"action":%q,"from":1}`,
			seen.Hand.Seat, seen.Hand.Version, []string{"buy", "ready"}[min(turn/2, 1)])
		statuses, _ := c.atOnce(t, 1, func(api string) (int, string, error) {
			return exchange("POST", api+seat+"/moves", move, "Authorization", "Bearer "+c.key)
		})
		Equal(t, statuses, []int{http.StatusOK, http.StatusConflict, http.StatusConflict})
	}
	var listed struct{ Results []receipt }
	Check(t, json.Unmarshal([]byte(c.ask(t, "GET", "/communities/rewbs/boards/casual/results", "")), &listed))
	Equal(t, len(listed.Results), 1)
}

func (c *cluster) testSigningIn(t *testing.T) {
	var session struct{ Token string }
	signUp := fmt.Sprintf(`{"nickname":"Zeca","email":"zeca@example.com","password":%q}`, Password)
	Check(t, json.Unmarshal([]byte(Must(ask("POST", c.next().api()+"/accounts", "", signUp))(t)), &session))
	Must(ask("GET", c.next().api()+"/me/account", session.Token, ""))(t)

	statuses, _ := c.atOnce(t, 3, func(api string) (int, string, error) {
		return exchange("POST", api+"/sessions", `{"name":"Zeca","password":"not the right one"}`)
	})
	Equal(t, slices.Index(statuses, http.StatusTooManyRequests), auth.MaxWrongPasswords)
}
