package casual_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/match"
	. "github.com/placar/placar/test/apptest"
)

var short = casual.Options{Mode: casualgame.Short, Seats: 4}

// gather starts a table of friends, seated in their order.
func gather(t *testing.T, s *Site, options casual.Options, friends ...actor.Actor) string {
	t.Helper()
	code := Must(s.Tables.Open(t.Context(), friends[0], options))(t).Code
	for _, friend := range friends[1:] {
		Must(s.Tables.Join(t.Context(), friend, code, 0))(t)
	}
	return Must(s.Tables.Start(t.Context(), friends[0], code))(t).Code
}

func receipt(t *testing.T, s *Site, v casual.View) result.Receipt {
	t.Helper()
	return Must(s.Results.Get(t.Context(), s.Operator, v.Result))(t)
}

func TestAShortTableWonAlonePaysTheWinAndTheInvite(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.SignUp("Ana", "")
		bia, _ := s.SignUp("Bia", "Ana")
		v := Must(s.Tables.Play(t.Context(), bia, short))(t)
		Equal(t, []any{v.Phase, v.Deadline.IsZero(), v.Hand.First, v.Seats[1].Bot()}, []any{casual.Playing, true, true, true})
		s.Rig(v.Code, Unbeatable(0))
		v = s.PlayOut(v.Code, bia)

		r := receipt(t, s, v)
		Equal(t, []any{r.Mode, r.Outcome(r.Seats[0]), r.Seats[0].Eliminated, len(r.Seats)},
			[]any{result.Short, match.Won, false, 4})
		Equal(t, s.XP("Ana"), 200)
		if s.XP("Bia") < 420 {
			t.Errorf("the winner has %d XP", s.XP("Bia"))
		}
		Equal(t, s.Table(casual.Board())[:6], "1 Bia ")
		Equal(t, len(s.Standings(casual.Board())), 1)
		Equal(t, Must(s.Tables.Play(t.Context(), bia, casual.Options{}))(t).Hand.First, false)
	})
}

func TestATableThatWasClickedThroughPaysNoInvite(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Player("Ana")
		bia, _ := s.SignUp("Bia", "Ana")
		v := Must(s.Tables.Play(t.Context(), bia, short))(t)
		for move := (casualgame.Move{
			Action: casualgame.Buy, From: 1,
		}); v.Phase != casual.Over; move = (casualgame.Move{Action: casualgame.Ready}) {
			move.Version = v.Hand.Advice().Version
			v = Must(s.Tables.Move(t.Context(), bia, v.Code, v.Hand.Seat, move))(t)
		}
		Equal(t, []bool{v.Own().ClickedThrough, s.XP("Bia") > 0, s.XP("Ana") > 0}, []bool{true, true, false})

		s.PlayOut(Must(s.Tables.Play(t.Context(), bia, short))(t).Code, bia)
		Equal(t, s.XP("Ana"), 200)
		Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: v.Result}))(t)
		Equal(t, s.XP("Ana"), 200)
	})
}

func TestBothOfAWinningPairArePaid(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := s.Player("Ana"), s.Player("Bia")
		code := gather(t, s, casual.Options{Mode: casualgame.Teams, Seats: 8}, ana, bia)
		s.Rig(code, Unbeatable(0, 1))
		r := receipt(t, s, s.PlayOut(code, ana, bia))
		for i, who := range []actor.Actor{ana, bia} {
			Equal(t, r.Outcome(r.Seats[i]), match.Won)
			Equal(t, r.Award(who.Player).Lines[0].Amount, 200)
		}
	})
}

func TestBadMovesAreRefusedByNameAndChangeNothing(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia, caio := s.Player("Ana"), s.Player("Bia"), s.Player("Caio")
		code := gather(t, s, short, ana, bia)
		move := func(who actor.Actor, seat, version int, action casualgame.Action, from int) error {
			return Err(s.Tables.Move(t.Context(), who, code, seat, casualgame.Move{Version: version, Action: action, From: from}))
		}
		buy := func() error { return move(ana, 1, 1, casualgame.Buy, 1) }
		Equal(t, Race(t, buy, buy), []string{"", "table_move_repeated"})
		Check(t, move(ana, 1, 2, casualgame.Buy, 2))
		Check(t, move(ana, 1, 3, casualgame.Buy, 3))

		before := s.At(ana, code)
		Refused(t, move(ana, 1, 4, casualgame.Buy, 4), "table_no_gold")
		Refused(t, move(ana, 1, 2, casualgame.Reroll, 0), "table_move_stale")
		Refused(t, move(ana, 2, 1, casualgame.Reroll, 0), "table_not_your_seat")
		Refused(t, move(caio, 3, 1, casualgame.Reroll, 0), "table_not_seated")
		Refused(t, move(actor.Actor{}, 3, 1, casualgame.Reroll, 0), "sign_in_required")
		Refused(t, Err(s.Tables.Join(t.Context(), caio, code, 0)), "table_started")
		Refused(t, Err(s.Tables.Get(t.Context(), ana, "no\x00such table")), "table_unknown")
		Equal(t, s.At(ana, code), before)

		Check(t, move(ana, 1, 4, casualgame.Ready, 0))
		Refused(t, move(ana, 1, 5, casualgame.Reroll, 0), "table_out_of_turn")
	})
}

func TestNobodySeesAnothersShopOrTheSeed(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := s.Player("Ana"), s.Player("Bia")
		code := gather(t, s, short, ana, bia)
		var secrets []string
		s.Rig(code, func(game *casualgame.Table) {
			secrets = append(secrets, strconv.FormatUint(game.Seed, 10))
			for _, offer := range game.Seats[0].Shop[:casualgame.ShopBews] {
				secrets = append(secrets, offer.Bew.String())
			}
		})
		before := s.At(bia, code)
		Must(s.Tables.Move(t.Context(), ana, code, 1, s.At(ana, code).Hand.Advice()))(t)
		Equal(t, s.At(bia, code), before)
		for _, who := range []actor.Actor{bia, s.Player("Caio"), {}} {
			seen := string(Must(json.Marshal(s.At(who, code)))(t))
			if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(seen, secret) }) {
				t.Errorf("a secret is in %s", seen)
			}
		}
	})
}

func TestSeating(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, bia := t.Context(), s.Player("Ana"), s.Player("Bia")
		Refused(t, Err(s.Tables.Open(ctx, ana, casual.Options{Mode: casualgame.Teams, Seats: 5})), "table_teams_odd")
		Refused(t, Err(s.Tables.Open(ctx, ana, casual.Options{Seats: 9})), "out_of_range")
		code := Must(s.Tables.Open(ctx, ana, short))(t).Code
		Refused(t, Err(s.Tables.Join(ctx, bia, code, 1)), "table_seat_taken")
		Refused(t, Err(s.Tables.Start(ctx, bia, code)), "table_not_seated")
		Refused(t, Err(s.Tables.Move(ctx, ana, code, 1, casualgame.Move{Action: casualgame.Ready})), "table_not_started")
		for _, step := range [][2]int{{0, 2}, {0, 2}, {4, 4}} {
			Equal(t, Must(s.Tables.Join(ctx, bia, code, step[0]))(t).Hand.Seat, step[1])
		}
		var joins []func() error
		for _, name := range []string{"Caio", "Duda", "Edu"} {
			who := s.Player(name)
			joins = append(joins, func() error { return Err(s.Tables.Join(ctx, who, code, 0)) })
		}
		Equal(t, Race(t, joins...), []string{"", "", "table_full"})
	})
}

func TestARegularTakesOverFromSomeoneAbsent(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := s.Player("Ana"), s.Player("Bia")
		code := gather(t, s, short, ana, bia)
		s.Rig(code, Unbeatable(0))
		for round := 1; round <= casual.MaxMissed; round++ {
			v := s.Turn(ana, code)
			Equal(t, []any{v.Round, v.Deadline, v.Seats[1].Away}, []any{round, s.DB.Now().Add(casual.TurnTime), false})
			s.Wait(casual.TurnTime)
		}
		v := s.At(ana, code)
		Equal(t, []bool{v.Seats[1].Away, v.Deadline.IsZero(), len(v.Seats[1].Team) > 0}, []bool{true, true, true})

		Equal(t, Must(s.Tables.Join(t.Context(), bia, code, 0))(t).Deadline.IsZero(), false)
		Must(s.Tables.Leave(t.Context(), bia, code))(t)
		Refused(t, Err(s.Tables.Join(t.Context(), bia, code, 0)), "table_started")
		Equal(t, receipt(t, s, s.PlayOut(code, ana)).Seats[1].Player.Regular, true)
		Equal(t, s.XP("Bia"), 0)
	})
}

func TestAnOutageCostsNobodyTheirTurn(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana := s.Player("Ana")
		code := gather(t, s, short, ana, s.Player("Bia"))
		s.Wait(time.Hour)
		v := s.At(ana, code)
		Equal(t, []any{v.Round, v.Deadline}, []any{1, s.DB.Now().Add(casual.TurnTime)})
	})
}

func TestSomeoneKnockedOutIsPaidThoughTheRestLeave(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := s.Player("Ana"), s.Player("Bia")
		code := gather(t, s, casual.Options{Seats: 5}, ana, bia)
		s.Rig(code, func(game *casualgame.Table) { Unbeatable(1, 2, 3, 4)(game); game.Sides[0].Lives = 1 })
		s.Turn(ana, code)
		s.Turn(bia, code)
		Refused(t, Err(s.Tables.Leave(t.Context(), ana, code)), "table_seat_out")
		r := receipt(t, s, Must(s.Tables.Leave(t.Context(), bia, code))(t))
		Equal(t, []any{r.Seats[0].Place, r.Seats[0].Eliminated, r.Award(ana.Player).Lines[0].Amount, s.XP("Bia")},
			[]any{5, true, leveling.XP(15), leveling.XP(0)})
	})
}

func TestUnfinishedTablesPayNothingAndAreClearedAway(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia := s.Player("Ana"), s.Player("Bia")
		gone := func(code string) bool { return errors.Is(Err(s.Tables.Get(t.Context(), ana, code)), casual.ErrUnknown) }
		left := gather(t, s, short, ana)
		Must(s.Tables.Leave(t.Context(), ana, left))(t)

		idle := gather(t, s, short, ana, bia)
		for range casual.MaxMissed + 3 {
			s.Wait(casual.TurnTime)
		}
		Equal(t, s.At(ana, idle).Round, casual.MaxMissed+1)

		slow := gather(t, s, short, ana)
		s.Wait(casual.Lifetime / 2)
		Must(s.Tables.Move(t.Context(), ana, slow, 1, s.At(ana, slow).Hand.Advice()))(t)
		s.Wait(casual.Lifetime / 2)
		Equal(t, []bool{gone(left), gone(idle), gone(slow)}, []bool{true, true, false})

		for range casual.MaxOpen {
			gather(t, s, short, ana)
		}
		s.Wait(0)
		Equal(t, []any{gone(slow), len(Must(s.Tables.Unfinished(t.Context(), ana))(t)), s.XP("Ana")},
			[]any{true, casual.MaxOpen, leveling.XP(0)})
	})
}

func TestTheLastMoveSentTwiceSettlesOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana := s.Player("Ana")
		code := gather(t, s, short, ana)
		s.Rig(code, func(game *casualgame.Table) { Unbeatable(0)(game); game.Round = casualgame.Short.Rounds() })
		ready := func() error {
			return Err(s.Tables.Move(t.Context(), ana, code, 1, casualgame.Move{Version: 1, Action: casualgame.Ready}))
		}
		Equal(t, Race(t, ready, ready, ready), []string{"", "table_move_repeated", "table_move_repeated"})
		s.Wait(casual.Lifetime)
		Equal(t, Must(s.Audit.Run(t.Context(), s.Operator))(t).Results, 1)
	})
}

func TestATableGoesOnWithoutSomeoneErasedOrMerged(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, bia, caio, duda := s.Player("Ana"), s.Player("Bia"), s.Player("Caio"), s.Player("Duda")
		code := gather(t, s, short, ana, bia, caio)
		s.Turn(ana, code)
		Check(t, db.Do(t.Context(), s.DB, func(tx *db.Tx) error {
			return errors.Join(casual.Erase(tx, bia.Player),
				casual.Merge(tx, caio.Player, ana.Player), casual.Merge(tx, ana.Player, duda.Player))
		}))
		s.Wait(0)
		v := s.At(duda, code)
		Equal(t, []any{v.Round, v.Hand.Seat, v.Seats[1].Bot(), v.Seats[2].Bot()}, []any{2, 1, true, true})
	})
}
