package board_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestRowsAroundAPlayerAreReadFromMemory(t *testing.T) {
	var statements atomic.Int64
	s := OpenWith(t, db.Options{Location: dbtest.SQLite(t), Before: func(string) error {
		statements.Add(1)
		return nil
	}}, dbtest.NewClock())
	ref := s.Board("club/chess", standing.Elo, board.Settings{})
	s.Record(ref, "Ana > Bia")
	around := func(name string) []board.Standing {
		query := board.Query{Around: community.Who{Name: name}}
		return Must(s.Boards.Standings(db.AllowMemo(t.Context()), s.Operator, ref, query))(t).Rows
	}
	read := around("Ana")
	statements.Store(0)
	Equal(t, around("BIA"), read)
	Equal(t, statements.Load(), 0)
	s.Record(ref, "Bia > Ana")
	Equal(t, around("Bia")[0].Player.Name, "Bia")
}

func TestAnotherServerShowsAChangedPersonAtOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, other := t.Context(), Open(t, s.Location, s.Clock)
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		ana, _ := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Ordinary)
		guest := s.Record(ref, "Ana > Bia").Seats[1].Player.ID
		s.Launch("club", nil)
		expect := func(want string) {
			t.Helper()
			var shown []string
			for _, row := range Must(other.Boards.Standings(db.AllowMemo(ctx), s.Operator, ref, board.Query{}))(t).Rows {
				shown = append(shown, row.Player.Label(i18n.English)+row.Player.Emoji+row.Player.ExternalID)
			}
			Equal(t, strings.Join(shown, ", "), want)
		}
		expect("Ana, Bia")

		Must(s.Accounts.Update(ctx, ana, auth.Change{Nickname: new("Anita")}, auth.Client{}))(t)
		expect("Anita, Bia")

		s.Give("club", "Anita", 30)
		Must(s.Shop.Buy(ctx, ana, "club", community.Who{}, s.Product("club", shop.Emoji, "🐸", shop.Offer{Price: 30}).ID, 30, ""))(t)
		expect("Anita🐸, Bia")

		Must(s.Merges.LinkExternal(ctx, s.Operator, "club", ana.Player, "#7", false))(t)
		expect("Anita🐸#7, Bia")

		Must(s.Communities.Add(ctx, s.Operator, "club", community.Who{ExternalID: "#7", DisplayName: "Nita"}))(t)
		expect("Nita🐸#7, Bia")

		s.Member("club", "Bia", community.Ordinary)
		expect("Nita🐸#7, Bia (guest)")
		aroundBia := board.Query{Around: community.Who{Name: "Bia"}}
		Refused(t, Err(other.Boards.Standings(db.AllowMemo(ctx), s.Operator, ref, aroundBia)), "not_on_board")

		Must(s.Merges.Guests(ctx, s.Operator, "club", lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Bia"}}))(t)
		expect("Nita🐸#7, Bia")

		Check(t, s.Deletions.Account(ctx, ana, Password))
		expect(fmt.Sprintf("Anon %d🐸, Bia", ana.Player))
	})
}

func TestAMergedGuestsNameLeadsToWhomTheyBecame(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		guest := s.Record(ref, "Ana > Bia").Seats[1].Player.ID
		around := func() []board.Standing {
			query := board.Query{Around: community.Who{Name: "Bia"}}
			query.Page.Limit = 1
			return Must(s.Boards.Standings(t.Context(), s.Operator, ref, query))(t).Rows
		}
		Equal(t, around()[0].Player.Name, "Bia")
		s.Member("club", "Beatriz", community.Ordinary)
		Must(s.Merges.Guests(t.Context(), s.Operator, "club", lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Beatriz"}}))(t)
		Equal(t, around()[0].Player.Name, "Beatriz")
	})
}
