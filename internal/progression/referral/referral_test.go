package referral_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// paid is what a player holds for invites.
func paid(t *testing.T, s *Site, name string) (sum leveling.XP) {
	t.Helper()
	for _, award := range Must(s.Progress.Statement(t.Context(), s.Player(name), pagination.Request{}))(t).Items {
		sum += award.Sum(func(l xp.Line) bool { return l.Reason == leveling.ReasonInvite })
	}
	return sum
}

func TestAnInvitePaysBothForAsLongAsARealMatchStands(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ladder, arcade := s.Board("club/ladder", standing.Elo,
			board.Settings{}), s.Board("club/arcade", standing.Highscore, board.Settings{})
		ana := s.Player("Ana")
		s.SignUp("Bia", "ana")
		s.Member("club", "Bia", community.Ordinary)
		expect := func(amount leveling.XP) {
			t.Helper()
			card := Must(s.Invites.Card(t.Context(), ana, pagination.Request{}))(t)
			Equal(t, []leveling.XP{paid(t, s, "Ana"), paid(t, s, "Bia"), s.XP("Ana"), leveling.XP(card.Played * 200)},
				slices.Repeat([]leveling.XP{amount}, 4))
		}
		cancel := func(r result.Receipt) {
			Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: r.ID}))(t)
		}

		s.Record(arcade, "Bia 10")
		Must(s.Imports.Import(t.Context(), s.Operator,
			importer.Request{Board: ladder, File: strings.NewReader("winner,loser\nBia,Caio\n")}))(t)
		expect(0)
		first, second := s.Record(ladder, "Caio > Bia"), s.Record(ladder, "Caio > Bia")
		expect(200)
		cancel(first)
		expect(200)
		cancel(second)
		expect(0)
		s.Record(ladder, "Caio > Bia")
		expect(200)
	})
}

func TestWhoseLinkCounts(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, _ := s.SignUp("Ana_77", "")
		Must(s.Accounts.Update(t.Context(), ana, auth.Change{Nickname: new("Aninha")}, auth.Client{}))(t)
		Must(s.Players.Create(t.Context(), s.Operator, player.Draft{Nickname: "Robo", Regular: true}))(t)
		for n, c := range []struct{ link, want string }{
			{"ANA_77", "Aninha"}, {"aninha).", "Aninha"}, {"Aninha/", "Aninha"},
			{"Robo", ""}, {"nobody", ""}, {"new5", ""}, {"\x00", ""},
		} {
			name := fmt.Sprint("new", n)
			s.SignUp(name, c.link)
			Equal(t, Must(s.Profiles.Get(t.Context(), actor.Actor{}, name))(t).InvitedBy, c.want)
		}
	})
}

func TestAnInviterIsWrittenOnceAndOnlyBeforeARealMatch(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Player("Ana")
		s.SignUp("Bia", "Ana")
		s.Member("club", "Caio", community.Ordinary)
		s.Record(s.Board("club/ladder", standing.Elo, board.Settings{}), "Caio > Guest")
		s.Player("Dora")
		for name, want := range map[string]string{"Bia": "Ana", "Caio": ""} {
			invitee := s.Player(name).Player
			Check(t, db.Do(t.Context(), s.DB, func(tx *db.Tx) error {
				return referral.Attribute(tx, invitee, "Dora", referral.Origin{})
			}))
			Equal(t, Must(s.Profiles.Get(t.Context(), actor.Actor{}, name))(t).InvitedBy, want)
		}
	})
}
