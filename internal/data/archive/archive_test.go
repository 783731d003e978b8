package archive_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/dumptest"
)

var operator = actor.CommandLine()

func export(tb testing.TB, a *app.App, slug string) []byte {
	tb.Helper()
	var file bytes.Buffer
	Check(tb, a.Archives.Export(tb.Context(), operator, slug, &file))
	return file.Bytes()
}

func load(tb testing.TB, s *Site, file []byte, slug string) (archive.Outcome, error) {
	return s.Archives.Import(tb.Context(), operator, bytes.NewReader(file), slug)
}

func every(t *testing.T, a *app.App, slug string, status result.Status) (all []result.Receipt) {
	for more := true; more; {
		found := Must(a.Results.List(t.Context(), operator, slug,
			result.Filter{Status: status, Page: pagination.Request{Limit: pagination.MaxLimit, Offset: len(all)}}))(t)
		all, more = append(all, found.Items...), found.More
	}
	return all
}

// describe writes all that people can see of a community, with names in place of ids.
func describe(t *testing.T, a *app.App, slug string) (lines []string) {
	say := func(parts ...any) { lines = append(lines, string(Must(json.Marshal(parts))(t))) }
	for _, b := range Must(a.Boards.List(t.Context(), operator, slug))(t) {
		for season := range len(b.SeasonEnds) + 1 {
			for _, s := range Must(a.Boards.AllStandings(t.Context(), operator, b.Ref(), season+1))(t).Rows {
				if b.From != nil {
					s.Reached.Arrival = 0 // which is a result's id there
				}
				say(b.Slug, b.Details, season, s.Position, s.Player.Name, s.Player.Look, s.Value, s.State)
			}
		}
	}
	for _, status := range []result.Status{result.Approved, result.Cancelled, result.Pending, result.Rejected} {
		for _, r := range every(t, a, slug, status) {
			say(r.Board.Slug, r.Moment, r.Status, r.Revision, r.Note, r.People[r.Reporter].Name)
			if r.Picture != 0 {
				say(sha256.Sum256(Must(a.Results.Picture(t.Context(), operator, r.ID, false))(t).Data))
			}
			for _, s := range r.Settlements {
				for _, seat := range s.Seats {
					name := r.People[seat.Player].Name
					seat.Player = 0
					say(s.Settled.At, s.Settled.By.Name, s.Reversed.At, name, seat)
				}
			}
			for _, award := range r.Awards {
				say(r.Moment, r.People[award.Player].Name, award.Reversal, award.Detail)
			}
			for _, p := range r.Payouts {
				say(r.Moment, r.People[p.Player].Name, p.Status, p.Breakdown)
			}
		}
	}
	for _, m := range Must(a.Communities.Members(t.Context(), operator, slug,
		community.MemberFilter{Page: pagination.Request{Limit: pagination.MaxLimit}}))(t).Items {
		who := community.Who{ID: m.ID}
		say(m.Name, Must(a.Economy.Wallet(t.Context(), operator, slug, who))(t).Balance)
		for _, line := range Must(a.Economy.Statement(t.Context(), operator, slug,
			who, pagination.Request{Limit: pagination.MaxLimit}))(t).Items {
			say(m.Name, line.At, line.Reason, line.Amount, line.Balance, line.Note, line.Payout != nil, line.Undoes != 0)
		}
		for _, item := range Must(a.Shop.Items(t.Context(), operator, slug, who))(t) {
			say(m.Name, item.Product.Name, item.Status, item.Paid, item.EndsAt)
		}
	}
	slices.Sort(lines) // awards come in the order of ids
	return lines
}

func TestEveryCommunityOfTheDemoMovesToPostgres(t *testing.T) {
	to := Open(t, dbtest.Postgres(t), dbtest.RunningClock())
	from := Must(demo.Open(t.Context(), dbtest.SQLite(t)))(t)
	defer from.Close()
	occupy(t, to)
	for _, c := range Must(from.Communities.List(t.Context(), operator, pagination.Request{}))(t).Items {
		if c.IsGameCommunity() {
			Refused(t, from.Archives.Export(t.Context(), operator, c.Slug, io.Discard), "house_community")
			continue
		}
		Must(load(t, to, export(t, from.App, c.Slug), ""))(t)
		Equal(t, describe(t, to.App, c.Slug), describe(t, from.App, c.Slug))
	}
	to.RequireSound()
}

const (
	doraID = "100000000000000001"
	enzoID = "100000000000000002"
)

func discordPlayer(tb testing.TB, s *Site, slug, nickname, discordID string) {
	Must(s.Players.Create(tb.Context(), operator, player.Draft{Nickname: nickname, DiscordID: discordID}))(tb)
	s.Member(slug, nickname, community.Ordinary)
}

// occupy uses up the first ids, two nicknames and a Discord account.
func occupy(t *testing.T, s *Site) {
	ref := s.Board("local/ladder", standing.Elo, board.Settings{})
	discordPlayer(t, s, "local", "Dorinha", doraID)
	s.Member("local", "Caio", community.Ordinary)
	s.Member("local", "Enzo", community.Ordinary)
	s.Launch("local", nil)
	s.Product("local", shop.Emoji, "🦊", shop.Offer{Price: 1})
	for range 3 {
		s.Record(ref, "Dorinha > Caio")
	}
}

// club has a player of each kind, and whatever ties a community to the rest of its site.
func club(tb testing.TB, kind dbtest.Kind) *Site {
	s, ctx := Open(tb, kind(tb), dbtest.NewClock()), tb.Context()
	ladder, laps := s.Board("club/ladder", standing.Elo,
		board.Settings{}), s.Board("club/laps", standing.Highscore, board.Settings{})
	other := s.Board("other/ladder", standing.Elo, board.Settings{})
	s.SignUp("Host", "")
	s.SignUp("Ana", "Host")
	ana := s.Member("club", "Ana", community.Admin)
	s.Member("club", "Bia", community.Moderator)
	caio := s.Member("club", "Caio", community.Ordinary)
	discordPlayer(tb, s, "club", "Dora", doraID)
	discordPlayer(tb, s, "club", "Enzo", enzoID)
	s.Member("other", "Bia", community.Ordinary)
	s.Launch("club", func(e *currency.Settings) { e.ExcludedMembers = []id.Player{caio.Player} })
	Must(s.Keys.Create(ctx, operator, auth.KeyDraft{Name: "App", Community: "club"}))(tb)
	for range 2 {
		s.Record(other, "Bia > Elsewhere") // so that missions are shared between the two
	}
	for _, game := range []string{
		"Ana > Bia", "Dora > Ana", "Bia+Dora > Caio+Enzo", "Dora > Old name", "Bia = =1*1", "Dora > Bia",
	} {
		s.Record(ladder, game)
	}
	s.Record(laps, "Dora 1.5")
	Must(s.Results.Edit(ctx, operator, result.Decision{Result: s.Record(ladder, "Enzo > Ana").ID}, Game("Ana > Enzo")))(tb)
	guest := Must(s.Communities.Member(ctx, operator, "club", community.Who{Name: "Old name"}))(tb)
	Must(s.Merges.Guests(ctx, operator, "club", lifecycle.Pair{Guest: guest.ID, Into: community.Who{Nickname: "Enzo"}}))(tb)
	Must(s.Imports.Import(ctx, operator,
		importer.Request{Board: board.Ref{Community: "club"}, File: strings.NewReader("player,xp,balance\nBia,900,70\n")}))(tb)
	s.Give("club", "Ana", 500)
	Must(s.Shop.Buy(ctx, ana, "club", community.Who{},
		s.Product("club", shop.Emoji, "🐸", shop.Offer{Price: 200, RentalDays: 1}).ID, 200, ""))(tb)
	Must(s.Results.Report(ctx, caio, ladder, Game("Caio > Ana")))(tb)
	return s
}

func TestACommunityJoinsAnOccupiedSiteAndCanBeUndoneExactly(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		from := club(t, kind)
		file := export(t, from.App, "club")
		Equal(t, export(t, from.App, "club"), file)
		for _, secret := range []string{"example.com", "argon2", "Elsewhere"} {
			if strings.Contains(dumptest.Lines(t, file), secret) {
				t.Errorf("the archive holds %s", secret)
			}
		}

		Each(t, func(t *testing.T, s *Site) {
			occupy(t, s)
			local, dorinha, caio := describe(t, s.App, "local"), s.XP("Dorinha"), s.XP("Caio")
			Equal(t, Must(load(t, s, file, ""))(t),
				archive.Outcome{Slug: "club", Name: "club", Boards: 2, Results: 9, Known: 1, Renamed: 1, Guests: 2})
			s.RequireSound()
			Equal(t, describe(t, s.App, "club"), describe(t, from.App, "club"))
			Equal(t, describe(t, s.App, "local"), local)

			member := func(name string) community.Member {
				return Must(s.Communities.Member(t.Context(), operator, "club", community.Who{Name: name}))(t)
			}
			var who []string
			for _, name := range []string{"Ana", "Bia", "Caio", "Dora", "Enzo"} {
				who = append(who, fmt.Sprintf("%s/%t/%s", member(name).Nickname, member(name).Guest, member(name).Role))
			}
			Equal(t, who,
				[]string{"/true/member", "Bia/false/moderator", "/true/member", "Dorinha/false/member", "Enzo2/false/member"})
			Equal(t, Must(s.Economy.Get(t.Context(), operator, "club"))(t).ExcludedMembers, []id.Player{member("Caio").ID})
			Equal(t, []leveling.XP{s.XP("Caio"), s.XP("Enzo2")}, []leveling.XP{caio, from.XP("Enzo")})

			// The nickname of one who had a password is theirs to sign up with, and the guest theirs to claim.
			s.SignUp("Ana", "")
			Must(s.Merges.Guests(t.Context(), operator, "club",
				lifecycle.Pair{Guest: member("Ana").ID, Into: community.Who{Nickname: "Ana"}}))(t)
			Equal(t, s.XP("Ana"), from.XP("Ana")-leveling.Invite)

			s.Wait(result.Expiry + time.Hour)
			Equal(t, len(every(t, s.App, "club", result.Pending)), 0)
			Equal(t, member("Ana").Emoji, "")

			for _, r := range every(t, s.App, "club", result.Approved) {
				Must(s.Results.Cancel(t.Context(), operator, result.Decision{Result: r.ID}))(t)
			}
			Must(s.Imports.Undo(t.Context(), operator, "club",
				Must(s.Imports.List(t.Context(), operator, "club", pagination.Request{}))(t).Items[0].ID))(t)
			Equal(t, s.Balances("club", "Ana", "Bia", "Caio", "Dora", "Enzo"), []money.Amount{300, 0, 0, 0, 0})
			Equal(t, []leveling.XP{s.XP("Ana"), s.XP("Bia"), s.XP("Enzo2"), s.XP("Dorinha")}, []leveling.XP{0, 0, 0, dorinha})
		})
	})
}

func TestAnArchiveImportsBesideItsOriginalAndMovesOn(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		s := club(t, kind)
		file := export(t, s.App, "club")
		Refused(t, Err(load(t, s, file, "")), "slug_taken")
		Refused(t, Err(load(t, s, file, community.GameSlug)), "slug_taken")
		Must(load(t, s, file, "copy"))(t)
		Must(load(t, s, export(t, s.App, "copy"), "third"))(t)
		Equal(t, describe(t, s.App, "third"), describe(t, s.App, "club"))
		s.Record(board.Ref{Community: "third", Board: "ladder"}, "Dora > Ana")
		s.RequireSound()
	})
}

func TestAnImportThatRunsTwiceStoresOnce(t *testing.T) {
	from := club(t, dbtest.SQLite)
	var storing, writing atomic.Bool
	var commits atomic.Int64
	// The first attempt of every write ends in a deadlock.
	s := OpenWith(t, db.Options{Location: dbtest.Postgres(t), Before: func(statement string) error {
		if strings.HasPrefix(statement, "BEGIN") {
			writing.Store(statement == "BEGIN")
		}
		if statement == "COMMIT" && storing.Load() && writing.Load() && commits.Add(1)%2 == 1 {
			return &pgconn.PgError{Code: "40P01"}
		}
		return nil
	}}, from.Clock)
	storing.Store(true)
	outcome := Must(load(t, s, export(t, from.App, "club"), ""))(t)
	Equal(t, commits.Load() > 2, true)
	Equal(t, outcome, archive.Outcome{Slug: "club", Name: "club", Boards: 2, Results: 9, Guests: 1})
	Equal(t, describe(t, s.App, "club"), describe(t, from.App, "club"))
	s.RequireSound()
}

func TestABadArchiveIsRefusedAndStoresNothing(t *testing.T) {
	from := club(t, dbtest.SQLite)
	good := export(t, from.App, "club")
	tampered := func(statement string) []byte {
		other := Open(t, dbtest.SQLite(t), from.Clock)
		Must(load(t, other, good, ""))(t)
		other.Tamper(statement)
		return export(t, other.App, "club")
	}
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	for _, bad := range []struct {
		code string
		file []byte
	}{
		{"dump_truncated", good[:len(good)/2]},
		{"dump_newer", dumptest.Replace(t, good, `"schema":`, `"schema":9`)},
		{"dump_other_kind", dumptest.Replace(t, good, `"archive"`, `"backup"`)},
		{"dump_damaged", dumptest.Seal(strings.SplitAfter(dumptest.Lines(t, good), "\n")[0])},
		{"dump_damaged", tampered(`UPDATE log SET result_id = 999`)},
		{"archive_unloaded", dumptest.Replace(t, good, `"ladder","ladder"`, `"ladder",null`)},
		{"archive_unsound", dumptest.Replace(t, good, `"UTC"`, `"Mars"`)},
		{"archive_unsound", tampered(`UPDATE wallets SET balance = balance + 1`)},
		{"archive_unsound", tampered(`UPDATE xp_awards SET amount = amount + 1000`)},
		{"archive_unsound", tampered(`UPDATE products SET value = '<b>'`)},
		{"archive_unsound", tampered(`UPDATE members SET status = 'merged'`)},
		{
			"archive_unsound",
			tampered(`INSERT INTO pictures VALUES (1, 'text/html', 'image/png', x'00', x'00'); UPDATE results SET picture_id = 1`),
		},
	} {
		Refused(t, Err(load(t, s, bad.file, "")), bad.code)
	}
	Equal(t, len(Must(s.Communities.List(t.Context(), operator, pagination.Request{}))(t).Items), 0)
	Refused(t, Err(s.Archives.Import(t.Context(), s.Member("own", "Owner", community.Owner), bytes.NewReader(good), "")),
		"operator_only")
	Refused(t, from.Archives.Export(t.Context(), from.Player("Bia"), "club", io.Discard), "role_required")

	size := int64(len(dumptest.Lines(t, good))) + int64(len(`{"sha256":""}`+"\n")) + 64
	Must(backup.Open(bytes.NewReader(good), backup.ArchiveFile, size))(t)
	Refused(t, Err(backup.Open(bytes.NewReader(good), backup.ArchiveFile, size-1)), "dump_too_large")
}

// FuzzImport puts a value of its own into one cell of a good archive, and mends
// the checksum. Changing bytes at random would never get past the reader, which
// the backup's test covers.
func FuzzImport(f *testing.F) {
	lines := strings.Split(dumptest.Lines(f, export(f, club(f, dbtest.SQLite).App, "club")), "\n")
	for i, value := range []string{`0`, `-1`, `2`, `null`, `true`, `""`, `"{}"`, `9223372036854775807`} {
		f.Add(uint(i*23), uint(i), value)
	}
	f.Fuzz(func(t *testing.T, line, cell uint, value string) {
		changed := slices.Clone(lines)
		line %= uint(len(lines))
		cells := strings.Split(strings.Trim(lines[line], "[]"), ",")
		if cells[cell%uint(len(cells))] = value; strings.HasPrefix(lines[line], "[") {
			changed[line] = "[" + strings.Join(cells, ",") + "]"
		} else {
			changed[line] = strings.Join(cells, ",")
		}
		s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
		if _, err := load(t, s, dumptest.Seal(strings.Join(changed, "\n")), ""); err != nil && apperr.Code(err) == "" {
			t.Fatalf("%s: %v", changed[line], err)
		}
		s.RequireSound()
	})
}

func TestAnAdminLearnsNoDiscordAccountByAddingItsPlayer(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		const strangers, joiners = "80351110224678912", "80351110224678913"
		admin := s.Member("club", "Boss", community.Admin)
		Must(s.Players.Create(t.Context(), operator, player.Draft{Nickname: "Stranger", DiscordID: strangers}))(t)
		Must(s.Players.Create(t.Context(), operator, player.Draft{Nickname: "Joiner", DiscordID: joiners}))(t)
		Must(s.Communities.Add(t.Context(), admin, "club", community.Who{Nickname: "Stranger"}))(t)
		Must(s.Memberships.Join(t.Context(), s.Player("Joiner"), "club", ""))(t)
		holds := func(by actor.Actor) []bool {
			var file bytes.Buffer
			Check(t, s.Archives.Export(t.Context(), by, "club", &file))
			lines := string(Must(io.ReadAll(Must(gzip.NewReader(&file))(t)))(t))
			return []bool{strings.Contains(lines, strangers), strings.Contains(lines, joiners)}
		}
		Equal(t, [][]bool{holds(admin), holds(operator)}, [][]bool{{false, true}, {true, true}})
	})
}
