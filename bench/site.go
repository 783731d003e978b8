package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	pageRows = 10
	// One answer in so many is decoded and checked in full. Decoding them all
	// would take from the server the cores that it shares with the load.
	checkEvery = 16
)

// A site is a running program whose communities, c0 and so on, each have a board of players named p0 and so on.
type site struct {
	program
	server
	*client
	players, communities int
	emptyMiB             int
	// results counts those imported and those acknowledged.
	results atomic.Int64
}

func (b *bench) open(ctx context.Context, p program) (s *site, err error) {
	s = &site{program: p}
	if s.server, err = p.serve(ctx); err != nil {
		p.remove()
		return nil, err
	}
	s.client, s.emptyMiB = newClient(s.address), s.mebibytes("VmRSS")
	return s, nil
}

func (s *site) close() {
	s.stop()
	s.remove()
}

// populated gives a site with boards on which everyone has played.
func (b *bench) populated(ctx context.Context, d database, communities, players int) (*site, error) {
	p, err := install(ctx, b.binary, d)
	if err != nil {
		return nil, err
	}
	s, err := b.open(ctx, p)
	if err != nil {
		return nil, err
	}
	s.players, s.communities = players, communities
	for community := range communities {
		if err := b.addCommunity(ctx, s, community, players); err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

// addCommunity imports a board, and launches its economy.
func (b *bench) addCommunity(ctx context.Context, s *site, community, players int) (err error) {
	games := []byte("winner,loser\n")
	for player := range players {
		games = fmt.Appendf(games, "p%d,p%d\n", player, opponent(player, players))
	}
	file, slug := filepath.Join(b.folder, "games.csv"), fmt.Sprint("c", community)
	if err := os.WriteFile(file, games, 0o600); err != nil {
		return err
	}
	if s.token, err = s.output(ctx, "key", "create", "--name", "Bench", "--rate", "0"); err != nil {
		return err
	}
	if _, err := s.output(ctx, "import", file, "--community", slug, "--board", "ladder"); err != nil {
		return err
	}
	s.results.Add(int64(players))
	if err := s.launch(slug); err != nil {
		return err
	}
	return s.lookUp(community, "", nil) // which loads the board's index
}

func (s *site) launch(slug string) error {
	_, err := s.send(http.MethodPatch, "/api/v1/communities/"+slug+"/economy", `{"enabled":true,"accept_beta":true}`, http.StatusOK)
	return err
}

func (s *site) workloads() []workload {
	all := workloads(s.top, s.around, s.settle)
	for i := range all {
		all[i].server = &s.server
	}
	return all
}

func below(n int) int { return rand.IntN(n) } //nolint:gosec // load needs no secrecy

func opponent(player, players int) int { return (player + 1 + below(players-1)) % players }

func boardPath(community int) string {
	return fmt.Sprintf("/api/v1/communities/c%d/boards/ladder", community)
}

func (s *site) settle() error { return s.settleIn(below(s.communities)) }

func (s *site) randomGame() string {
	winner := below(s.players)
	return fmt.Sprintf(`{"seats":[{"name":"p%d","place":1},{"name":"p%d","place":2}]}`, winner, opponent(winner, s.players))
}

func (s *site) settleIn(community int) error {
	answer, err := s.send(http.MethodPost, boardPath(community)+"/results", s.randomGame(), http.StatusCreated)
	if err != nil {
		return err
	}
	if s.results.Add(1); below(checkEvery) > 0 {
		return nil
	}
	var receipt struct {
		Status string
		Seats  []struct {
			Before float64 `json:"rating_before"`
			After  float64 `json:"rating_after"`
			Payout struct{ Base int }
		}
	}
	if json.Unmarshal(answer, &receipt) != nil || receipt.Status != "approved" ||
		len(receipt.Seats) != 2 || receipt.Seats[1].Payout.Base == 0 ||
		receipt.Seats[0].After <= receipt.Seats[0].Before || receipt.Seats[1].After >= receipt.Seats[1].Before {
		return fmt.Errorf("a wrong receipt: %s", answer)
	}
	return nil
}

type row struct {
	Position int
	Name     string
}

func (s *site) top() error {
	return s.lookUp(below(s.communities), "", func(r row) bool { return r.Position == 1 })
}

func (s *site) around() error {
	name := fmt.Sprint("p", below(s.players))
	return s.lookUp(below(s.communities), "&around="+name, func(r row) bool { return r.Name == name })
}

func (s *site) lookUp(community int, query string, wanted func(row) bool) error {
	answer, err := s.send(http.MethodGet,
		fmt.Sprintf("%s/standings?limit=%d%s", boardPath(community), pageRows, query), "", http.StatusOK)
	if err != nil || wanted == nil || below(checkEvery) > 0 {
		return err
	}
	var page struct {
		Total     int
		Standings []row
	}
	if json.Unmarshal(answer, &page) != nil || page.Total != s.players || len(page.Standings) != pageRows ||
		!slices.ContainsFunc(page.Standings, wanted) || !slices.IsSortedFunc(page.Standings, func(a, b row) int {
		return a.Position - b.Position
	}) {
		return fmt.Errorf("wrong standings for %q: %s", query, answer)
	}
	return nil
}

func (s *site) picture() error {
	answer, err := s.send(http.MethodGet, "/c/c0/b/ladder/image.png", "", http.StatusOK)
	if err == nil && !bytes.HasPrefix(answer, []byte("\x89PNG")) {
		return errors.New("the picture is no PNG")
	}
	return err
}

// audit requires sound boards that hold every acknowledged result exactly once.
func (b *bench) audit(ctx context.Context, s *site) error {
	verdict, err := s.output(ctx, "audit")
	if err != nil {
		return err
	}
	b.row("%s", verdict)
	if !strings.Contains(strings.ReplaceAll(verdict, ",", ""), fmt.Sprintf("results: %d.", s.results.Load())) {
		return fmt.Errorf("the audit counts other results than the %d that were acknowledged", s.results.Load())
	}
	return nil
}
