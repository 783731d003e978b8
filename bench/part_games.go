package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/rules/bracket"
)

// games measures tournaments and queues.
func (b *bench) games(ctx context.Context, d database) error {
	b.row("\ntournaments and queues on %s\t", d)
	s, err := b.populated(ctx, d, 2, 2*bracket.MaxEntrants)
	if err != nil {
		return err
	}
	defer s.close()
	for _, part := range []func(context.Context, *site) error{b.drawBracket, b.playSwiss, b.queues} {
		if err := part(ctx, s); err != nil {
			return err
		}
	}
	return b.audit(ctx, s)
}

const tournamentsPath = "/api/v1/communities/c0/tournaments"

// newTournament makes a draft whose entrants' names start with a prefix.
func (s *site) newTournament(slug, format, prefix string, size int) error {
	entrants := make([]string, size)
	for i := range entrants {
		entrants[i] = fmt.Sprintf(`{"name":"%s%d"}`, prefix, i)
	}
	body := fmt.Sprintf(`{"slug":%q,"name":"Cup","board":"ladder","stages":[{"format":%q}],"entrants":[%s]}`,
		slug, format, strings.Join(entrants, ","))
	_, err := s.send(http.MethodPost, tournamentsPath, body, http.StatusCreated)
	return err
}

// readyFixtures asks for a tournament, or starts it, and gives the paths of the results that it waits for.
func (s *site) readyFixtures(method, slug, action string) (paths []string, err error) {
	answer, err := s.send(method, tournamentsPath+"/"+slug+action, "", http.StatusOK)
	if err != nil {
		return nil, err
	}
	var t struct {
		Fixtures []struct {
			ID     int64
			Status string
		}
	}
	err = json.Unmarshal(answer, &t)
	for _, f := range t.Fixtures {
		if f.Status == "ready" {
			paths = append(paths, fmt.Sprintf("%s/%s/fixtures/%d/result", tournamentsPath, slug, f.ID))
		}
	}
	return paths, err
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func (b *bench) drawBracket(_ context.Context, s *site) error {
	const size, tries = 256, 9
	for _, format := range []string{"single_elimination", "double_elimination"} {
		var times []time.Duration
		for try := range tries {
			slug := fmt.Sprint(format[:6], try)
			if err := s.newTournament(slug, format, "p", size); err != nil {
				return err
			}
			began := time.Now()
			if ready, err := s.readyFixtures(http.MethodPost, slug, "/start"); err != nil || len(ready) != size/2 {
				return errors.Join(err, fmt.Errorf("%d fixtures are ready", len(ready)))
			}
			times = append(times, time.Since(began))
		}
		b.row("starting a %s of %d\t%.0f ms", format, size, median(times))
	}
	return nil
}

// playSwiss plays the first rounds of the largest Swiss. The last report of each is answered once the next is paired.
func (b *bench) playSwiss(ctx context.Context, s *site) error {
	const rounds = 4
	err := b.meanwhile(ctx, s, "making a Swiss of 1,024 new guests", func() error {
		return s.newTournament("swiss", "swiss", "guest", bracket.MaxEntrants)
	})
	if err != nil {
		return err
	}
	ready, err := s.readyFixtures(http.MethodPost, "swiss", "/start")
	for round := 1; err == nil && round <= rounds; round++ {
		if len(ready) != bracket.MaxEntrants/2 {
			return fmt.Errorf("round %d has %d fixtures", round, len(ready))
		}
		var times []time.Duration
		report := func() error {
			began := time.Now()
			_, err := s.send(http.MethodPost, ready[len(times)], fmt.Sprintf(`{"scores":[%d,%d]}`, below(4), below(4)), http.StatusCreated)
			times = append(times, time.Since(began))
			s.results.Add(1)
			return err
		}
		for len(times) < len(ready)-1 {
			if err := report(); err != nil {
				return err
			}
		}
		b.row("a report in round %d\t%.0f ms", round, median(times))
		if err := b.meanwhile(ctx, s, fmt.Sprint("its last, which pairs round ", round+1), report); err != nil {
			return err
		}
		ready, err = s.readyFixtures(http.MethodGet, "swiss", "")
	}
	return err
}
