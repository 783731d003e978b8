package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	pageRows = 10
	// One answer in so many is decoded and checked in full. Decoding them all
	// would take from the server the cores that it shares with the load.
	checkEvery = 16
)

// A client uses boards of players named p0, p1 and so on.
type client struct {
	http                 *http.Client
	url, key             string
	players, communities int
	// results counts those imported and those acknowledged.
	results atomic.Int64
}

// populate imports boards on which everyone has played, with ratings spread
// out, and launches their economies.
func populate(ctx context.Context, p program, s server, o options, players int) (c *client, err error) {
	if players < pageRows || o.Communities < 1 {
		return nil, fmt.Errorf("it takes a community, and %d players", pageRows)
	}
	c = &client{
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * o.Connections}, Timeout: time.Minute},
		url:  s.url, players: players, communities: o.Communities,
	}
	if c.key, err = p.output(ctx, "key", "create", "--name", "Bench", "--rate", "0"); err != nil {
		return nil, err
	}
	games := []byte("winner,loser\n")
	for player := range players {
		games = fmt.Appendf(games, "p%d,p%d\n", player, c.opponent(player))
	}
	file := filepath.Join(filepath.Dir(p.binary), "games.csv")
	if err := os.WriteFile(file, games, 0o600); err != nil {
		return nil, err
	}
	for community := range o.Communities {
		if _, err := p.output(ctx, "import", file, "--community", fmt.Sprint("c", community), "--board", "ladder"); err != nil {
			return nil, err
		}
		c.results.Add(int64(players))
		economy := fmt.Sprintf("%s/api/v1/communities/c%d/economy", c.url, community)
		if _, err := c.send(http.MethodPatch, economy, `{"enabled":true,"accept_beta":true}`, http.StatusOK); err != nil {
			return nil, err
		}
		// The first look-up loads the board's index, which is not what is measured.
		if _, err := c.send(http.MethodGet, c.board(community)+"/standings", "", http.StatusOK); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *client) workloads() []workload {
	return []workload{
		{name: "top 10", request: c.top},
		{name: "around one player", request: c.around},
		{name: fmt.Sprintf("the same, while %d a second settle", besideRate), request: c.around, beside: c.settle},
		{name: "settlement", request: c.settle},
	}
}

func below(n int) int { return rand.IntN(n) } //nolint:gosec // load needs no secrecy

func (c *client) opponent(player int) int { return (player + 1 + below(c.players-1)) % c.players }

func (c *client) board(community int) string {
	return fmt.Sprintf("%s/api/v1/communities/c%d/boards/ladder", c.url, community)
}

func (c *client) send(method, url, body string, status int) ([]byte, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := bytes.NewBuffer(make([]byte, 0, 4096))
	if _, err = io.Copy(answer, response.Body); err == nil && response.StatusCode != status {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return answer.Bytes(), err
}

func (c *client) settle() error {
	winner := below(c.players)
	game := fmt.Sprintf(`{"seats":[{"name":"p%d","place":1},{"name":"p%d","place":2}]}`, winner, c.opponent(winner))
	answer, err := c.send(http.MethodPost, c.board(below(c.communities))+"/results", game, http.StatusCreated)
	if c.results.Add(1); err != nil || below(checkEvery) > 0 {
		return err
	}
	var receipt struct {
		Status string
		Seats  []struct {
			Before float64 `json:"rating_before"`
			After  float64 `json:"rating_after"`
			Payout struct{ Base int }
		}
	}
	if json.Unmarshal(answer, &receipt) != nil || receipt.Status != "approved" || len(receipt.Seats) != 2 || receipt.Seats[1].Payout.Base == 0 ||
		receipt.Seats[0].After <= receipt.Seats[0].Before || receipt.Seats[1].After >= receipt.Seats[1].Before {
		return fmt.Errorf("a wrong receipt: %s", answer)
	}
	return nil
}

type row struct {
	Position int
	Name     string
}

func (c *client) top() error {
	return c.lookUp("", func(r row) bool { return r.Position == 1 })
}

func (c *client) around() error {
	name := fmt.Sprint("p", below(c.players))
	return c.lookUp("&around="+name, func(r row) bool { return r.Name == name })
}

func (c *client) lookUp(query string, wanted func(row) bool) error {
	answer, err := c.send(http.MethodGet, fmt.Sprintf("%s/standings?limit=%d%s", c.board(below(c.communities)), pageRows, query), "", http.StatusOK)
	if err != nil || below(checkEvery) > 0 {
		return err
	}
	var page struct {
		Total     int
		Standings []row
	}
	if json.Unmarshal(answer, &page) != nil || page.Total != c.players || len(page.Standings) != pageRows ||
		!slices.ContainsFunc(page.Standings, wanted) || !slices.IsSortedFunc(page.Standings, func(a, b row) int { return a.Position - b.Position }) {
		return fmt.Errorf("wrong standings for %q: %s", query, answer)
	}
	return nil
}

// audit requires sound boards that hold every result exactly once.
func (c *client) audit(ctx context.Context, p program) error {
	verdict, err := p.output(ctx, "audit")
	if err != nil {
		return err
	}
	fmt.Println(verdict)
	if !strings.Contains(strings.ReplaceAll(verdict, ",", ""), fmt.Sprintf("results: %d.", c.results.Load())) {
		return errors.New("the audit counts other results than were acknowledged")
	}
	return nil
}
