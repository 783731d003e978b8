package bew

import (
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// CheckPair refuses two bews that cannot breed, saying why.
func CheckPair(a, b ID) error {
	switch {
	case a == b:
		return apperr.Invalid("breed_same_bew")
	case a.Sex == Sterile || b.Sex == Sterile:
		return apperr.Invalid("breed_sterile")
	case a.Race.Genus() != b.Race.Genus():
		return apperr.Invalid("breed_genus").Nest("First", a.Race.Genus().Name()).Nest("Second", b.Race.Genus().Name())
	case a.Sex == b.Sex && a.Sex != Either:
		return apperr.Invalid("breed_same_sex")
	}
	return nil
}

// genes is how many coins make a child.
const genes = 14

// child takes from b each gene whose bit is set in coins, and the rest from a.
func child(a, b ID, coins int) ID {
	from := func() *ID {
		heads := coins&1 == 1
		if coins >>= 1; heads {
			return &b
		}
		return &a
	}
	return ID{
		Personality: from().Personality,
		Race:        from().Race,
		Sex:         from().Sex,
		Color:       from().Color,
		Shade:       from().Shade,
		Types:       [2]Type{from().Types[0], from().Types[1]},
		Skills:      SkillsOf(from().Skills[0], from().Skills[1], from().Skills[2]),
		Bonus:       Stats{from().Bonus.Attack, from().Bonus.Speed, from().Bonus.Accuracy, from().Bonus.Resistance},
	}
}

// Children lists every possible child once, in the order in which rolling again
// and again would first meet them. Breeding takes the first whose id is free.
func Children(d *Dice, a, b ID) []ID {
	tosses := make([]int, 1<<genes)
	for i := range tosses {
		j := d.Roll(i + 1)
		tosses[i], tosses[j] = tosses[j], i
	}
	var all []ID
	seen := map[ID]bool{}
	for _, coins := range tosses {
		if id := child(a, b, coins); !seen[id] {
			seen[id] = true
			all = append(all, id)
		}
	}
	return all
}

// A Litter previews what two bews could have.
type Litter struct {
	Possible    int   `json:"possible" doc:"How many different children there could be."`
	LowestRank  int   `json:"lowest_rank" doc:"The lowest rank of a child."`
	HighestRank int   `json:"highest_rank" doc:"The highest rank of a child."`
	Least       Stats `json:"least" doc:"The minimum of each stat, base included."`
	Most        Stats `json:"most" doc:"The maximum of each stat, base included."`
	Samples     []ID  `json:"samples" doc:"The ids of some possible children."`
}

// Ranks describes the ranks that a child can have, such as "rank 3 to 5".
func (l Litter) Ranks() i18n.Message {
	if l.LowestRank == l.HighestRank {
		return i18n.M("bew.litter_rank").Int("Rank", l.LowestRank)
	}
	return i18n.M("bew.litter_ranks").Int("Lowest", l.LowestRank).Int("Highest", l.HighestRank)
}

// Preview describes the possible children, with up to samples of them. It is
// the same every time, and says nothing of which will be born.
func Preview(a, b ID, samples int) Litter {
	all := Children(NewDice(0), a, b)
	x, y := a.Stats(), b.Stats()
	litter := Litter{
		Possible:   len(all),
		LowestRank: MaxRank,
		Least: Stats{
			min(x.Attack, y.Attack), min(x.Speed, y.Speed), min(x.Accuracy, y.Accuracy), min(x.Resistance, y.Resistance),
		},
		Most: Stats{
			max(x.Attack, y.Attack), max(x.Speed, y.Speed), max(x.Accuracy, y.Accuracy), max(x.Resistance, y.Resistance),
		},
		Samples: append([]ID(nil), all[:min(samples, len(all))]...),
	}
	for _, id := range all {
		litter.LowestRank, litter.HighestRank = min(litter.LowestRank, id.Rank()), max(litter.HighestRank, id.Rank())
	}
	return litter
}
