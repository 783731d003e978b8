package bew

import "slices"

// SummonOdds are what a player is shown before paying, and what the dice follow.
type SummonOdds struct {
	Failure Odds `json:"failure" doc:"The chance that the summon fails."`
	Psytal  Odds `json:"psytal" doc:"The chance that the bew is a Psytal."`
	Either  Odds `json:"sex_h" doc:"The chance that it can breed as either sex."`
	Sterile Odds `json:"sex_x" doc:"The chance that it is sterile."`
	// Skills are the odds of a first, of a second given a first, and of a third given a second.
	Skills [len(Skills{})]Odds `json:"skills" doc:"The chance that each of its slots has a skill."`
}

// OddsOfSummon gives the odds of every summon but the first, which cannot fail.
func OddsOfSummon() SummonOdds {
	return SummonOdds{
		Failure: Odds{1, summonFailsOneIn},
		Psytal:  Odds{1, psytalOneIn},
		Either:  Percent(eitherPercent),
		Sterile: Percent(sterilePercent),
		Skills:  [...]Odds{Percent(skillPercents[0]), Percent(skillPercents[1]), Percent(skillPercents[2])},
	}
}

// Summon rolls a paid summon, which may fail. It also fails if the id turns
// out to be alive, which only the caller can know.
func Summon(d *Dice) (id ID, ok bool) {
	if d.Chance(OddsOfSummon().Failure) {
		return ID{}, false
	}
	return Roll(d), true
}

// Roll draws a bew by the odds of a summon that succeeds.
func Roll(d *Dice) ID {
	odds, top := OddsOfSummon(), MaxBonus()
	id := ID{
		Personality: Pick(d, Personalities()),
		Race:        Pick(d, Races()[1:]),
		Sex:         rollSex(d),
		Color:       Pick(d, Colors()),
		Shade:       d.Roll(Shades),
		Types:       [2]Type{Type(d.Roll(len(chart))), Type(d.Roll(len(chart)))},
		Bonus:       Stats{d.Roll(top.Attack + 1), d.Roll(top.Speed + 1), d.Roll(top.Accuracy + 1), d.Roll(top.Resistance + 1)},
	}
	if d.Chance(odds.Psytal) {
		id.Race = Psytal
	}
	own := setOf(id.Types[:]...)
	open := slices.DeleteFunc(AllSkills(), func(s Skill) bool { return skills[s].types&own == 0 })
	for i := 0; i < len(id.Skills) && d.Chance(odds.Skills[i]); i++ {
		drawn := d.Roll(len(open))
		id.Skills[i] = open[drawn]
		open = slices.Delete(open, drawn, drawn+1)
	}
	id.Skills = id.Skills.ordered()
	return id
}

// RollRank draws a bew whose rank is from least to most. The ends of the scale
// are too rare to wait for, so a roll outside the range has its bonuses nudged
// into it.
func RollRank(d *Dice, least, most int) ID {
	least = min(max(least, 0), MaxRank)
	most = max(most, least)
	top := MaxBonus()
	for {
		id := Roll(d)
		if gifts := len(id.Skills.List()); gifts > most || gifts+MaxRank-len(id.Skills) < least {
			continue
		}
		bonuses := [...]*int{&id.Bonus.Attack, &id.Bonus.Speed, &id.Bonus.Accuracy, &id.Bonus.Resistance}
		tops := [...]int{top.Attack, top.Speed, top.Accuracy, top.Resistance}
		for id.Rank() < least {
			i := d.Roll(len(bonuses))
			*bonuses[i] = min(*bonuses[i]+1, tops[i])
		}
		for id.Rank() > most {
			i := d.Roll(len(bonuses))
			*bonuses[i] = max(*bonuses[i]-1, 0)
		}
		return id
	}
}

func rollSex(d *Dice) Sex {
	switch roll := d.Roll(100); {
	case roll < eitherPercent:
		return Either
	case roll < eitherPercent+sterilePercent:
		return Sterile
	case d.Coin():
		return Male
	default:
		return Female
	}
}
