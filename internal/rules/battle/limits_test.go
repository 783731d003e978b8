package battle_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

func fight(t *testing.T, ours, theirs Team, seed uint64) Battle {
	t.Helper()
	b, err := Fight(Version, [2]Team{ours, theirs}, seed)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// wildTeam has any skills on any bews, as breeding allows, and any cards.
func wildTeam(d *bew.Dice) Team {
	team := RollTeam(d, 1+d.Roll(MaxBews), 0, bew.MaxRank)
	for i := range team.Bews {
		if all := bew.AllSkills(); d.Coin() {
			team.Bews[i].ID.Skills = bew.SkillsOf(bew.Pick(d, all), bew.Pick(d, all), bew.Pick(d, all))
		}
	}
	return team
}

func TestRandomBattlesEndWithinTheLimits(t *testing.T) {
	d := bew.NewDice(1)
	teams := make([]Team, 5000)
	for i := range teams {
		teams[i] = wildTeam(d)
	}
	for seed := range uint64(100_000) {
		b := fight(t, bew.Pick(d, teams), bew.Pick(d, teams), seed)
		var last *Scene
		for event, scene := range b.Scenes() {
			last = scene
			if about := scene.Of(event); about.Health < 0 || about.Full > 0 && about.Health > about.Full {
				t.Fatalf("seed %d: %+v leaves %+v", seed, event, about)
			}
			if event.Kind.IsStrike() && (scene.Front(0) == nil || scene.Front(1) == nil) {
				t.Fatalf("seed %d: %+v with a side off the field", seed, event)
			}
			if front := scene.Front(int(event.Side)); event.Kind == Win && (front == nil || front.Health == 0) {
				t.Fatalf("seed %d: nobody is on the field to have won", seed)
			}
		}
		var standing [2]int
		for side, corner := range last.Sides {
			for _, figure := range corner.Bews {
				if !figure.Fainted {
					standing[side]++
				}
			}
		}
		o := b.Outcome
		if o.Turns > MaxTurns || o.Turns != last.Turn || o.Standing != standing ||
			o.Turns < MaxTurns && min(standing[0], standing[1]) > 0 {
			t.Fatalf("seed %d: the outcome is %+v, and the events leave %v after %d turns", seed, o, standing, last.Turn)
		}
	}
}

func TestBattlesRoundTripAndAreWordedInFull(t *testing.T) {
	d := bew.NewDice(2)
	for seed := range uint64(150) {
		b := fight(t, wildTeam(d), wildTeam(d), seed)
		stored, err := json.Marshal(b)
		if err != nil {
			t.Fatal(err)
		}
		var read Battle
		if err := json.Unmarshal(stored, &read); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(b, read); diff != "" {
			t.Fatal(diff)
		}
		checkWording(t, read.Log()...)
	}
}

func TestEverythingHasANameAndADescription(t *testing.T) {
	for _, card := range Cards() {
		checkWording(t, card.Name(), card.Description(), card.Kind().Name(), card.Kind().Description())
	}
	for _, skill := range bew.AllSkills() {
		checkWording(t, skill.Name(), DescribeSkill(skill))
	}
	for _, personality := range bew.Personalities() {
		checkWording(t, personality.Name(), DescribePersonality(personality))
	}
	for _, marker := range Markers() {
		checkWording(t, marker.Name(), marker.Description())
	}
}

func checkWording(t *testing.T, messages ...i18n.Message) {
	t.Helper()
	for _, m := range messages {
		for _, language := range i18n.Languages() {
			said := language.Say(m)
			for _, hole := range []string{"battle.", "bew.skill", "no value", "0/0 ", "×0", "+0", "  "} {
				if strings.Contains(said, hole) {
					t.Errorf("%s says %q", m.ID, said)
				}
			}
		}
	}
}
