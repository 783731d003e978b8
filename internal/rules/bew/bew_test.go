package bew

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

func TestSummonsFollowTheOddsShown(t *testing.T) {
	const summons = 20_000
	dice, odds := NewDice(1), OddsOfSummon()
	var born []ID
	for range summons {
		if id, ok := Summon(dice); ok {
			born = append(born, id)
		}
	}
	check := func(name string, got, trials int, share float64) {
		if want := float64(trials) * share; math.Abs(float64(got)-want) > 4*math.Sqrt(want*(1-share)) {
			t.Errorf("%s: %d of %d, want about %.0f", name, got, trials, want)
		}
	}
	count := func(test func(ID) bool) int {
		return len(born) - len(slices.DeleteFunc(slices.Clone(born), test))
	}
	gene := func(name string, share float64, test func(ID) bool) { check(name, count(test), len(born), share) }

	check("failure", summons-len(born), summons, odds.Failure.Share())
	gene("Psytal", odds.Psytal.Share(), func(id ID) bool { return id.Race == Psytal })
	gene("H", odds.Either.Share(), func(id ID) bool { return id.Sex == Either })
	gene("X", odds.Sterile.Share(), func(id ID) bool { return id.Sex == Sterile })
	gene("M", (1-odds.Either.Share()-odds.Sterile.Share())/2, func(id ID) bool { return id.Sex == Male })
	for i, skill := range odds.Skills {
		check("skill", count(func(id ID) bool { return len(id.Skills.List()) > i }), count(func(id ID) bool {
			return len(id.Skills.List()) >= i
		}), skill.Share())
	}
	for _, race := range Races()[1:] {
		gene(race.String(), (1-odds.Psytal.Share())/11, func(id ID) bool { return id.Race == race })
	}
	for _, kind := range Types() {
		gene(kind.String(), 1.0/18, func(id ID) bool { return id.Types[1] == kind })
	}
	for i := range 8 {
		gene("personality", 1.0/8, func(id ID) bool { return id.Personality == Personalities()[i] })
		gene("colour and shade", 1.0/32, func(id ID) bool { return id.Color == Colors()[i] && id.Shade == i%Shades })
	}
	repeats := 0
	for i, id := range born[1:] {
		if id.Color == born[i].Color {
			repeats++
		}
	}
	check("the colour of the one before", repeats, len(born)-1, 1.0/8)
	gene("top attack", 1.0/16, func(id ID) bool { return id.Bonus.Attack == 15 })
	gene("top resistance", 1.0/46, func(id ID) bool { return id.Bonus.Resistance == 45 })

	for _, id := range born {
		foreign := func(s Skill) bool { return !slices.ContainsFunc(s.Types(), id.Is) }
		if read, err := Parse(id.String()); read != id || slices.ContainsFunc(id.Skills.List(), foreign) {
			t.Fatalf("%s: %v", id, err)
		}
		if _, err := CleanName(id.Name()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRollRankReachesEveryRank(t *testing.T) {
	dice := NewDice(1)
	for i := range 20 * (MaxRank + 1) {
		rank := i % (MaxRank + 1)
		if id := RollRank(dice, rank, rank); id.Rank() != rank || MustParse(id.String()) != id {
			t.Errorf("%s is not of rank %d", id, rank)
		}
	}
}

func TestWhoCanBreed(t *testing.T) {
	parent := func(race Race, sex Sex) ID {
		id := MustParse(modest)
		id.Race, id.Sex = race, sex
		return id
	}
	for _, c := range []struct {
		a, b ID
		code string
	}{
		{parent(Miuxo, Male), parent(Lebrim, Female), ""},
		{parent(Miuxo, Either), parent(Lebrim, Either), ""},
		{parent(Miuxo, Either), parent(Miuxo, Male), ""},
		{parent(Miuxo, Either), parent(Miuxo, Either), "breed_same_bew"},
		{parent(Miuxo, Male), parent(Lebrim, Male), "breed_same_sex"},
		{parent(Miuxo, Either), parent(Miuxo, Sterile), "breed_sterile"},
		{parent(Miuxo, Male), parent(Polvim, Female), "breed_genus"},
	} {
		if got := apperr.Code(CheckPair(c.a, c.b)); got != c.code || apperr.Code(CheckPair(c.b, c.a)) != c.code {
			t.Errorf("%s and %s: got %q, want %q", c.a, c.b, got, c.code)
		}
	}
}

func TestChildrenTakeEachGeneFromAParent(t *testing.T) {
	a, b := MustParse(strongest), MustParse(modest)
	children := Children(NewDice(1), a, b)
	// Accuracy is the same in both, and every other gene differs.
	if len(children) != 1<<(genes-1) || !slices.Contains(children, a) || !slices.Contains(children, b) {
		t.Errorf("%d children", len(children))
	}
	fromA := 0
	for _, id := range children {
		if read, err := Parse(id.String()); read != id || id.Bonus.Attack != a.Bonus.Attack && id.Bonus.Attack != b.Bonus.Attack {
			t.Fatalf("%s: %v", id, err)
		}
		if id.Color == a.Color {
			fromA++
		}
	}
	if fromA*2 != len(children) {
		t.Errorf("%d of %d have the first parent's colour", fromA, len(children))
	}
	if litter := Preview(a, b, 6); litter.LowestRank != 3 || litter.HighestRank != 12 ||
		litter.Most != a.Stats() || len(litter.Samples) != 6 {
		t.Errorf("%+v", litter)
	}
}

func TestPayments(t *testing.T) {
	for name, c := range map[string][2]money.Amount{
		"daily in debt": {Daily(-500), 250}, "daily when new": {Daily(1000), 200}, "daily when rich": {Daily(money.Max), 50},
		"level 1": {LevelPrize(1), 0}, "level 3": {LevelPrize(3), 150}, "level 99": {LevelPrize(99), 500},
		"third summon": {SummonPrice(2), 600},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %d, want %d", name, c[0], c[1])
		}
	}
}

func TestFoodsAndOutfitsAreChecked(t *testing.T) {
	sushi, err := FindFood("sushi")
	if err != nil || sushi.CheckEater(Miuxo) != nil || apperr.Code(sushi.CheckEater(Lebrim)) != "bew_wrong_diet" {
		t.Errorf("%+v, %v", sushi, err)
	}
	if _, err := FindCosmetic("cape"); apperr.Code(err) != "choice_unknown" {
		t.Error(err)
	}
	if (Outfit{}).With("crown").With("beach").Check() != nil || (Outfit{Hat: "beach"}).Check() == nil {
		t.Error("a cosmetic belongs in its own slot")
	}
}

func namesOf[T interface{ Name() i18n.Message }](all []T) (names []i18n.Message) {
	for _, one := range all {
		names = append(names, one.Name())
	}
	return names
}

func TestEverythingHasAName(t *testing.T) {
	messages := slices.Concat(namesOf(Races()), namesOf(Sexes()), namesOf(Colors()),
		namesOf(Types()), namesOf(Foods()), namesOf(Slots()), namesOf(Cosmetics()))
	for _, race := range Races() {
		messages = append(messages, race.Description(), race.Genus().Name(),
			race.Diet().Name(), race.Diet().Foods()[0].Description())
	}
	for _, m := range messages {
		if said := i18n.Portuguese.Say(m); strings.Contains(said, "bew.") || strings.Contains(said, "no value") {
			t.Errorf("%s says %q", m.ID, said)
		}
	}
}

func TestALitterOfOneRankIsNotCalledARange(t *testing.T) {
	for highest, want := range map[int]string{9: "rank 9", 11: "rank 9 to 11"} {
		if got := i18n.English.Say(Litter{LowestRank: 9, HighestRank: highest}.Ranks()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
