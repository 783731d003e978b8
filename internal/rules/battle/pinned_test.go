package battle_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

var pin = flag.Bool("pin", false, "write the pinned files that are missing, as after raising Version")

func checkPinned(t *testing.T, path string, got []byte) {
	t.Helper()
	want, err := os.ReadFile(path)
	if err != nil && *pin {
		want, err = got, os.WriteFile(path, got, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s no longer holds. If the rules are meant to change, raise Version and run this test with -pin.\n%s", path, diff)
	}
}

func TestTheRulesOfThisVersionArePinned(t *testing.T) {
	dice, digest := bew.NewDice(3), sha256.New()
	var stored []byte
	for seed := range uint64(3000) {
		var err error
		if stored, err = json.Marshal(fight(t, wildTeam(dice), wildTeam(dice), seed)); err != nil {
			t.Fatal(err)
		}
		digest.Write(stored)
	}
	checkPinned(t, fmt.Sprintf("testdata/v%d.sha256", Version), fmt.Appendf(nil, "%x\n", digest.Sum(nil)))

	stored, err := json.Marshal(fight(t, RollTeam(dice, MaxBews, 6, 9), RollTeam(dice, MaxBews, 6, 9), 1))
	if err != nil {
		t.Fatal(err)
	}
	checkPinned(t, fmt.Sprintf("testdata/v%d.json", Version), append(stored, '\n'))
}

func TestStoredBattlesOfEveryVersionReadTheSame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/v*.json")
	if len(paths) != Version {
		t.Fatalf("found %v for %d versions", paths, Version)
	}
	for _, path := range paths {
		stored, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var b Battle
		if err := json.Unmarshal(stored, &b); err != nil {
			t.Fatal(err)
		}
		var log bytes.Buffer
		for _, line := range b.Log() {
			fmt.Fprintln(&log, i18n.English.Say(line))
		}
		checkPinned(t, path[:len(path)-len("json")]+"txt", log.Bytes())
	}
}

func TestATeamThatCannotFightIsRefusedByName(t *testing.T) {
	one := []Fighter{pet()}
	for code, bad := range map[string]Team{
		"team_size":           team(pet(), pet(), pet(), pet(), pet()),
		"team_bew_missing":    team(Fighter{}),
		"team_responses":      {Bews: one, Responses: Response.Cards()},
		"team_response_twice": {Bews: one, Responses: []Card{"mirror", "mirror"}},
		"card_kind":           {Bews: one, Map: "dagger"},
		"card_unknown":        team(pet(holding("laser"))),
		"out_of_range":        team(pet(attack(5000))),
	} {
		if _, err := Fight(Version, [2]Team{team(pet()), bad}, 1); apperr.Code(err) != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestPacksHoldEveryCardEqually(t *testing.T) {
	const each = 1000
	dice, drawn := bew.NewDice(1), map[Card]int{}
	for range each * len(Cards()) / bew.PackCards {
		for _, card := range OpenPack(dice) {
			drawn[card]++
		}
	}
	for _, card := range Cards() {
		if drawn[card] < each*87/100 || drawn[card] > each*113/100 {
			t.Errorf("%s came %d times", card, drawn[card])
		}
	}
}
