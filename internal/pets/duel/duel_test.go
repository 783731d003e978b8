package duel_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestTheFirstPlayerFightsRegularsAndTheEleventhDuelIsPractice(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		s.Player("Bot_Trovao") // a person got there first
		Refused(t, Err(s.Duels.Arena(ctx, ana)), "team_empty")
		s.Summon(ana)
		var earned leveling.XP
		for n := range bew.StakedDuels + 1 {
			d := Must(s.Duels.Arena(ctx, ana))(t)
			Equal(t, []bool{d.Sides[1].Regular, d.Staked, d.Result == 0}, []bool{true, n < bew.StakedDuels, true})
			Equal(t, Must(s.Duels.Get(ctx, d.ID))(t), d)
			earned += d.Sides[0].XP
			for _, code := range d.Sides[0].Missions {
				mission, _ := leveling.MissionByCode(code)
				earned += mission.Reward
			}
		}
		Equal(t, s.XP("Ana"), earned)
		Equal(t, Must(s.Duels.Standings(ctx, pagination.Request{}))(t).Total, 0)
		Equal(t, Must(s.Duels.Practice(ctx, ana, "bot_pipoca"))(t).Sides[1].Nickname, "Bot_Pipoca")
		s.Wait(24 * time.Hour)
		Equal(t, Must(s.Duels.Pending(ctx, ana))(t).StakesLeft, bew.StakedDuels)
		Equal(t, len(Must(s.Duels.History(ctx, ana.Player, pagination.Request{}))(t).Items), 12)
	})
}

func TestRacingNewcomersShareOneArenaAndOneSetOfRegulars(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		var steps []func() error
		for _, nickname := range []string{"Ana", "Bia", "Caio", "Davi"} {
			who := s.Player(nickname)
			s.Summon(who)
			steps = append(steps,
				func() error { return Err(s.Duels.Arena(t.Context(), who)) }, func() error {
					return Err(s.Duels.Practice(t.Context(), who, ""))
				})
		}
		Equal(t, Race(t, steps...), make([]string, 8))
		Equal(t, len(Must(s.Players.List(t.Context(), s.Operator, "bot_", pagination.Request{}))(t).Items), 12)
	})
}

// rivals are an inviter who always wins, and her invitee.
func rivals(s *Site) (ana, bia actor.Actor) {
	ana, _ = s.SignUp("Ana", "")
	bia, _ = s.SignUp("Bia", "Ana")
	s.Hatch(ana, Champion(0))
	s.Hatch(bia, Weakling(0))
	return ana, bia
}

func TestInTheArenaOnlyTheAttackerStakes(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := rivals(s)
		Must(s.Duels.Practice(t.Context(), bia, "Ana"))(t)
		Equal(t, s.Collection(bia).Bews[0].Happiness, 100)

		d := Must(s.Duels.Arena(t.Context(), bia))(t)
		Equal(t, d.Sides[0].Gains, duel.Gains{Front: Weakling(0), Happiness: 3, RatingBefore: 1500, RatingAfter: 1484})
		Equal(t, s.Table(setup.Arena()), "1 Ana 1516, 2 Bia 1484")
		Equal(t, []int{int(s.XP("Ana")), int(s.XP("Bia")), int(s.Collection(ana).Balance), s.Collection(bia).Bews[0].Happiness},
			[]int{0, 0, 1000, 97})
		Equal(t, Must(s.Duels.Arena(t.Context(), bia))(t).Sides[1].Regular, true) // not Ana again so soon
	})
}

func TestAStakedChallengePaysAnInviteAndCancellingItUndoesAll(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, bia := rivals(s)
		figures := func() []int {
			return []int{
				int(s.XP("Ana")), int(s.XP("Bia")), int(s.Collection(ana).Balance), Must(s.Duels.Pending(ctx, ana))(t).StakesLeft,
			}
		}
		Refused(t, Err(s.Duels.Challenge(ctx, ana, "Ana", true)), "rewbs_oneself")
		c := Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t)
		Refused(t, Err(s.Duels.Accept(ctx, ana, c.ID)), "challenge_own")
		Refused(t, Err(s.Duels.Accept(ctx, s.Player("Caio"), c.ID)), "challenge_unknown")
		accept := func() error { return Err(s.Duels.Accept(ctx, bia, c.ID)) }
		Equal(t, Race(t, accept, accept), []string{"", "challenge_unknown"})
		Equal(t, figures(), []int{215, 200, 1000 + 25 + 100, 9})

		second := Must(s.Duels.Accept(ctx, bia, Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t).ID))(t)
		Equal(t, figures(), []int{230, 190, 1000 + 50 + 250, 8})
		s.RequireSound()
		for _, d := range Must(s.Duels.History(ctx, 0, pagination.Request{}))(t).Items {
			Refused(t, Err(s.Results.Cancel(ctx, bia, result.Decision{Result: d.Result})), "house_community")
			Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: d.Result}))(t)
		}
		Equal(t, figures(), []int{0, 0, 1000, 10})
		Equal(t, s.Table(setup.Arena()), "")
		Equal(t, Must(s.Duels.Get(ctx, second.ID))(t).Cancelled, true)
	})
}

func TestAChallengeCanBeDeclinedAndExpires(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, bia := rivals(s)
		Must(s.Duels.Decline(ctx, bia, Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t).ID))(t)
		Equal(t, Must(s.Duels.Accept(ctx, bia, Must(s.Duels.Challenge(ctx, ana, "Bia", false))(t).ID))(t).Staked, false)
		c := Must(s.Duels.Challenge(ctx, ana, "Bia", true))(t)
		s.Wait(bew.OfferLifetime)
		Refused(t, Err(s.Duels.Accept(ctx, bia, c.ID)), "challenge_unknown")
		Equal(t, s.XP("Ana"), 0)
	})
}

func TestNobodyElseTakesOrRunsTheGamesCommunity(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, _ := rivals(s)
		Refused(t, Err(s.Communities.Create(ctx, s.Operator, community.GameSlug, community.Settings{Name: "Mine"})), "slug_taken")
		Refused(t, Err(s.Communities.Request(ctx, ana, community.GameSlug, community.Settings{Name: "Mine"})), "slug_taken")
		d := Must(s.Duels.Arena(ctx, ana))(t)
		for _, by := range []actor.Actor{ana, s.Operator} {
			Refused(t, Err(s.Results.Report(ctx, by, setup.Arena(), Game("Ana > Bia"))), "house_community")
			Refused(t, Err(s.Results.Edit(ctx, by, result.Decision{Result: d.Result}, Game("Bia > Ana"))), "house_community")
			Refused(t, Err(s.Communities.Get(ctx, by, community.GameSlug, community.ManageEconomy)), "house_community")
		}
	})
}

func TestLinkingTwoWhoMetInTheArenaKeepsAllButTheSecondGrant(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, _ := s.SignUp("Ana", "")
		const account = "123456789012345678"
		twin := actor.Actor{Player: Must(s.Players.Create(ctx, s.Operator, player.Draft{Nickname: "Twin", DiscordID: account}))(t).
			ID}
		s.Hatch(ana, Weakling(0))
		s.Hatch(twin, Champion(0))
		Must(s.Duels.Arena(ctx, twin))(t)
		s.Traders("Twin")
		s.Pack(twin)
		Must(s.Wallets.Daily(ctx, twin))(t)
		for range bew.MaxOwned - 1 {
			s.Summon(ana)
		}
		before := s.Collection(twin)

		s.Link(ana, identity(account))
		after := s.Collection(ana)
		Equal(t, []int{len(after.Bews), int(after.Balance), after.FreePacks},
			[]int{bew.MaxOwned + 1, int(before.Balance) - 25, before.FreePacks})
		Equal(t, after.Cards, before.Cards)
		Refused(t, Err(s.Wallets.Daily(ctx, ana)), "daily_taken")
	})
}

func identity(discordID string) auth.Identity {
	return auth.Identity{DiscordID: discordID, Username: "twin"}
}

func TestADeletedAccountFreesItsBewsAndLeavesNoNameInABattle(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, bia := rivals(s)
		Must(s.Collections.Rename(ctx, bia, Weakling(0), "Bia Souza"))(t)
		s.Pack(bia)
		Must(s.Duels.Challenge(ctx, bia, "Ana", true))(t)
		d := Must(s.Duels.Arena(ctx, ana))(t)
		Check(t, s.Deletions.Account(ctx, bia, Password))

		Refused(t, Err(s.Collections.Bew(ctx, Weakling(0))), "bew_not_alive")
		Equal(t, Must(s.Duels.Get(ctx, d.ID))(t).Battle.Teams[1], battle.Team{Bews: []battle.Fighter{{ID: Weakling(0)}}})
		Equal(t, Must(s.Duels.Pending(ctx, ana))(t).Challenges, nil)
		Equal(t, len(Must(s.Wallets.Richest(ctx, pagination.Request{}))(t).Items), 1)
	})
}

func TestTheAuditFindsABattleThatDidNotPayWhatItSays(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ana, _ := rivals(s)
	Must(s.Duels.Arena(t.Context(), ana))(t)
	s.Tamper(`DELETE FROM bew_battles; DELETE FROM battles`)
	Equal(t, s.Findings(), "rewbs/Ana: battles and awards differ by -25 rewbs and -15 XP\n")
}
