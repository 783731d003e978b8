package collection_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	. "github.com/placar/placar/test/apptest"
)

func TestNewBewsFillTheEmptyPlacesOfATeam(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, all := t.Context(), s.Traders("Ana", "Bia")
		ana, bia := all[0], all[1]
		Must(s.Collections.SetTeam(ctx, ana, battle.TeamOf(s.Summon(ana))))(t)
		bought := s.Summon(bia)
		Must(s.Market.List(ctx, bia, bought, 10))(t)
		Must(s.Market.Buy(ctx, ana, bought, 10))(t)
		third, fourth, fifth := s.Summon(ana), s.Summon(ana), s.Summon(ana)
		team := s.Collection(ana).Team
		Equal(t, []bew.ID{team.Bews[1].ID, team.Bews[2].ID, team.Bews[3].ID}, []bew.ID{bought, third, fourth})
		Equal(t, team.Has(fifth), false)
	})
}

func TestAMinigameAtFullHappinessIsFreePractice(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		pet := s.Summon(ana)
		dance := func() collection.Score {
			run := Must(s.Collections.StartRun(ctx, ana, pet, minigame.Dance))(t)
			var moves []minigame.Move
			for i, step := range run.Course.Routine() {
				moves = append(moves, minigame.Move{At: i * minigame.MinGap, Key: step.Key})
			}
			s.Wait(time.Minute)
			return Must(s.Collections.FinishRun(ctx, ana, run.ID, moves))(t)
		}
		Equal(t, dance().Bew.PlaysAt.IsZero(), true)

		s.Wait(5 * time.Hour)
		hungry := s.Collection(ana).Bews[0]
		meals := hungry.Meals()
		Equal(t, []int{hungry.Happiness, len(meals), hungry.Gain(meals[0].Happiness)}, []int{99, 1, 1})
		Equal(t, []int{dance().Happiness, dance().Happiness}, []int{1, 0})
	})
}
