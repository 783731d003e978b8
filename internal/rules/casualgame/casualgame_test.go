package casualgame

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/match"
)

func dealt(t *testing.T, mode Mode, seats int) *Table {
	t.Helper()
	game, err := New(mode, seats, 1)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// try makes a move for the first seat, and gives the code of its refusal.
func try(game *Table, action Action, from, to int) string {
	return apperr.Code(game.Play(0, Move{game.Seats[0].Version, action, from, to}))
}

func kin(race bew.Race, color bew.Color, kind bew.Type, bonus bew.Stats) bew.ID {
	return bew.ID{Personality: bew.Brave, Race: race, Sex: bew.Male, Color: color, Types: [2]bew.Type{kind, kind}, Bonus: bonus}
}

func TestShopping(t *testing.T) {
	game := dealt(t, Standard, 4)
	s := &game.Seats[0]
	quick, strong := kin(bew.Miuxo, bew.Red, bew.King,
		bew.Stats{Speed: 9}), kin(bew.Miuxo, bew.Blue, bew.Book, bew.Stats{Attack: 7})
	other := kin(bew.Lebrim, bew.Red, bew.King, bew.Stats{})
	s.Shop = Shop{{Bew: quick}, {Bew: strong}, {Bew: other}, {Bew: other}, {Item: "dagger"}, {Item: "bone"}}

	for _, step := range []struct {
		action   Action
		from, to int
		refusal  string
		gold     int
	}{
		{Ready, 0, 0, "table_team_empty", 10},
		{Buy, 5, 0, "table_no_holder", 10},
		{Buy, 7, 0, "out_of_range", 10},
		{Buy, 1, 0, "", 7},
		{Buy, 1, 0, "table_offer_sold", 7},
		{Sell, 1, 0, "table_last_bew", 7},
		{Buy, 2, 1, "", 4},
		{Buy, 3, 1, "", 1},
		{Buy, 5, 0, "table_no_gold", 1},
		{Merge, 1, 2, "table_other_race", 1},
		{Order, 1, 3, "table_no_bew", 1},
		{Order, 1, 2, "", 1},
		{Freeze, 5, 0, "", 1},
		{Reroll, 0, 0, "", 0},
		{Reroll, 0, 0, "table_no_gold", 0},
		{Sell, 2, 0, "", 1},
		{Ready, 0, 0, "", 1},
		{Reroll, 0, 0, "table_out_of_turn", 1},
	} {
		if refusal := try(game, step.action, step.from, step.to); refusal != step.refusal || s.Gold != step.gold {
			t.Fatalf("%v gives %q and leaves %d gold", step, refusal, s.Gold)
		}
	}
	equal(t, s.Team, Team{{ID: quick, Level: 2, Genes: bew.Stats{Attack: 7, Speed: 9}}})
	equal(t, s.Team.Fighters()[0].Stats(), bew.Stats{Attack: 19, Speed: 20, Accuracy: 80, Resistance: 90})

	if _, err := game.Resolve(); err != nil {
		t.Fatal(err)
	}
	equal(t, s.Gold, RoundGold)
	equal(t, s.Shop[4], Offer{Item: "dagger", Frozen: true})
}

func TestAMonopolyStrengthensOnlyItsMembers(t *testing.T) {
	var team Team
	for i, color := range []bew.Color{bew.Red, bew.Red, bew.Red, bew.Blue} {
		team = append(team, Recruit(kin(bew.Races()[i], color, bew.Types()[min(i, 1)], bew.Stats{})))
	}
	var percents []int
	for _, f := range team.Fighters() {
		percents = append(percents, f.AttackPercent)
	}
	equal(t, percents, []int{10, 20, 20, 10})
	equal(t, team.Monopolies(), []Trait{{Kind: ByColor, Color: bew.Red}, {Kind: ByType, Type: bew.Sword}})
	equal(t, team[:2].Monopolies(), nil)
}

func TestPlacesGoByLivesThenFallThenWins(t *testing.T) {
	game := dealt(t, Standard, 6)
	game.Sides = []Side{{0, 9, 5}, {0, 1, 6}, {1, 2, 0}, {1, 3, 0}, {2, 0, 0}, {0, 1, 6}}
	for seat, place := range []int{6, 4, 3, 2, 1, 4} {
		equal(t, game.Finish(seat), Finish{Place: place, Eliminated: place > 3})
	}

	game = dealt(t, Teams, 4)
	game.Sides = []Side{{0, 4, 5}, {0, 5, 5}}
	equal(t, []Finish{game.Finish(1), game.Finish(2), game.Finish(3)},
		[]Finish{{Place: 2, Eliminated: true}, {Place: 1}, {Place: 1}})
}

func TestOneSeatsMovesChangeNoOthersLuck(t *testing.T) {
	a, b := dealt(t, Short, 5), dealt(t, Short, 5)
	equal(t, try(a, Reroll, 0, 0), "")
	for _, game := range []*Table{a, b} {
		if _, err := game.Resolve(); err != nil {
			t.Fatal(err)
		}
	}
	equal(t, a.Seats[1].Shop, b.Seats[1].Shop)
}

// Whatever is tried, a refusal changes nothing, the table ends, and its stored form loses nothing.
func TestAnyMovesLeadToAnEnd(t *testing.T) {
	d := bew.NewDice(7)
	for seed := range uint64(60) {
		mode, seats := bew.Pick(d, Modes()), MinSeats+d.Roll(MaxSeats-MinSeats+1)
		game, err := New(mode, seats, seed)
		if apperr.Code(err) == "table_teams_odd" {
			continue
		}
		for !game.Over {
			for range 12 {
				before := stored(t, game)
				if try(game, bew.Pick(d, Actions()), d.Roll(9)-1, d.Roll(7)-1) != "" {
					equal(t, stored(t, game), before)
				}
			}
			var twin Table
			if err := json.Unmarshal([]byte(stored(t, game)), &twin); err != nil {
				t.Fatal(err)
			}
			checkRound(t, game)
			checkRound(t, &twin)
			equal(t, stored(t, &twin), stored(t, game))
		}
		if game.Round > mode.Rounds() {
			t.Errorf("a %s table lasted %d rounds", mode, game.Round)
		}
	}
}

func stored(t *testing.T, game *Table) string {
	t.Helper()
	text, err := json.Marshal(game)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// checkRound resolves one: each living seat stakes once, never against its partner, and only a loss costs a life.
func checkRound(t *testing.T, game *Table) {
	t.Helper()
	living, want := game.living(), slices.Clone(game.Sides)
	bouts, err := game.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	var stakers []int
	for _, b := range bouts {
		if game.Side(b.Seats[0]) == game.Side(b.Seats[1]) || b.Copy && len(living)%2 == 0 {
			t.Errorf("%v met, of %v", b.Seats, living)
		}
		for _, seat := range b.Stakers() {
			if stakers = append(stakers, seat); b.Outcome(seat) == match.Lost {
				want[game.Mode.SideOf(seat)].Lives--
			}
		}
	}
	equal(t, slices.Sorted(slices.Values(stakers)), living)
	for i, side := range game.Sides {
		equal(t, side.Lives, max(want[i].Lives, 0))
	}
}
