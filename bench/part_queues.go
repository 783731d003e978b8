package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

const lanPath = "/api/v1/communities/c1"

// queues measures joins among few and many who wait, and the one that makes the largest match which is balanced exactly.
func (b *bench) queues(_ context.Context, s *site) error {
	const queues, most = 50, 1000
	for i := range most + 1 {
		nickname := fmt.Sprintf(`{"nickname":"member%d"}`, i)
		if err := errors.Join(s.create("/api/v1/players", nickname), s.create(lanPath+"/members", nickname)); err != nil {
			return err
		}
	}
	for i := range queues {
		if err := s.create(lanPath+"/queues", fmt.Sprintf(`{"name":"big%d","board":"ladder","side_size":16}`, i)); err != nil {
			return err
		}
	}
	for waiting := range most {
		if _, err := s.inQueue(waiting, fmt.Sprint("big", waiting%queues), "join"); err != nil {
			return err
		}
		if waiting+1 != 100 && waiting+1 != most {
			continue
		}
		var times []time.Duration
		for try := range 10 * queues {
			queue, began := fmt.Sprint("big", try%queues), time.Now()
			_, errJoin := s.inQueue(most, queue, "join")
			times = append(times, time.Since(began))
			if _, err := s.inQueue(most, queue, "leave"); errors.Join(errJoin, err) != nil {
				return errors.Join(errJoin, err)
			}
		}
		b.row("a join with %d waiting in %d queues\t%.1f ms", waiting+1, queues, median(times))
	}
	return b.tenAgainstTen(s)
}

// tenAgainstTen settles each match, so that the ratings differ in the next.
func (b *bench) tenAgainstTen(s *site) error {
	if err := s.create(lanPath+"/queues", `{"name":"tens","board":"ladder","side_size":10,"ready_check":false}`); err != nil {
		return err
	}
	var times []time.Duration
	for range 15 {
		var match int64
		var began time.Time
		for member := range 20 {
			var err error
			began = time.Now()
			if match, err = s.inQueue(member, "tens", "join"); err != nil {
				return err
			}
		}
		times = append(times, time.Since(began))
		if _, err := s.send(http.MethodPost, fmt.Sprintf("%s/matches/%d/result", lanPath, match), `{"winner":1}`, http.StatusOK); err != nil {
			return err
		}
		s.results.Add(1)
	}
	b.row("the join that makes and balances ten against ten\t%.0f ms", median(times))
	return nil
}

func (s *site) create(path, body string) error {
	_, err := s.send(http.MethodPost, path, body, http.StatusCreated)
	return err
}

// inQueue joins or leaves one for a member, and gives the match that they are then in.
func (s *site) inQueue(member int, queue, action string) (int64, error) {
	acting := *s.client
	acting.player = fmt.Sprint("member", member)
	answer, err := acting.send(http.MethodPost, lanPath+"/queues/"+queue+"/"+action, "", http.StatusOK)
	if err != nil {
		return 0, err
	}
	var q struct {
		Match int64 `json:"match_id"`
	}
	err = json.Unmarshal(answer, &q)
	return q.Match, err
}
