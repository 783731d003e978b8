package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
)

// splitWays is how many games a split board has.
const splitWays = 200

// rankings measures derived boards and splits.
func (b *bench) rankings(ctx context.Context, d database) error {
	b.row("\nmany rankings on %s\t", d)
	if err := b.threeBoards(ctx, d); err != nil {
		return err
	}
	return b.overLongHistory(ctx, d)
}

func (s *site) derive(community int, slug, from string) error {
	body := fmt.Sprintf(`{"slug":%q,"name":"Derived","type":"elo","from":%s}`, slug, from)
	_, err := s.send(http.MethodPost, fmt.Sprintf("/api/v1/communities/c%d/boards", community), body, http.StatusCreated)
	return err
}

// threeBoards settles in two like communities by turns. In the second, each result counts on two derived boards too.
func (b *bench) threeBoards(ctx context.Context, d database) error {
	s, err := b.populated(ctx, d, 2, b.Players)
	if err != nil {
		return err
	}
	defer s.close()
	for _, slug := range []string{"second", "third"} {
		if err := s.derive(1, slug, `{"boards":["ladder"]}`); err != nil {
			return err
		}
	}
	var rounds [2][]measurement
	for turn := range 2 * b.Rounds {
		community := turn % 2
		settle := workload{name: "settle", request: func() error { return s.settleIn(community) }, server: &s.server}
		m, err := b.measure(ctx, settle, b.Connections)
		if err != nil {
			return err
		}
		rounds[community] = append(rounds[community], m)
	}
	one, three := middle(rounds[0]).rate(), middle(rounds[1]).rate()
	b.row("results a second that count on one board; on three\t%.0f; %.0f\teach costs %.2f times as much", one, three, one/three)
	return b.audit(ctx, s)
}

// overLongHistory derives a board from a long history, splits that, and reads the splits.
func (b *bench) overLongHistory(ctx context.Context, d database) error {
	p, err := install(ctx, b.binary, d)
	if err != nil {
		return err
	}
	s, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer s.close()
	s.players = historyPlayers
	file := filepath.Join(b.folder, "tagged.csv")
	if err := os.WriteFile(file, withGames(matches(b.Large)), 0o600); err != nil {
		return err
	}
	if _, err := s.output(ctx, "import", file, "--community", "c0", "--board", "ladder"); err != nil {
		return err
	}
	s.results.Add(int64(b.Large))
	if err := b.addCommunity(ctx, s, 1, historyPlayers); err != nil {
		return err
	}
	patch := func(body string) func() error {
		return func() error {
			_, err := s.send(http.MethodPatch, boardPath(0), body, http.StatusOK)
			return err
		}
	}
	for _, work := range []task{
		{fmt.Sprint("deriving a board from ", b.Large, " results"), func() error { return s.derive(0, "all", `{"boards":["ladder"]}`) }},
		{fmt.Sprint("splitting their board ", splitWays, " ways"), patch(`{"split_by":"game"}`)},
	} {
		if err := b.meanwhile(ctx, s, work.name, work.run); err != nil {
			return fmt.Errorf("%s: %w", work.name, err)
		}
	}
	if err := b.memoryOfSplits(ctx, s); err != nil {
		return err
	}
	return b.audit(ctx, s)
}

// withGames adds a column of games to a file of matches.
func withGames(file []byte) (tagged []byte) {
	for i, line := range slices.Collect(bytes.Lines(file)) {
		game := fmt.Sprint("g", below(splitWays))
		if i == 0 {
			game = "game"
		}
		tagged = fmt.Appendf(tagged, "%s,%s\n", bytes.TrimSpace(line), game)
	}
	return tagged
}

// memoryOfSplits starts the server again, so that what it holds is only what has been read.
func (b *bench) memoryOfSplits(ctx context.Context, s *site) (err error) {
	s.stop()
	if s.server, err = s.serve(ctx); err != nil {
		return err
	}
	token := s.token
	s.client = newClient(s.address)
	s.token = token
	if err := s.lookUp(0, "", nil); err != nil {
		return err
	}
	b.row("memory, with no split read\t%d MiB", s.mebibytes("VmRSS"))
	for game := range splitWays {
		if err := s.lookUp(0, fmt.Sprint("&tag=game:g", game), nil); err != nil {
			return err
		}
		if read := game + 1; read == 1 || read == 10 || read == splitWays {
			b.row("with %d read\t%d MiB", read, s.mebibytes("VmRSS"))
		}
	}
	return nil
}
