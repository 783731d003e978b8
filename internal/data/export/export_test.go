package export_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var file strings.Builder
	Check(t, write(&file))
	return file.String()
}

func TestResultsImportAgainToTheSameStandingsAndTheSameFile(t *testing.T) {
	names := []string{
		"=1+1", "a;=1+1;", "b;'-1", "'=quoted", "@all", "-", "+55",
		`a "b", c; <d> & e`, "_x0041_", "Total", "007", "Zoë 🎲", "0", "Ana &", "Ana/Bia", "3-1",
	}
	Each(t, func(t *testing.T, s *Site) {
		for _, kind := range []standing.Type{standing.Elo, standing.League, standing.Highscore, standing.Time} {
			from := s.Board("club/"+string(kind), kind, board.Settings{})
			Must(s.Communities.Update(t.Context(), s.Operator, "club", func(c *community.Settings) {
				c.TimeZone = "America/Sao_Paulo"
			}))(t)
			for i, name := range names {
				draft := result.Draft{
					Note:     name + "\nsecond line",
					PlayedAt: s.Clock.Now().Add(-time.Duration(i/2)*1500*time.Millisecond).AddDate(-30*(i/2), 0, 0),
				}
				seat := func(name, team string, points int) {
					draft.Seats = append(draft.Seats, result.DraftSeat{
						Who: community.Who{Name: name}, Claim: match.Claim{Team: team, Score: new(score.Score(points))},
					})
				}
				if seat(name, "", 1234+i); kind.Versus() {
					draft.Neutral = i%3 == 0
					seat("Ana", "=Team", 1238)
					seat("Bia", "=Team", 1238)
				}
				Must(s.Results.Report(t.Context(), s.Operator, from, draft))(t)
			}
			file := func(ref board.Ref, f tabular.Format) string {
				return written(t, func(out io.Writer) error { return s.Exports.Results(t.Context(), s.Operator, ref, f, out) })
			}
			for _, f := range tabular.Formats() {
				to := s.Board(from.Community+"/"+from.Board+"-"+string(f), kind, board.Settings{})
				if _, err := s.Imports.Import(t.Context(), s.Operator,
					importer.Request{Board: to, File: strings.NewReader(file(from, f))}); err != nil {
					t.Fatal(kind, f, err)
				}
				Equal(t, s.Table(to), s.Table(from))
				const lessIDs = "#.[date,player,team,place,score,neutral,note]"
				Equal(t, gjson.Get(file(to, tabular.JSON), lessIDs).Raw, gjson.Get(file(from, tabular.JSON), lessIDs).Raw)
			}
		}
	})
}

func TestFilesHoldWhatThePagesShow(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref, ctx := s.Board("club/ladder", standing.Elo, board.Settings{}), t.Context()
		s.Launch("club", nil)
		s.Record(ref, "Ana > =A1")
		s.Member("club", "Ana", community.Ordinary) // who is not the guest of that name
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: s.Record(ref, "Ana > Bia").ID}))(t)
		s.Record(ref, "Ana = Bia")
		Equal(t, written(t, func(out io.Writer) error {
			return s.Exports.Standings(ctx, actor.Actor{}, ref, board.Ranking{}, tabular.CSV, out)
		}),
			"position,name,value,played,won,drawn,lost,streak\n1,Ana,1516,1,1,0,0,1\n2,Ana,1500,1,0,1,0,0\n"+
				"2,Bia,1500,1,0,1,0,0\n4,'=A1,1484,1,0,0,1,-1\n")
		results := written(t, func(out io.Writer) error { return s.Exports.Results(ctx, actor.Actor{}, ref, tabular.JSON, out) })
		Equal(t, gjson.Get(results, "#.player").Raw, `["Ana","=A1","Ana (2)","Bia"]`)

		bia := community.Who{Name: "Bia"}
		statement := written(t, func(out io.Writer) error {
			return s.Exports.Statement(ctx, s.Operator, "club", bia, tabular.JSON, out)
		})
		var want []string
		for _, l := range slices.Backward(Must(s.Economy.Statement(ctx, s.Operator, "club", bia, pagination.Request{}))(t).Items) {
			want = append(want, fmt.Sprintf("[%d,%q,%d,%d,%d]", l.ID, l.Reason, l.Amount, l.Balance, l.Payout.Result))
		}
		Equal(t, len(want), 3)
		Equal(t, gjson.Get(statement, "#.[id,reason,amount,balance,result]").Raw, "["+strings.Join(want, ",")+"]")
		Refused(t, s.Exports.Statement(ctx, s.Player("Ana"), "club", bia, tabular.CSV, io.Discard), "role_required")
	})
}

func TestStandingsPastOnePageAreWhole(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref, file := s.Board("club/laps", standing.Highscore, board.Settings{}), "player,score\n"
	for i := range pagination.MaxLimit + 1 {
		file += fmt.Sprintf("p%d,%d\n", i, 5000-i)
	}
	Must(s.Imports.Import(t.Context(), s.Operator, importer.Request{Board: ref, File: strings.NewReader(file)}))(t)
	standings := written(t, func(out io.Writer) error {
		return s.Exports.Standings(t.Context(), s.Operator, ref, board.Ranking{}, tabular.JSON, out)
	})
	Equal(t, gjson.Get(standings, "[#,1000.name]").Raw, `[1001,"p1000"]`)
}

// notTheirs is the tables that hold nothing of a player's, or only what is on its way elsewhere.
const notTheirs = `migrations requests jobs site attempts form_entries certificates join_links invite_key gateway servers emojis posts
	announcements economies uploads deliveries regulars billing stripe_events tasks editions staged_standings ledger_days
	staged_xp_awards upload_parts match_queues match_rooms match_versions matches nights cups daily_battles daily_seeds`

func TestOwnDataHasEveryTableAndNoSecret(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		s.SignUp("Other", "")
		ana, _ := s.SignUp("Ana", "")
		guest := s.Record(ref, "Aninha > Bia").Seats[0].Player.ID
		Must(s.Merges.Guests(t.Context(), s.Operator, "club",
			lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Ana"}}))(t)
		s.Record(ref, "Caio > Bia")
		data := written(t, func(out io.Writer) error { return s.Exports.Own(t.Context(), ana, out) })

		Equal(t, json.Valid([]byte(data)), true)
		Equal(t, gjson.Get(data, "[logins.#.email,members.#.name,results.#.played_at,xp_awards.#]").Raw,
			`[["Ana@example.com"],["Ana","Aninha"],["2026-06-15T12:00:01Z"],1]`)
		for _, secret := range []string{"argon2", `"hash"`, "Other", "Caio"} {
			if strings.Contains(data, secret) {
				t.Errorf("the data holds %s", secret)
			}
		}
		for _, table := range Must(db.Read(t.Context(), s.DB, (*db.Tx).Tables))(t) {
			if gjson.Get(data, table).Exists() == slices.Contains(strings.Fields(notTheirs), table) {
				t.Errorf("is %s a player's own, or not?", table)
			}
		}
		ana.Key = &actor.Key{}
		Refused(t, s.Exports.Own(t.Context(), ana, io.Discard), "in_person_only")
	})
}
