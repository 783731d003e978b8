package pickup

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
)

// randomParties fills a game's sides with parties, and shuffles them.
func randomParties(random *rand.Rand, s Shape, largest int) (parties []Party) {
	for range s.Sides {
		for missing := s.SideSize; missing > 0; missing -= len(parties[len(parties)-1].Skills) {
			p := Party{Skills: make([]rating.Skill, 1+random.IntN(min(missing, largest)))}
			for i := range p.Skills {
				p.Skills[i].Rating = 1000 + 1000*random.Float64()
			}
			parties = append(parties, p)
		}
	}
	random.Shuffle(len(parties), func(i, j int) { parties[i], parties[j] = parties[j], parties[i] })
	return parties
}

// eachSplit visits every way to give parties sides that have room for them.
func eachSplit(s Shape, sizes []int, visit func(sides []int)) {
	free := s.emptyRoom()
	var place func(sides []int)
	place = func(sides []int) {
		if len(sides) == len(sizes) {
			visit(sides)
			return
		}
		for side := range s.Sides {
			if free[side] -= sizes[len(sides)]; free[side] >= 0 {
				place(append(sides, side))
			}
			free[side] += sizes[len(sides)]
		}
	}
	place(nil)
}

// unevenness is how far the chances of two sides are from even, or for more sides the variance of their totals.
func unevenness(t *testing.T, s Shape, parties []Party, sides []int) (cost float64) {
	t.Helper()
	skills := make([][]rating.Skill, s.Sides)
	for i, p := range parties {
		skills[sides[i]] = append(skills[sides[i]], p.Skills...)
	}
	for _, side := range skills {
		if cost += math.Pow(Party{Skills: side}.total()/1000, 2); len(side) != s.SideSize {
			t.Fatalf("a side of %v has %d players", s, len(side))
		}
	}
	if s.Sides == 2 {
		return math.Abs(Chances(rating.Settings{}, skills...)[0] - 0.5)
	}
	return cost
}

func TestBalanceEqualsASearchOfAllSplits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for s, runs := range map[Shape]int{{2, 1}: 2, {2, 2}: 30, {2, 5}: 90, {2, 7}: 12, {2, 10}: 2, {3, 3}: 24, {4, 2}: 12, {3, 4}: 3} {
		for run := range runs {
			parties, least := randomParties(random, s, 1+run%3), math.Inf(1)
			eachSplit(s, sizesOf(parties), func(sides []int) { least = min(least, unevenness(t, s, parties, sides)) })
			if got := unevenness(t, s, parties, s.Balance(parties)); got > least+1e-9 {
				t.Errorf("%v: %v, where the best is %v", s, got, least)
			}
		}
	}
	largest := Shape{MaxSides, MaxSideSize}
	parties := randomParties(random, largest, 4)
	if unevenness(t, largest, parties, largest.Balance(parties)) >= unevenness(t, largest, parties, largest.Deal(parties)) {
		t.Error("the largest game is no more even than when it is dealt")
	}
}

func TestChooseTakesTheEarliestPartiesThatFit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		s := Shape{2 + random.IntN(2), 2 + random.IntN(2)}
		waiting := make([]Party, 2+random.IntN(6))
		for i := range waiting {
			waiting[i].Skills = make([]rating.Skill, 1+random.IntN(s.SideSize))
		}
		var want []int
		for set := 1<<len(waiting) - 1; set > 0 && want == nil; set-- {
			var chosen, sizes []int
			players := 0
			for i, p := range waiting {
				if set>>(len(waiting)-1-i)&1 == 1 {
					chosen, sizes, players = append(chosen, i), append(sizes, len(p.Skills)), players+len(p.Skills)
				}
			}
			if players == s.Players() {
				eachSplit(s, sizes, func([]int) { want = chosen })
			}
		}
		if got := s.Choose(waiting); !slices.Equal(got, want) {
			t.Errorf("%v of %v: %v, want %v", s, sizesOf(waiting), got, want)
		}
	}
}

func TestTheRangeOfRatingsWidens(t *testing.T) {
	at := func(value float64, waited time.Duration) Party { return Party{[]rating.Skill{{Rating: value}}, waited} }
	for want, waiting := range map[string][]Party{
		"[]":    {at(1500, 0), at(1700, 0)},
		"[0 1]": {at(1500, 4*WindowStep), at(1700, 0)},
		"[0 2]": {at(1500, 0), at(1550, 0), at(1490, 0)},
		"[1 2]": {at(900, 0), at(1550, 0), at(1490, 0)},
	} {
		if got := fmt.Sprint(Shape{2, 1}.ChooseClosest(rating.Settings{}, waiting)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestADraftFollowsItsOrderAndAlwaysEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for run := range 100 {
		s, largest := Shape{2, 5}, 1
		if run > 0 {
			s, largest = Shape{2 + random.IntN(3), 2 + random.IntN(5)}, 3
		}
		sizes := sizesOf(randomParties(random, s, largest))
		d, order := Draft{Shape: s, Sizes: sizes, Taken: make([]int, len(sizes))}, ""
		take := func(side int) {
			all := random.Perm(len(sizes))
			d.Taken[all[slices.IndexFunc(all, func(party int) bool { return d.May(side, party) })]] = side
		}
		for side := range s.Sides {
			take(side + 1)
		}
		for side := d.Turn(); side != 0; side = d.Turn() {
			take(side)
			order += sideLetters[side-1 : side]
		}
		if d.room() != (room{}) || run == 0 && order != "ABBAABBA" {
			t.Errorf("%v picked %s and has room %v", s, order, d.room())
		}
	}
}

func TestAResultNeedsAMajorityWithEverySideInIt(t *testing.T) {
	votes := map[rune]*Outcome{
		'1': {Places: []int{1, 2}}, '2': {Places: []int{2, 1}}, 'c': {Cancel: true},
		's': {Places: []int{1, 2}, Scores: []score.Score{3, 1}}, 'z': {Places: []int{1, 2}, Scores: []score.Score{9, 0}},
	}
	for _, c := range []struct {
		cast        string
		needsScores bool
		want        Verdict
		outcome     rune
	}{
		{"11111.....", false, Open, 0}, {"111111....", false, Agreed, '1'}, {"11...111..", false, Open, 0}, {"1111122222", false, Split, 0},
		{"111122222.", false, Open, 0}, {"cccccc....", false, Agreed, 'c'}, {"c.", false, Open, 0}, {"12", false, Split, 0},
		{"ss", true, Agreed, 's'}, {"z1", false, Agreed, '1'}, {"sz", true, Split, 0},
	} {
		var ballots []Ballot
		for i, vote := range c.cast {
			ballots = append(ballots, Ballot{1 + 2*i/len(c.cast), votes[vote]})
		}
		if got, verdict := Tally(ballots, 2, c.needsScores); verdict != c.want || verdict == Agreed && !got.Equal(*votes[c.outcome]) {
			t.Errorf("%s: %v, %v", c.cast, verdict, got)
		}
	}
}

func TestATableGoesToTheLongestWaitingAndSomeoneCloseAndNew(t *testing.T) {
	r := Room{Skills: []rating.Skill{{Rating: 1500}, {Rating: 1510}, {Rating: 1900}, {Rating: 1490}, {Rating: 1880}}}
	r.Opposed = map[[2]int]int{{0, 1}: 1, {1, 0}: 1}
	if got := fmt.Sprint(r.Propose(3, 1)); got != "[[[0] [3]] [[1] [2]]]" {
		t.Errorf("singles: %s", got)
	}
	r.Opposed = nil
	if got := fmt.Sprint(r.Propose(3, 2)); got != "[[[0 2] [1 4]]]" {
		t.Errorf("doubles: %s", got)
	}
}

func BenchmarkBalance(b *testing.B) {
	for _, s := range []Shape{{2, 10}, {4, 5}, {5, 4}, {MaxSides, MaxSideSize}} {
		b.Run(fmt.Sprint(s), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				s.Balance(randomParties(random, s, 1))
			}
		})
	}
}
