package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/tactics"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A habit is what a player does in Rewbs each day, besides taking the gift and the album's prizes, feeding, and entering the cup.
type habit struct {
	nickname      string
	duels, stages int
	// bews is how many they summon, as soon as they can pay.
	bews         int
	run, careful bool
}

var habits = []habit{
	{nickname: "FiveMinutes", duels: 3, stages: 1, bews: 4},
	{nickname: "OneHour", duels: bew.StakedDuels, stages: 3, bews: 8, run: true, careful: true},
	{nickname: "Farmer", duels: bew.StakedDuels + 5, stages: journeystage.Count, bews: 4, run: true, careful: true},
}

// BenchmarkThirtyDays prints the figures of docs/balance.md. It measures no speed: run it with -benchtime 1x.
func BenchmarkThirtyDays(b *testing.B) {
	const days, fights = 30, 2000
	s := OpenWith(b, db.Options{Location: dbtest.SQLite(b), Throwaway: true, Roll: bew.NewDice(1).Uint64}, dbtest.NewClock())
	fullTeamOn := map[string]int{}
	fmt.Println("\n| player | day | four bews on day | bews | rewbs | XP | stages |\n|---|--:|--:|--:|--:|--:|--:|")
	for day := 1; day <= days; day++ {
		for _, h := range habits {
			who := s.Player(h.nickname)
			h.playADay(b, s, who)
			own := s.Collection(who)
			if len(own.Bews) >= battle.MaxBews && fullTeamOn[h.nickname] == 0 {
				fullTeamOn[h.nickname] = day
			}
			if day == 7 || day == days {
				fmt.Printf("| %s | %d | %d | %d | %d | %d | %d |\n", h.nickname, day, fullTeamOn[h.nickname], len(own.Bews), own.Balance, own.XP,
					len(Must(s.Journeys.Progress(b.Context(), who))(b)))
			}
		}
		s.Wait(24 * time.Hour)
	}
	s.RequireSound()
	if day := fullTeamOn[habits[0].nickname]; day == 0 || day > 7 {
		b.Error("five minutes a day do not give four bews within a week")
	}
	hasty, careful, err := tactics.Compare(bew.NewDice(1), fights)
	Check(b, err)
	fmt.Printf("Of %d Arena fights, the hasty win %d and the careful %d.\n", fights, hasty, careful)
}

// allowed reports whether something was done. A refusal, such as for lack of rewbs, is part of the game.
func allowed(b *testing.B, err error) bool {
	b.Helper()
	if apperr.Code(err) == "" {
		Check(b, err)
	}
	return err == nil
}

func (h habit) playADay(b *testing.B, s *Site, who actor.Actor) {
	ctx := b.Context()
	Must(s.Wallets.Daily(ctx, who))(b)
	for _, pet := range s.Collection(who).Bews {
		if pet.Happiness < 50 {
			allowed(b, Err(s.Collections.Feed(ctx, who, pet.ID, pet.ID.Race.Diet().Foods()[1].Code)))
		}
	}
	for summoned := true; summoned && len(s.Collection(who).Bews) < h.bews; {
		summoned = allowed(b, Err(s.Collections.Summon(ctx, who, nil)))
	}
	for range h.duels {
		h.fight(b, s, who)
	}
	// Once the journey is over they win its first stage again, as often as a mission can ask and once more.
	for replays, tries := 0, 0; tries < h.stages && replays < 3; tries++ {
		n := Must(s.Journeys.Progress(ctx, who))(b).Next()
		if n == 0 {
			n, replays = 1, replays+1
		}
		Must(s.Journeys.Fight(ctx, who, n, new(n.Stage().Answer)))(b)
	}
	if h.run {
		s.PlayOut(Must(s.Tables.Play(ctx, who, casual.Options{Mode: casualgame.Daily}))(b).Code, who)
	}
	allowed(b, Err(s.Cups.Enter(ctx, who, cup.Weekly, nil)))
	allowed(b, Err(s.Collections.TakeAlbumPrizes(ctx, who)))
}

func (h habit) fight(b *testing.B, s *Site, who actor.Actor) {
	offered, err := s.Duels.Offer(b.Context(), who)
	if !allowed(b, err) {
		return
	}
	chosen, team := 0, s.Collection(who).Team
	if h.careful {
		var teams []battle.Team
		for _, foe := range offered {
			teams = append(teams, foe.Team)
		}
		chosen, team = tactics.Choose(team, teams)
	}
	Must(s.Duels.Attack(b.Context(), who, offered[chosen].Target, &team))(b)
}
