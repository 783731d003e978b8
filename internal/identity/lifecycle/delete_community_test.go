package lifecycle_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/schema"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestAnOnlyOwnerHandsOverOrDeletesFirst(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, _ := s.SignUp("Ana", "")
		s.Member("one", "Ana", community.Owner)
		s.Member("two", "Ana", community.Owner)
		Refused(t, s.Deletions.Account(ctx, ana, Password), "only_owner")
		s.Member("one", "Bia", community.Owner)
		Refused(t, s.Deletions.Account(ctx, ana, Password), "only_owner")
		Refused(t, s.Deletions.Community(ctx, ana, "two", "wrong"), "password_wrong")
		Check(t, s.Deletions.Community(ctx, ana, "two", Password))
		Check(t, s.Deletions.Account(ctx, ana, Password))
	})
}

func TestADeletedCommunityLeavesNoRowAndTakesNothingElse(t *testing.T) {
	made := Must(demo.Open(t.Context(), dbtest.SQLite(t)))(t)
	var file bytes.Buffer
	Must(backup.Take(t.Context(), made.DB, &file))(t)
	Check(t, made.Close())
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		ctx, into := t.Context(), db.Options{Location: kind(t), Create: true, Migrations: schema.Migrations}
		Must(backup.Restore(ctx, bytes.NewReader(file.Bytes()), into))(t)
		s := Open(t, into.Location, dbtest.RunningClock())
		owner, _ := s.SignUp("Closer", "")
		s.Member("tabletop", "Closer", community.Owner)
		gone, earned := Must(s.Communities.Get(ctx, owner, "tabletop", community.See))(t).ID, s.XP(demo.Player)
		others := func() []result.Receipt {
			return Must(s.Results.List(ctx, s.Operator, "resenha", result.Filter{}))(t).Items
		}
		kept := len(others())

		Check(t, s.Deletions.Community(ctx, owner, "tabletop", Password))
		s.RequireSound()
		Equal(t, s.XP(demo.Player), earned)
		Equal(t, len(others()), kept)
		Must(s.Progress.Statement(ctx, s.Player(demo.Player), pagination.Request{}))(t)
		Must(db.Read(ctx, s.DB, func(tx *db.Tx) (bool, error) {
			for _, table := range Must(tx.Schema())(t) {
				for column, orphan := range map[string]string{
					"community_id": fmt.Sprint("= ", gone),
					"board_id":     "NOT IN (SELECT id FROM boards)",
					"result_id":    "NOT IN (SELECT id FROM results)",
				} {
					if slices.Contains(table.Columns, column) && table.Name != "xp_awards" &&
						Must(tx.Row(`SELECT 1 FROM `+table.Name+` WHERE `+column+` `+orphan+` LIMIT 1`).Find(new(int)))(t) {
						t.Errorf("%s keeps a row by %s", table.Name, column)
					}
				}
			}
			return true, nil
		}))(t)
		s.Wait(90 * 24 * time.Hour)
		s.Community("tabletop")
	})
}
