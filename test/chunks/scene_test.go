// Package chunks tests long work, by making chunks so small that short histories need many.
package chunks

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const smallChunk = 16

var (
	ladder = board.Ref{Community: "club", Board: "ladder"}
	arcade = board.Ref{Community: "club", Board: "arcade"}
	names  = []string{"Ana", "Bia", "Caio", "Dora", "Edu"}
)

// A scene is a club with a past. Result 1 is the ladder's first, and result 2 the arcade's.
type scene struct {
	*Site
	t       *testing.T
	options db.Options
	ana     actor.Actor
	began   time.Time
	// commitsLeft, unless it is negative, counts down to a kill: that commit fails, and so does all that follows.
	commitsLeft atomic.Int64
	editions    atomic.Int64
}

var errKilled = errors.New("killed")

func (s *scene) before(statement string) error {
	if strings.Contains(statement, "INSERT INTO editions") {
		s.editions.Add(1)
	}
	if statement == "COMMIT" && s.commitsLeft.Load() > 0 {
		s.commitsLeft.Add(-1)
	}
	if statement != "ROLLBACK" && s.commitsLeft.Load() == 0 {
		return errKilled
	}
	return nil
}

func newScene(t *testing.T, kind dbtest.Kind, chunkRows int) *scene {
	t.Helper()
	s := &scene{t: t}
	s.commitsLeft.Store(-1)
	s.options = db.Options{Location: kind(t), ChunkRows: chunkRows, Before: s.before}
	s.Site = OpenWith(t, s.options, dbtest.NewClock())
	s.began = s.Clock.Now()
	s.Board("club/ladder", standing.Elo, board.Settings{})
	s.Board("club/arcade", standing.Highscore, board.Settings{})
	s.ana, _ = s.SignUp("Ana", "")
	s.Member("club", "Ana", community.Owner)
	s.Member("club", "Bia", community.Ordinary)
	s.Launch("club", func(settings *currency.Settings) { settings.SeasonDays, settings.Halving = 1, true })
	for i := range 10 {
		s.Record(ladder, names[i%5]+" > "+names[(i+1+i/5)%5])
		s.Record(arcade, fmt.Sprint("Caio ", 10+i*7%9, ", ", []string{"Ana", "Dora"}[i%2], " ", 5+i))
	}
	s.Record(ladder, "Anna > Bia")
	return s
}

// at is some seconds after the club's first result.
func (s *scene) at(seconds int) time.Time { return s.began.Add(time.Duration(1+seconds) * time.Second) }

func (s *scene) id(name string) id.Player {
	return Must(s.Communities.Member(s.t.Context(), s.Operator, "club", community.Who{Name: name}))(s.t).ID
}

func (s *scene) report(ctx context.Context, ref board.Ref, game string, at time.Time) error {
	draft := Game(game)
	draft.PlayedAt = at
	return Err(s.Results.Report(ctx, s.Operator, ref, draft))
}

func (s *scene) importFile(ctx context.Context, ref board.Ref, file string) (importer.Outcome, error) {
	return s.Imports.Import(ctx, s.Operator, importer.Request{Board: ref, File: strings.NewReader(file)})
}

// pastGames come before the ladder's, among old players and new.
func pastGames() string {
	file := "date,winner,loser\n"
	for i := range 12 {
		file += fmt.Sprintf("2026-01-%02d,%s,New %d\n", 1+i, names[i%5], i%4)
	}
	return file
}

// picture is all that readers can see of the site, but for ids and times.
func (s *scene) picture() (lines []string) {
	s.t.Helper()
	ctx, all := s.t.Context(), pagination.Request{Limit: pagination.MaxLimit}
	note := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	for _, c := range Must(s.Communities.List(ctx, s.Operator, all))(s.t).Items {
		note(c.Slug, len(Must(s.Imports.List(ctx, s.Operator, c.Slug, all))(s.t).Items), "imports")
		for _, m := range Must(s.Communities.Members(ctx, s.Operator, c.Slug, community.MemberFilter{Page: all}))(s.t).Items {
			note(m.Name, m.Nickname, m.Guest, s.Balances(c.Slug, m.Name))
		}
		for _, b := range Must(s.Boards.List(ctx, s.Operator, c.Slug))(s.t) {
			s.pictureOfBoard(b, note)
		}
		for _, r := range Must(s.Results.List(ctx, s.Operator, c.Slug, result.Filter{Page: all}))(s.t).Items {
			for i, seat := range r.Settlement().Seats {
				note(r.Board.Slug, r.Seats[i].Player.Name, seat.After, r.Payout(r.Seats[i].Player.ID) != nil)
			}
		}
	}
	note(s.XP("Ana"), s.XP("Bia"), s.Told("Bia", "rating") > 0)
	return lines
}

func (s *scene) pictureOfBoard(b board.View, note func(...any)) {
	s.t.Helper()
	ctx := s.t.Context()
	note(b.Slug, len(Must(s.Boards.Corrections(ctx, s.Operator, b.Ref(), pagination.Request{}))(s.t).Items), "ratings set")
	for _, season := range b.Seasons() {
		for _, row := range Must(s.Boards.AllStandings(ctx, s.Operator, b.Ref(), season.Number))(s.t).Rows {
			note(season.Number, row.Position, row.Player.Name, row.Value, row.Played)
		}
	}
	if b.Community == 1 {
		career := Must(s.Boards.Career(ctx, s.Operator, b.Ref(), community.Who{Name: "Ana"}, 0))(s.t)
		for _, rival := range career.Rivals {
			note(rival.Player.Name, rival.Won, rival.Lost)
		}
		note(len(career.Chart), len(career.BestWins))
	}
}

// leftovers runs the jobs that clear up, and counts rows.
func (s *scene) leftovers() map[string]int {
	s.t.Helper()
	s.Wait(11 * time.Minute)
	s.Wait(11 * time.Minute)
	counts := map[string]int{}
	const tables = "communities members boards history editions staged_standings tasks imports openings results seats " +
		"nicknames xp_awards staged_xp_awards"
	for table := range strings.FieldsSeq(tables) {
		counts[table] = s.Count(`SELECT COUNT(*) FROM ` + table)
	}
	return counts
}
