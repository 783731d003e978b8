package chunks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// longWork has each operation that goes in chunks. It sets up the scene, and gives the operation.
var longWork = map[string]func(*scene) func(context.Context) error{
	"a back-dated report with a new guest": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error { return s.report(ctx, ladder, "Fabi > Ana", s.at(1)) }
	},
	"a back-dated score": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error { return s.report(ctx, arcade, "Caio 90, Fabi 3", s.at(0)) }
	},
	"an edit": func(s *scene) func(context.Context) error {
		draft := Game("Dora > Ana")
		draft.PlayedAt = s.at(5)
		return func(ctx context.Context) error {
			return Err(s.Results.Edit(ctx, s.Operator, result.Decision{Result: 1}, draft))
		}
	},
	"a cancellation": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return Err(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: 1}))
		}
	},
	"another K": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return Err(s.Boards.Update(ctx, s.Operator, ladder, func(d *board.Details) { d.Settings.Rating.K = 10 }))
		}
	},
	"a season's end in the past": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error { return Err(s.Boards.EndSeason(ctx, s.Operator, ladder, s.at(3))) }
	},
	"a rating set in the past": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return Err(s.Boards.SetRating(ctx, s.Operator, ladder, community.Who{Name: "Caio"}, 1800, s.at(1)))
		}
	},
	"two merges": func(s *scene) func(context.Context) error {
		Check(s.t, s.report(s.t.Context(), arcade, "Kaio 40", s.at(0)))
		pairs := []lifecycle.Pair{
			{Guest: s.id("Anna"), Into: community.Who{Name: "Caio"}}, {Guest: s.id("Caio"), Into: community.Who{Name: "Kaio"}},
		}
		return func(ctx context.Context) error { return Err(s.Merges.Guests(ctx, s.Operator, "club", pairs...)) }
	},
	"merges of many guests": func(s *scene) func(context.Context) error {
		var pairs []lifecycle.Pair
		for i := range 4 {
			guest, nickname := fmt.Sprint("Guest", i), fmt.Sprint("player", i%3)
			s.Record(ladder, guest+" > Bia")
			if i < 3 {
				s.Player(nickname)
			}
			pairs = append(pairs, lifecycle.Pair{Guest: s.id(guest), Into: community.Who{Nickname: nickname}})
		}
		return func(ctx context.Context) error { return Err(s.Merges.Guests(ctx, s.Operator, "club", pairs...)) }
	},
	"a ban that cancels": func(s *scene) func(context.Context) error {
		dora := s.id("Dora")
		return func(ctx context.Context) error {
			return Err(s.Memberships.Ban(ctx, s.Operator, "club", dora, membership.BanOptions{CancelResults: true}))
		}
	},
	"an import before the ladder's history": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error { return Err(s.importFile(ctx, ladder, pastGames())) }
	},
	"an import that makes its community": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return Err(s.importFile(ctx, board.Ref{Community: "new", Board: "chess"}, pastGames()))
		}
	},
	"an import of balances": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return Err(s.importFile(ctx, ladder, "player,balance\nAna,5\nBia,6\nNew,7\nNewer,8\n"))
		}
	},
	"undoing an import": func(s *scene) func(context.Context) error {
		imported := Must(s.importFile(s.t.Context(), ladder, pastGames()))(s.t)
		return func(ctx context.Context) error { return Err(s.Imports.Undo(ctx, s.Operator, "club", imported.ID)) }
	},
	"an archive's import": func(s *scene) func(context.Context) error {
		// From another site, where one member has a nickname that is free here, and one has Ana's.
		other := Open(s.t, dbtest.SQLite(s.t), dbtest.NewClock())
		elsewhere := board.Ref{Community: "moved", Board: "ladder"}
		other.Board("moved/ladder", standing.Elo, board.Settings{})
		other.Member("moved", "Zeca", community.Ordinary)
		other.Member("moved", "Ana", community.Ordinary)
		for range 4 {
			other.Record(elsewhere, "Zeca > Ana")
		}
		var file bytes.Buffer
		Check(s.t, other.Archives.Export(s.t.Context(), other.Operator, "moved", &file))
		return func(ctx context.Context) error {
			return Err(s.Archives.Import(ctx, s.Operator, bytes.NewReader(file.Bytes()), ""))
		}
	},
	"deriving a board that is split": func(s *scene) func(context.Context) error {
		s.tagGames()
		return func(ctx context.Context) error { return s.derive(ctx, "copy", nil) }
	},
	"merging two values of a tag": func(s *scene) func(context.Context) error {
		s.tagGames()
		Check(s.t, s.derive(s.t.Context(), "go", map[string]string{"game": "Go"}))
		return func(ctx context.Context) error {
			return Err(s.Boards.RenameTag(ctx, s.Operator, "club", "game", "Chess", "Go"))
		}
	},
	"an import into a source": func(s *scene) func(context.Context) error {
		Check(s.t, s.derive(s.t.Context(), "copy", nil))
		return func(ctx context.Context) error { return Err(s.importFile(ctx, ladder, pastGames())) }
	},
	"a halving": func(s *scene) func(context.Context) error {
		s.Clock.Advance(24 * time.Hour)
		return func(ctx context.Context) error { return s.EconomyAdmin.AdvanceSeason(ctx, 1) }
	},
	"a reset of all balances": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error {
			return s.EconomyAdmin.ResetAll(ctx, s.Operator, "club", "A new start")
		}
	},
	"a community's deletion": func(s *scene) func(context.Context) error {
		return func(ctx context.Context) error { return s.Deletions.Community(ctx, s.ana, "club", Password) }
	},
}

// Each operation is killed at one commit after another, until it gets through. What a reader
// finds must be the state before it, and then the state that the same operation leaves in one write.
func TestAKillAtAnyChunkLeavesTheStateBeforeOrAfter(t *testing.T) {
	for name, prepare := range longWork {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
				inOneWrite, s := newScene(t, kind, 0), newScene(t, kind, smallChunk)
				Check(t, prepare(inOneWrite)(t.Context()))
				work := prepare(s)
				before, after := s.picture(), inOneWrite.picture()
				if slices.Equal(before, after) {
					t.Fatal("the operation changes nothing that the test looks at")
				}
				for commits := int64(1); s.killAt(commits, work) != nil; commits += 1 + commits/8 {
					Equal(t, s.picture(), before)
					s.RequireSound()
					s.Clock.Advance(time.Minute) // so that what it has left counts as abandoned
				}
				s.finishTasks()
				Equal(t, s.picture(), after)
				s.RequireSound()
				Equal(t, s.leftovers(), inOneWrite.leftovers())
				Equal(t, s.picture(), after)
				s.RequireSound()
			})
		})
	}
}

func (s *scene) killAt(commit int64, work func(context.Context) error) error {
	s.t.Helper()
	s.commitsLeft.Store(commit)
	defer s.commitsLeft.Store(-1)
	err := work(s.t.Context())
	if err != nil && !errors.Is(err, errKilled) {
		s.t.Fatal(err)
	}
	return err
}

// finishTasks starts the program again and again, and kills it after one more chunk. Meanwhile readers must wait.
func (s *scene) finishTasks() {
	s.t.Helper()
	options := s.options
	options.Now = s.Clock.Now
	for commits := int64(2); s.Count(`SELECT COUNT(*) FROM tasks`) > 0; commits++ {
		impatient, stop := context.WithTimeout(s.t.Context(), 20*time.Millisecond)
		for _, c := range Must(s.Communities.List(s.t.Context(), s.Operator, pagination.Request{}))(s.t).Items {
			if c.Updating() && !errors.Is(Err(s.Boards.List(impatient, s.Operator, c.Slug)), context.DeadlineExceeded) {
				s.t.Fatalf("%s can be read while it has a task", c.Slug)
			}
		}
		stop()
		_ = s.killAt(commits, func(ctx context.Context) error {
			a, err := app.Open(ctx, options, app.Connections{})
			if err != nil {
				return err
			}
			return a.Close()
		})
	}
}
