package chunks

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/terms"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func eachScene(t *testing.T, chunkRows int, test func(*testing.T, *scene)) {
	t.Helper()
	t.Parallel()
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		s := newScene(t, kind, chunkRows)
		test(t, s)
		s.RequireSound()
	})
}

// betweenChunks has a step run once, when some of the work is done.
func betweenChunks(ctx context.Context, step func()) context.Context {
	once := sync.OnceFunc(step)
	return progress.With(ctx, func(done, _ int) {
		if done > 0 {
			once()
		}
	})
}

func TestTheBoardTakesReportsDuringItsReplay(t *testing.T) {
	for _, games := range []int{1, 20} { // few enough to catch up in the last write, and too many
		t.Run(fmt.Sprint(games), func(t *testing.T) {
			eachScene(t, smallChunk, func(t *testing.T, s *scene) {
				before := s.Table(ladder)
				ctx := betweenChunks(t.Context(), func() {
					Equal(t, s.Table(ladder), before)
					for range games {
						s.Record(ladder, "Edu > Late")
					}
				})
				Must(s.Boards.EndSeason(ctx, s.Operator, ladder, s.at(3)))(t)
				late := Must(s.Boards.Career(t.Context(), s.Operator, ladder, community.Who{Name: "Late"}, 2))(t)
				Equal(t, late.Standings[0].Lost, games)
			})
		})
	}
}

func TestAnImportIsRatedAfterWhatWasBackDatedDuringIt(t *testing.T) {
	eachScene(t, smallChunk, func(t *testing.T, s *scene) {
		ctx := betweenChunks(t.Context(), func() {
			Check(t, s.report(t.Context(), ladder, "Ana > Bia", time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)))
		})
		Must(s.importFile(ctx, ladder, pastGames()))(t)
		first := Must(s.Results.Get(t.Context(), s.Operator, 22))(t)
		Equal(t, *first.Settlement().Seats[0].Before, 1516.0)
	})
}

func TestAnImportStartsAgainIfOneOfItsPlayersIsMergedDuringIt(t *testing.T) {
	eachScene(t, smallChunk, func(t *testing.T, s *scene) {
		s.Record(arcade, "Eduardo 1")
		ctx := betweenChunks(t.Context(), func() {
			Must(s.Merges.Guests(t.Context(), s.Operator, "club",
				lifecycle.Pair{Guest: s.id("Edu"), Into: community.Who{Name: "Eduardo"}}))(t)
		})
		Equal(t, Must(s.importFile(ctx, ladder, pastGames()))(t).Results, 12)
		career := Must(s.Boards.Career(t.Context(), s.Operator, ladder, community.Who{Name: "Eduardo"}, 0))(t)
		Equal(t, career.Standings[0].Played, 4+2)
	})
}

func TestChangesThatWaitShareOneReplay(t *testing.T) {
	eachScene(t, 512, func(t *testing.T, s *scene) {
		Must(s.importFile(t.Context(), ladder, "winner,loser\n"+strings.Repeat("Ana,Bia\nCaio,Dora\n", 100)))(t)
		s.editions.Store(0)
		var others, waiting sync.WaitGroup
		ctx := betweenChunks(t.Context(), func() {
			for i := range 2 {
				waiting.Add(1)
				queued := sync.OnceFunc(waiting.Done)
				others.Go(func() {
					if err := s.report(progress.With(t.Context(), func(int, int) { queued() }), ladder, "Edu > Ana", s.at(i)); err != nil {
						t.Error(err)
					}
				})
			}
			waiting.Wait()
		})
		Check(t, s.report(ctx, ladder, "Dora > Ana", s.at(0)))
		others.Wait()
		Equal(t, s.editions.Load(), 2)
	})
}

func TestTwoServersCorrectOneBoardAtOnce(t *testing.T) {
	eachScene(t, 2*smallChunk, func(t *testing.T, s *scene) {
		second := &scene{Site: OpenWith(t, s.options, s.Clock), began: s.began}
		var steps []func() error
		for i, server := range []*scene{s, second, s, second} {
			steps = append(steps,
				func() error { return server.report(t.Context(), ladder, names[i]+" > Fabi", s.at(i)) },
				func() error { return server.report(t.Context(), ladder, "Edu > "+names[i], time.Time{}) },
				func() error {
					return Err(server.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: id.Result(1 + 2*i)}))
				})
		}
		Equal(t, Race(t, steps...), make([]string, len(steps)))
		Equal(t, s.leftovers()["history"], 2*(21+8-4))
	})
}

func TestAPreviewWritesNothingAndForetellsTheTop(t *testing.T) {
	eachScene(t, smallChunk, func(t *testing.T, s *scene) {
		rows := func(out importer.Outcome) (rows []string) {
			for _, row := range out.Top.Rows {
				rows = append(rows, fmt.Sprintln(row.Position, row.Player.Name, row.Value, out.Top.Total, out.Guests))
			}
			return rows
		}
		foretold := Must(s.importFile(db.DryRun(db.RefuseWrites(t.Context(), errKilled)), ladder, pastGames()))(t)
		Equal(t, len(foretold.Top.Rows), 10)
		Equal(t, rows(foretold), rows(Must(s.importFile(t.Context(), ladder, pastGames()))(t)))
	})
}

func TestExportsLeaveOutTheHistoryThatWasReplaced(t *testing.T) {
	eachScene(t, smallChunk, func(t *testing.T, s *scene) {
		Check(t, s.report(t.Context(), ladder, "Edu > Dora", s.at(3)))
		var own, file bytes.Buffer
		Check(t, s.Exports.Own(t.Context(), s.ana, &own))
		Equal(t, gjson.Get(own.String(), "history.#").Int(), 4+5)
		Check(t, s.Archives.Export(t.Context(), s.Operator, "club", &file))
		Must(s.Archives.Import(t.Context(), s.Operator, bytes.NewReader(file.Bytes()), "copy"))(t)
		Equal(t, s.Table(board.Ref{Community: "copy", Board: "ladder"}), s.Table(ladder))
	})
}

func TestAPurchaseLocksNoBoardAndStillShows(t *testing.T) {
	eachScene(t, 0, func(t *testing.T, s *scene) {
		s.Give("club", "Ana", 100)
		star := s.Product("club", shop.Emoji, "⭐", shop.Offer{Price: 10})
		before := Must(s.Boards.Get(t.Context(), s.Operator, ladder, community.See))(t).Version
		// Killed at the commit after its own, which is the one that marks the boards.
		Check(t, s.killAt(2, func(ctx context.Context) error {
			return Err(s.Shop.Buy(ctx, s.ana, "club", community.Who{}, star.ID, 10, terms.Unseen))
		}))
		Equal(t, Must(s.Boards.Get(t.Context(), s.Operator, ladder, community.See))(t).Version, before)
		s.Wait(time.Minute)
		Equal(t, Must(s.Boards.Get(t.Context(), s.Operator, ladder, community.See))(t).Version, before+1)
	})
}

func TestAChunkThatWaitsLetsOthersGoFirst(t *testing.T) {
	eachScene(t, 0, func(t *testing.T, s *scene) {
		const waiters = 5 // more than have a turn at once
		var waiting, ended sync.WaitGroup
		var free atomic.Bool
		waiting.Add(waiters)
		for range waiters {
			began := sync.OnceFunc(waiting.Done)
			ended.Go(func() {
				err := db.Chunks(t.Context(), s.DB, func(*db.Tx) (bool, error) {
					if began(); !free.Load() {
						return false, db.ErrWait
					}
					return true, nil
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		waiting.Wait()
		Check(t, db.Chunks(t.Context(), s.DB, func(*db.Tx) (bool, error) {
			free.Store(true)
			return true, nil
		}))
		ended.Wait()
	})
}

func TestOneFileImportedTwiceAtOnceIsStoredOnce(t *testing.T) {
	eachScene(t, smallChunk, func(t *testing.T, s *scene) {
		for _, ref := range []board.Ref{ladder, {Community: "club", Board: "new"}, {Community: "new", Board: "new"}} {
			var added atomic.Int64
			store := func() error {
				out, err := s.importFile(t.Context(), ref, pastGames())
				added.Add(int64(out.Results))
				return err
			}
			Equal(t, Race(t, store, store), []string{"", ""})
			Equal(t, added.Load(), 12)
		}
	})
}
