package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// weekTop times the top of past weeks, each read for the first time, and that of this week while results arrive.
func (b *bench) weekTop(s *site) error {
	const reads = 21
	read := func(query string) (time.Duration, error) {
		sent := time.Now()
		answer, err := s.send(http.MethodGet, fmt.Sprint(boardPath(0), "/standings?limit=", pageRows, query), "", http.StatusOK)
		took := time.Since(sent)
		var page struct{ Standings []row }
		if err == nil && (json.Unmarshal(answer, &page) != nil || len(page.Standings) == 0 || page.Standings[0].Position != 1) {
			err = fmt.Errorf("wrong standings for %q: %s", query, answer)
		}
		return took, err
	}
	var unread, current []time.Duration
	for ago := range reads {
		took, err := read(fmt.Sprint("&period=week&ago=", ago+1))
		if err != nil {
			return err
		}
		unread = append(unread, took)
		if err := s.settle(); err != nil {
			return err
		}
		if took, err = read("&period=week"); err != nil {
			return err
		}
		current = append(current, took)
	}
	b.row("the top 10 of a week that nobody has read yet\t%s", medianAndMost(unread))
	b.row("the top 10 of this week, after a new result\t%s", medianAndMost(current))
	return nil
}

func medianAndMost(times []time.Duration) string {
	slices.Sort(times)
	return fmt.Sprintf("%.1f ms, at most %.1f", times[len(times)/2].Seconds()*1000, times[len(times)-1].Seconds()*1000)
}
