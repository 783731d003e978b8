package tournament_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

const four = "Ana, Bia, Caio, Duda"

func ladder(s *Site) board.Ref { return s.Board("club/ladder", standing.Elo, board.Settings{}) }

func stages(all ...bracket.Stage) tournament.Settings { return tournament.Settings{Stages: all} }

// prizesOf reads what tournaments have paid each, less what they have taken back.
func prizesOf(s *Site, names ...string) (paid []int) {
	for _, name := range names {
		paid = append(paid, s.Count(`
			SELECT CAST(COALESCE(SUM(CASE reason WHEN 'prize' THEN amount ELSE -amount END), 0) AS BIGINT) FROM transfers, members
			WHERE reason LIKE 'prize%' AND player_id IN (source, destination) AND name = $1 AND community_id = 1`, name))
	}
	return paid
}

// finishedCup has Ana beat Duda in a semi-final, whose receipt it gives, and then win.
func finishedCup(s *Site) (tournament.Ref, result.Receipt) {
	on := ladder(s)
	s.Launch("club", nil)
	crown := s.Product("club", shop.Emoji, "👑", shop.Offer{Price: 500})
	cup := s.Tournament(on, "cup", four, tournament.Settings{Prizes: []tournament.Prize{
		{Place: 1, Amount: 100, Product: crown.ID}, {Place: 2, Amount: 50}, {Place: 3, Amount: 21}, {Place: 4, Amount: 10},
	}})
	semi := s.Play(cup, "Ana 2, Duda 1")
	s.Play(cup, "Bia > Caio", "Ana > Bia")
	return cup, semi
}

func TestASemiFinalIsCorrectedAfterTheFinal(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		cup, semi := finishedCup(s)
		ctx, names := t.Context(), []string{"Ana", "Bia", "Caio", "Duda"}
		Equal(t, s.Placings(cup), "1 Ana, 2 Bia, 3 Caio, 3 Duda")
		Equal(t, prizesOf(s, names...), []int{100, 50, 15, 15})
		Equal(t, s.Standings(semi.Board.Ref())[0].Player.Emoji, "👑")

		edit := func(game string, later fixture.Later) error {
			return Err(s.Results.Edit(ctx, s.Operator, result.Decision{Result: semi.ID, Later: later}, Game(game)))
		}
		Check(t, edit("Duda 0, Ana 5", ""))
		Refused(t, edit("Duda 1, Ana 1", ""), "fixture_needs_winner")
		Refused(t, edit("Caio 1, Ana 0", ""), "fixture_sides_differ")
		err := edit("Duda 2, Ana 1", "")
		Refused(t, err, "later_fixtures_played")
		Equal(t, strings.Contains(err.Error(), "Ana × Bia (Final)"), true)

		Check(t, edit("Duda 2, Ana 1", fixture.Keep))
		Equal(t, s.Bracket(cup).Fixtures[0].Kept, true)
		Equal(t, prizesOf(s, names...), []int{100, 50, 15, 15})
		Check(t, edit("Duda 3, Ana 1", ""))

		Check(t, edit("Duda 3, Ana 1", fixture.Reopen))
		Equal(t, s.Placings(cup), "Duda × Bia")
		Equal(t, prizesOf(s, names...), []int{0, 0, 0, 0})
		Equal(t, s.Count(`SELECT COUNT(*) FROM results WHERE status = 'approved'`), 3)
		Equal(t, s.Count(`SELECT COUNT(*) FROM items WHERE status = 'owned'`), 0)
		s.RequireSound()

		s.Play(cup, "Duda > Bia")
		Equal(t, prizesOf(s, names...), []int{15, 50, 15, 100})
		Must(s.Tournaments.SetStatus(ctx, s.Operator, cup, tournament.Cancelled))(t)
		Equal(t, prizesOf(s, names...), []int{0, 0, 0, 0})
	})
}

func TestAPreviewShowsThePrizesThatWouldMove(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		cup, _ := finishedCup(s)
		final, report := s.Fixture(cup, "Bia > Ana")
		p := Must(s.Previews.Of(t.Context(), func(ctx context.Context) error {
			return Err(s.Tournaments.Correct(ctx, s.Operator, cup, final.ID, report))
		}))(t)
		for _, change := range p.Players {
			Equal(t, change.Balance >= 50, change.Player.Name == "Bia")
		}
		Equal(t, len(p.Players), 2)
		Equal(t, prizesOf(s, "Ana", "Bia"), []int{100, 50})
	})
}

func TestACheatWhoIsBannedLosesTheCupAndAMergeKeepsIt(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		cup, semi := finishedCup(s)
		Must(s.Memberships.Ban(t.Context(), s.Operator, "club", semi.Seats[0].Player.ID, membership.BanOptions{CancelResults: true}))(t)
		Equal(t, s.Placings(cup), "Duda × Bia")
		Equal(t, prizesOf(s, "Ana"), []int{0})

		winner := s.Play(cup, "Duda > Bia").Seats[0].Player.ID
		member := s.Member("club", "Eduarda", community.Ordinary)
		Must(s.Merges.Guests(t.Context(), s.Operator, "club", lifecycle.Pair{Guest: winner, Into: community.Who{ID: member.Player}}))(t)
		Equal(t, s.Placings(cup), "1 Eduarda, 2 Bia, 3 Ana, 3 Caio")
		Equal(t, Must(s.Tournaments.Trophies(t.Context(), actor.Actor{}, member.Player))(t)[0].Place, 1)
		Equal(t, s.Count(`SELECT COUNT(*) FROM transfers WHERE reason = 'prize' AND amount = 100`), 2)
	})
}

func TestTwoReportsOfOneFixtureMakeOneResult(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		on := ladder(s)
		ana, duda := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Duda", community.Ordinary)
		cup := s.Tournament(on, "cup", four, tournament.Settings{})
		reporting := func(by actor.Actor, game string) func() error {
			f, report := s.Fixture(cup, game)
			return func() error { return Err(s.Tournaments.Report(t.Context(), by, cup, f.ID, report)) }
		}
		Equal(t, Race(t, reporting(s.Operator, "Bia > Caio"), reporting(s.Operator, "Caio > Bia")), []string{"", "fixture_reported"})
		Check(t, reporting(ana, "Ana > Duda")())
		Refused(t, reporting(ana, "Ana > Duda")(), "fixture_reported")
		Refused(t, reporting(duda, "Duda > Ana")(), "fixture_reported_otherwise")
		s.Wait(result.Expiry)
		Equal(t, Race(t, reporting(ana, "Duda > Ana"), reporting(duda, "Duda > Ana")), []string{"", ""})
		Equal(t, s.Count(`SELECT COUNT(*) FROM results WHERE status = 'approved'`), 2)
		Equal(t, strings.HasPrefix(s.Placings(cup), "Duda × "), true)
	})
}

func TestSignUpWaitingListAndCheckIn(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, plan := t.Context(), tournament.Plan{Name: "Cup", Settings: stages(bracket.Stage{Format: bracket.Swiss, Rounds: 3})}
		plan.Capacity = 3
		cup := Must(s.Tournaments.Create(ctx, s.Operator, ladder(s).Community,
			tournament.NewTournament{Slug: "cup", Board: "ladder", Plan: plan, Status: tournament.Open}))(t).Ref()
		players := map[string]actor.Actor{}
		for _, name := range []string{"Ana", "Bia", "Caio", "Duda", "Ana"} {
			players[name] = s.Member("club", name, community.Ordinary)
			Must(s.Tournaments.SignUp(ctx, players[name], cup, ""))(t)
		}
		Equal(t, s.Bracket(cup).Others[0].Name(), "Duda")
		Check(t, s.Memberships.Leave(ctx, players["Bia"], "club"))
		s.RequireTold("Duda", "has come free")

		Must(s.Tournaments.SetStatus(ctx, s.Operator, cup, tournament.CheckIn))(t)
		Must(s.Tournaments.CheckIn(ctx, players["Ana"], cup))(t)
		Must(s.Tournaments.CheckIn(ctx, players["Duda"], cup))(t)
		Must(s.Tournaments.SetStatus(ctx, s.Operator, cup, tournament.Running))(t)
		s.Wait(time.Second)
		s.RequireTold("Caio", "started without you")
		s.RequireTold("Ana", "next fixture in Cup")

		Must(s.Tournaments.SignUp(ctx, players["Caio"], cup, ""))(t)
		s.Play(cup, "Ana > Duda")
		Equal(t, s.Placings(cup), "Caio × Ana")
		s.Play(cup, "Caio > Ana")
		Refused(t, Err(s.Tournaments.AddEntrants(ctx, s.Operator, cup, []tournament.Entry{{Who: community.Who{Name: "Eva"}}})),
			"too_many_entrants")
	})
}

func TestASeriesOfTeamsWithASubstitute(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		on, settings := ladder(s), stages(bracket.Stage{Format: bracket.SingleElimination, BestOf: 3})
		s.Launch("club", nil)
		settings.TeamSize, settings.Prizes = 2, []tournament.Prize{{Place: 1, Amount: 100}}
		cup := s.Tournament(on, "cup", "Reds: Ana, Bia, Caio\nBlues: Duda, Eva", settings)
		Equal(t, len(s.Play(cup, "Reds > Blues").Seats), 4)
		f, report := s.Fixture(cup, "Blues > Reds")
		report.Game, report.Lineups = 1, [][]community.Who{{{Name: "Ana"}, {Name: "Caio"}}, nil}
		Refused(t, Err(s.Tournaments.Report(t.Context(), s.Operator, cup, f.ID, report)), "fixture_reported")
		report.Game = 2
		Equal(t, Must(s.Tournaments.Report(t.Context(), s.Operator, cup, f.ID, report))(t).Seats[1].Player.Name, "Caio")
		Equal(t, s.Placings(cup), "Reds × Blues")
		s.Play(cup, "Reds > Blues")
		Equal(t, prizesOf(s, "Ana", "Bia", "Caio", "Duda"), []int{33, 33, 33, 0})
	})
}

func TestAWeeklyLeaguesDeadlineGoesToTheSideThatCame(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		on := s.Board("club/league", standing.League, board.Settings{})
		ana := s.Member("club", "Ana", community.Ordinary)
		s.Member("club", "Mod", community.Moderator)
		cup := s.Tournament(on, "league", four, stages(bracket.Stage{Format: bracket.RoundRobin, FirstRoundAt: s.Clock.Now(), DaysPerRound: 7}))
		Must(s.Tournaments.Arrive(t.Context(), ana, cup, s.Bracket(cup).Upcoming(ana.Player)[0].ID))(t)
		s.Wait(7*24*time.Hour - time.Second)
		Equal(t, s.Table(on), "")
		s.Wait(time.Second)
		Equal(t, s.Table(on), "1 Ana 3, 2 Duda 0")
		Equal(t, s.Bracket(cup).State.Stages[0].Tables[0].Rows[0].Scored, 3*score.One)
		s.RequireTold("Mod", "passed its deadline")
	})
}

func TestALargeSwissRoundIsDrawnApartAndAgainUntilItHasAResult(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		var names []string
		for n := range 66 {
			names = append(names, fmt.Sprint("P", n))
		}
		cup := s.Tournament(ladder(s), "open", strings.Join(names, "\n"), stages(bracket.Stage{Format: bracket.Swiss}))
		ctx, first := t.Context(), s.Bracket(cup).Fixtures
		for _, f := range first {
			Must(s.Tournaments.Report(ctx, s.Operator, cup, f.ID, tournament.Report{WinningSide: 1}))(t)
		}
		drawn := s.Placings(cup)
		Equal(t, len(s.Bracket(cup).Ready()), 33)
		Must(s.Tournaments.Correct(ctx, s.Operator, cup, first[0].ID, tournament.Report{WinningSide: 2}))(t)
		Equal(t, s.Placings(cup) == drawn, false)

		Must(s.Tournaments.Report(ctx, s.Operator, cup, s.Bracket(cup).Ready()[0].ID, tournament.Report{Draw: true}))(t)
		drawn = s.Placings(cup)
		Must(s.Tournaments.Correct(ctx, s.Operator, cup, first[0].ID, tournament.Report{WinningSide: 1}))(t)
		Equal(t, s.Placings(cup), drawn)
	})
}

func TestOnlyTheLoserCanCountAnApprovedFriendlyGame(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		on := ladder(s)
		ana, bia := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Bia", community.Ordinary)
		cup := s.Tournament(on, "cup", "Ana, Bia", tournament.Settings{})
		friendly := s.Record(on, "Bia > Ana")
		Equal(t, Must(s.Tournaments.LinkOf(t.Context(), bia, friendly))(t).Fixture, 0)
		link := Must(s.Tournaments.LinkOf(t.Context(), ana, friendly))(t)
		Refused(t, Err(s.Tournaments.Count(t.Context(), bia, cup, link.Fixture, friendly.ID)), "role_required")
		Must(s.Tournaments.Count(t.Context(), ana, cup, link.Fixture, friendly.ID))(t)
		Equal(t, s.Placings(cup), "1 Bia, 2 Ana")
	})
}

func TestAModeratorCannotSetPrizes(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		cup, _ := finishedCup(s)
		Refused(t, Err(s.Tournaments.Update(t.Context(), s.Member("club", "Mod", community.Moderator), cup, "", func(p *tournament.Plan) error {
			p.Prizes[0].Amount++
			return nil
		})), "role_required")
	})
}

func TestAnArchiveCarriesATournamentThatCanStillBeCorrected(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		finishedCup(s)
		var file bytes.Buffer
		Check(t, s.Archives.Export(t.Context(), s.Operator, "club", &file))
		Must(s.Archives.Import(t.Context(), s.Operator, bytes.NewReader(file.Bytes()), "moved"))(t)
		cup := tournament.Ref{Community: "moved", Tournament: "cup"}
		final, report := s.Fixture(cup, "Bia > Ana")
		Must(s.Tournaments.Correct(t.Context(), s.Operator, cup, final.ID, report))(t)
		Equal(t, s.Placings(cup), "1 Bia, 2 Ana, 3 Caio, 3 Duda")
		Equal(t, s.Count(`SELECT COUNT(DISTINCT product_id) FROM items WHERE status = 'owned'`), 2)
	})
}

func TestAListIsReadAsPeoplePasteIt(t *testing.T) {
	want := []tournament.Entry{{Who: community.Who{Name: "Ana Silva"}}, {Who: community.Who{Name: "2Pac"}}, {Who: community.Who{Name: "João"}}}
	for _, pasted := range []string{
		"Ana Silva\n2Pac\nJoão", "\uFEFFAna Silva \r\n\r\n 2Pac\r\nJoão\r\n", "Ana Silva, 2Pac; João", "1. Ana Silva\n2) 2Pac\n3 - João",
		"- Ana Silva\n• 2Pac\n* João", "1\tAna Silva\t\n2\t2Pac\n3\tJoão", "Ana Silva,\n2Pac,\nJoão",
	} {
		Equal(t, Must(tournament.ParseList(pasted))(t), want)
	}
	Equal(t, Must(tournament.ParseList("Reds: Ana, Bia\tb"))(t)[1],
		tournament.Entry{Who: community.Who{Name: "Bia"}, Team: "Reds", Group: "b"})
	Refused(t, Err(tournament.ParseList("Ana\t1500\nBia\t1400")), "pasted_columns")
}
