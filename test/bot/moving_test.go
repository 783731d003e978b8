package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/pagination"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

func TestPlayersBroughtFromOtherBotsBecomeTheServersMembers(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database dbtest.Kind) {
		s := open(t, options{database: database})
		s.fake.LimitGlobal(10_000, time.Second)
		s.owner.Run("get started", with("name", "Ladder"))
		bring := func(file string) importer.Outcome {
			return Must(s.Imports.Import(t.Context(), s.Operator,
				importer.Request{Board: ladder, File: strings.NewReader(file)}))(t)
		}
		balances, began := "user_id,cash,bank\n", s.Clock.Now()
		var last *fakediscord.Member
		for i := range guildsync.SweepMembers + 1 {
			last = s.guild.AddMember(fmt.Sprint("Kai", i))
			balances += last.ID.String() + ",5,5\n"
		}
		Equal(t, bring(balances).Guests, 0)
		rated := bring("player,rating\nKai100,1700\nOz,1600\n")
		s.advanceUntil(guildsync.FastSweepEvery, "the last name", func() bool {
			m := Must(s.Communities.Member(t.Context(), s.Operator, club, community.Who{DiscordID: last.ID.String()}))(t)
			return m.Name == "Kai100" && m.Nickname == "kai100"
		})
		if s.Clock.Now().Sub(began) >= guildsync.SweepEvery {
			t.Error("the names waited for the usual sweep")
		}
		Equal(t, []int{rated.Guests, len(rated.Warnings)}, []int{2, 1})

		oz := s.guild.AddMember("Oz")
		s.says(oz.Press(s.says(oz.Run("rank"), "a guest called **Oz**", "position 2").Message, "This is me"),
			"Once a moderator agrees")
		Equal(t, Must(s.Merges.Claims(t.Context(), s.Operator, club))(t)[0].Guest.Name, "Oz")
		s.refuses(s.ana.Run("rank"), "not on this board")
		for _, suggested := range Must(s.Merges.Suggest(t.Context(), s.Operator, club, "", pagination.Request{}))(t).Items {
			Equal(t, suggested.Member.Name, suggested.Guest.Name)
		}
	})
}
