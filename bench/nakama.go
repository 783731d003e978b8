package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
)

// A nakama is a server with its default keys that has loaded ladder.lua.
type nakama struct {
	*client
	players int
}

// enterNakama signs in, and fills the board if an earlier run has not.
func (b *bench) enterNakama() (nakama, error) {
	n := nakama{newClient("http://" + b.Nakama), b.Players}
	if address, err := netip.ParseAddrPort(b.Nakama); err != nil || !address.Addr().IsLoopback() {
		return n, errors.New("give a loopback address, such as 127.0.0.1:7350")
	}
	const batch = 500
	for from := 0; from < n.players; from += batch {
		if _, err := n.call("fill", fmt.Sprintf(`{"from":%d,"to":%d}`, from, min(from+batch, n.players)-1)); err != nil {
			return n, err
		}
	}
	token, err := n.call("session", "{}")
	n.token = string(token)
	return n, err
}

func (n nakama) call(function, body string) ([]byte, error) {
	server := client{idle: n.idle, url: n.url}
	return server.send(http.MethodPost, "/v2/rpc/"+function+"?unwrap&http_key=defaulthttpkey", body, http.StatusOK)
}

func (n nakama) workloads() []workload {
	return workloads(
		func() error { return n.lookUp("") },
		func() error { return n.lookUp(fmt.Sprintf("/owner/00000000-0000-4000-8000-%012d", below(n.players))) },
		func() error {
			winner := below(n.players)
			_, err := n.call("settle", fmt.Sprintf(`{"winner":%d,"loser":%d}`, winner, opponent(winner, n.players)))
			return err
		})
}

func (n nakama) lookUp(path string) error {
	answer, err := n.send(http.MethodGet, fmt.Sprintf("/v2/leaderboard/ladder%s?limit=%d", path, pageRows), "", http.StatusOK)
	if err != nil || below(checkEvery) > 0 {
		return err
	}
	var page struct {
		Records []struct{ Rank, Score string }
	}
	if json.Unmarshal(answer, &page) != nil || len(page.Records) < pageRows/2 {
		return fmt.Errorf("wrong records: %s", answer)
	}
	return nil
}
