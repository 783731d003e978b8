package battle_test

import (
	"testing"

	. "github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

func TestTheLoop(t *testing.T) {
	mixed := func(f *Fighter) { f.ID.Types = [2]bew.Type{bew.Sword, bew.King} }
	monopoly := func(f *Fighter) { f.AttackPercent = 10 }
	winner := usual(func(b Battle) int { return b.Outcome.Winner })
	for name, s := range map[string]scenario{
		"a plain hit deals the attack":      {team(pet()), team(pet()), amount(them(Hit)), 10},
		"two strong types add 40%":          {team(pet()), team(pet(of(bew.Sword))), amount(them(StrongHit)), 14},
		"two weak types take 40%":           {team(pet()), team(pet(of(bew.King))), amount(them(WeakHit)), 6},
		"strong and weak cancel":            {team(pet()), team(pet(mixed)), amount(them(Hit)), 10},
		"a hit deals at least 1":            {team(wall()), team(pet(of(bew.King))), amount(them(WeakHit)), 1},
		"a critical hit ignores types":      {team(pet()), team(wall(of(bew.King))), amount(them(Critical)), 20},
		"one hit in twenty is critical":     {team(pet()), team(wall()), percent(them(Critical), landsOnThem), 5},
		"accuracy is the share that lands":  {team(pet(accuracy(60))), team(wall()), percent(landsOnThem, aimedAtThem), 60},
		"the faster strikes first":          {team(pet()), team(pet(speed(11))), after(start, anyStrike, sideOf), 0},
		"under double speed strikes once":   {team(wall(speed(19))), team(wall()), percent(aimedAtThem, anyTurn), 100},
		"double speed strikes twice":        {team(wall(speed(20))), team(wall()), percent(aimedAtThem, anyTurn), 200},
		"no speed strikes over three times": {team(wall(speed(90))), team(wall()), percent(aimedAtThem, anyTurn), 300},
		"the knocked out do not answer":     {team(pet(attack(100), speed(11))), team(pet()), count(anyStrike), 1},
		"a modifier raises attack":          {team(pet(attack(20), monopoly)), team(pet()), amount(them(Hit)), 22},
		"the last bew cannot retreat":       {team(pet(being(bew.Cheerful))), team(pet()), count(us(Retreat)), 0},
		"retreating clears a marker": {team(wall(with(bew.Venom))), team(pet(being(bew.Insane), health(1000)),
			wall()), usual(func(b Battle) int { return min(tally(b, them(Mark)), 3) }), 3},
		"healing cannot outlast the limit": {playing("hospital",
			wall(with(bew.Dissolve))), team(wall(with(bew.Dissolve))), count(anyTurn), MaxTurns},
		"at the limit, the share of health": {team(wall(health(500), attack(4))), team(wall()), winner, 0},
		"both falling together is a draw": {playing("pesticide",
			wall(of(bew.Roses), accuracy(1))), playing("pesticide", wall(of(bew.Roses), accuracy(1))), winner, Draw},
		"returned damage is not returned": {team(wall(with(bew.Rigidity))), team(wall(with(bew.Rigidity))), percent(them(Hurt),
			us(Hit, Critical)), 100},
		"two mirrors reflect a penalty once": {playing("mirror",
			pet(with(bew.Fade))), playing("mirror", pet()), count(them(Accuracy)), 2},
	} {
		t.Run(name, s.check)
	}
}

func TestPersonalities(t *testing.T) {
	pair := func(p bew.Personality, traits ...trait) Team { return team(pet(append(traits, being(p))...), wall()) }
	retreat := after(start, us(Retreat), healthOf)
	checkAll(t, bew.Personalities(), map[bew.Personality][]scenario{
		bew.Cheerful: {{pair(bew.Cheerful), team(wall(attack(5))), retreat, 75}},
		bew.Curious:  {{pair(bew.Curious), team(wall(attack(5))), retreat, 25}},
		bew.Cheeky:   {{pair(bew.Cheeky), team(wall(health(30)), wall()), turnOf(us(Retreat)), 3}},
		bew.Brave:    {{pair(bew.Brave), team(wall(attack(10), being(bew.Violent))), count(us(Retreat)), 0}},
		// One turn of waiting, then four on average.
		bew.Insane: {{team(wall(being(bew.Insane)), wall(being(bew.Insane))), team(wall()), percent(us(Retreat), anyTurn), 20}},
		bew.Fearful: {
			{pair(bew.Fearful), team(wall(attack(5))), turnOf(us(Retreat)), TurnsToRetreat},
			{pair(bew.Fearful), team(wall(health(100))), count(us(Retreat)), 0},
		},
		bew.Spiteful: {{pair(bew.Spiteful), pair(bew.Cheerful, attack(1)), turnOf(us(Retreat)), 3}},
		bew.Violent:  {{team(wall(attack(10), being(bew.Violent))), pair(bew.Spiteful), after(start, them(Retreat), healthOf), 50}},
	}, bew.Personality.String)
}

func TestSkills(t *testing.T) {
	alone := func(s bew.Skill, traits ...trait) Team { return team(pet(append(traits, with(s))...)) }
	// marks counts one hit only, since a foe takes no second marker.
	marks := func(s bew.Skill) scenario {
		return scenario{alone(s, health(1), speed(11)), team(pet()), outOf(12, them(Mark), landsOnThem), 4}
	}
	checkAll(t, bew.AllSkills(), map[bew.Skill][]scenario{
		bew.Sovereign: {
			{alone(bew.Sovereign), team(pet(of(bew.King))), amount(them(Hit)), 10},
			{alone(bew.Sovereign), team(wall()), percent(them(Critical), landsOnThem), 10},
		},
		bew.UnderPressure: {
			{alone(bew.UnderPressure), team(wall(attack(5))), after(us(Attack), them(Hit), amountOf), 15},
			{alone(bew.UnderPressure), team(wall(attack(5))), after(start, us(Speed), healthOf), 25},
		},
		bew.Scrap: {
			{alone(bew.Scrap), team(wall(attack(10))), after(start, us(Heal), healthOf), 20 + 25},
			{alone(bew.Scrap), team(wall(attack(10))), count(us(Heal)), 1},
		},
		bew.Control:  {{alone(bew.Control), team(pet(being(bew.Cheerful), attack(1)), wall()), count(them(Retreat)), 0}},
		bew.Payback:  {{team(wall(with(bew.Payback))), team(wall(attack(3))), percent(them(Hurt), us(Hit, Critical)), 25}},
		bew.Rigidity: {{alone(bew.Rigidity), team(wall(attack(32))), amount(them(Hurt)), 2}},
		bew.Reproduce: {
			{alone(bew.Reproduce), team(wall(attack(20))), after(us(Copy), us(Enter), amountOf), 50},
			{alone(bew.Reproduce), team(wall(attack(5), speed(6))), after(us(Copy), them(Hit), amountOf), 5},
			{alone(bew.Reproduce), team(wall(attack(20))), count(us(Faint)), 2},
		},
		bew.Transmit: {{
			team(pet(with(bew.Transmit), with(bew.Manufacture), being(bew.Fearful)), pet()),
			team(wall(attack(9))), after(us(Retreat), them(Hit), amountOf), 12,
		}},
		bew.Manufacture: {{alone(bew.Manufacture), team(wall()), after(turn(4), them(Hit), amountOf), 13}},
		bew.Light:       {{alone(bew.Light), team(wall(speed(12))), after(turn(4), anyStrike, sideOf), 1}},
		bew.Flow:        {{alone(bew.Flow, accuracy(50)), team(wall()), amount(us(Accuracy)), 3}},
		bew.Fade:        {{team(wall(with(bew.Fade))), team(wall()), percent(us(Miss), us(Miss, Hit, Critical)), 10}},
		bew.Emotional: {
			{team(pet(health(1)), pet(health(1)), pet(with(bew.Emotional))), team(wall()), amount(us(Grow)), 32},
			{team(pet(health(1)), pet(with(bew.Emotional))), team(wall()), after(us(Grow), them(Hit), amountOf), 12},
		},
		bew.Dissolve: {{alone(bew.Dissolve), team(wall(attack(10))), amount(us(Heal)), 3}},
		bew.Poetry: {{
			team(wall(with(bew.Poetry), speed(11))), alone(bew.Manufacture), after(us(Note), us(Hit), amountOf), 10,
		}},
		bew.Passion: {marks(bew.Passion), {team(wall(with(bew.Passion))), team(wall(speed(15))), after(them(Mark),
			anyStrike, sideOf), 1}},
		bew.Deep:        {{alone(bew.Deep, holding("dagger")), team(pet(holding("bone"))), after(start, them(Hit), healthOf), 90}},
		bew.Hyperactive: {{team(wall(with(bew.Hyperactive))), team(wall()), percent(aimedAtThem, anyTurn), 125}},
		bew.Assassin:    {{alone(bew.Assassin), team(wall(health(1)), wall()), after(them(Faint), them(Hit), amountOf), 13}},
		bew.Venom:       {marks(bew.Venom), {team(wall(with(bew.Venom))), team(pet()), amount(them(Hurt)), 8}},
		bew.Occult:      {marks(bew.Occult), {team(wall(with(bew.Occult))), team(pet()), amount(them(Accuracy)), -3}},
		bew.Immunity:    {{alone(bew.Immunity), team(wall(with(bew.Venom))), count(us(Mark)), 0}},
		bew.Brilliant:   {{team(pet(), pet(with(bew.Brilliant))), team(wall(health(1))), bonus(), 25}},
	}, bew.Skill.String)
}

func TestCards(t *testing.T) {
	insane := wall(being(bew.Insane))
	nextHit := after(us(Play), them(Hit), amountOf)
	checkAll(t, Cards(), map[Card][]scenario{
		"training": {
			{playing("training", pet(of(bew.Beast))), team(wall(of(bew.Sword))), nextHit, 30},
			{playing("training", pet(of(bew.Beast))), team(wall(of(bew.Sword))), count(us(Play)), 1},
			{playing("training", pet(of(bew.Beast))), team(wall()), count(us(Play)), 0},
		},
		"taming": {{playing("taming", wall()), team(pet(of(bew.Beast))), after(us(Play), us(Hit), amountOf), 5}},
		"coronation": {{
			playing("coronation", pet(of(bew.King))), team(wall(attack(10))), after(us(Play), landsOnThem, amountOf), 14,
		}},
		"pesticide": {{playing("pesticide", wall()), team(pet(of(bew.Roses))), turnOf(them(Hurt)), 1}},
		"cradle": {
			{playing("cradle", pet()), team(pet(accuracy(200), ranked(3))), amount(us(Hit)), 5},
			{playing("cradle", pet()), team(pet(ranked(3))), after(turn(2), us(Hit), amountOf), 10},
			{playing("cradle", pet()), team(pet()), count(us(Play)), 0},
		},
		"bankruptcy": {
			{playing("bankruptcy", pet(of(bew.Fortune))), team(pet(painted(bew.Yellow))), amount(them(Hurt)), 45},
			{playing("bankruptcy", pet(of(bew.Fortune))), team(pet()), count(us(Play)), 0},
		},
		"exorcism": {{playing("exorcism", wall()), team(pet(of(bew.Mystery), attack(17))), amount(them(Hurt)), 17}},
		"machinery": {{
			playing("machinery", pet(of(bew.Gear), health(15)), pet(of(bew.Gear))),
			team(wall(of(bew.Star), attack(10), with(bew.Manufacture))), after(us(Faint), them(Hit), amountOf), 15,
		}},
		"mirror": {{playing("mirror", pet()), team(pet(with(bew.Fade))), amount(them(Accuracy)), -10}},
		"garbage_truck": {{
			playing("garbage_truck", pet(with(bew.Scrap))), team(wall(attack(10))),
			after(us(Play), us(Heal), healthOf), 20 + 25 + 50,
		}},
		"slingshot": {{playing("slingshot", pet(attack(12))), team(insane, wall()), amount(them(Hurt)), 4}},

		"nursery": {
			{playing("nursery", pet(ranked(3))), team(wall()), after(turn(3), them(Hit), amountOf), 5},
			{playing("nursery", pet()), team(wall()), count(us(Play)), 0},
		},
		"mine": {
			{playing("mine", pet(of(bew.Fortune))), team(wall(health(20))), bonus(), 10},
			{playing("mine", pet(of(bew.Fortune))), team(wall(health(200))), bonus(), 12},
		},
		"hospital": {
			{playing("hospital", pet(attack(20))), team(pet()), amount(them(Heal)), 12},
			{playing("hospital", wall()), team(wall(attack(9), health(1050))), percent(us(Heal), anyTurn), 50},
		},
		"track": {
			{playing("track", pet(speed(17))), team(wall()), after(turn(2), them(Hit), amountOf), 17},
			{playing("track", pet(speed(17))), team(wall()), after(turn(3), them(Hit), amountOf), 10},
		},
		"sky": {
			{
				playing("sky", wall(of(bew.Cloud), accuracy(60)), wall(of(bew.Star))),
				team(wall()), percent(them(Miss), aimedAtThem), 20,
			},
			{playing("sky", wall(of(bew.Cloud), accuracy(60)), wall()), team(wall()), percent(them(Miss), aimedAtThem), 40},
		},
		"casino": {
			{playing("casino", pet(ranked(7)), pet(ranked(7))), team(wall(attack(50))), after(us(Faint), us(Enter), amountOf), 107},
			{playing("casino", pet(ranked(7)), pet()), team(wall()), count(us(Play)), 0},
		},
		"factory": {{playing("factory", pet(of(bew.Gear))), team(wall()), nextHit, 10}},
		"gym": {
			{playing("gym", pet()), team(wall()), after(turn(3), them(Hit), amountOf), 14},
			{playing("gym", pet()), team(wall(painted(bew.Blue))), amount(them(Hit)), 10},
		},
		"mire": {
			{playing("mire", wall(speed(30))), team(wall()), percent(aimedAtThem, anyTurn), 100},
			{playing("mire", wall(speed(30))), team(wall(of(bew.Tsunami))), percent(aimedAtThem, anyTurn), 300},
		},
		// One turn of waiting, then two on average.
		"asylum": {{playing("asylum", wall()), team(insane, insane), percent(them(Retreat), anyTurn), 35}},

		"dagger": {{team(pet(holding("dagger"))), team(wall()), amount(them(Hit)), 14}},
		"bone":   {{team(pet()), team(pet(holding("bone"))), amount(them(Enter)), 106}},
		"cape":   {{team(wall(holding("cape"))), team(wall(speed(6))), percent(aimedAtThem, anyTurn), 200}},
		"book":   {{team(wall(holding("book"), accuracy(52))), team(wall()), percent(landsOnThem, aimedAtThem), 60}},
		"feather": {
			{team(pet(holding("feather"))), team(pet(speed(15))), after(turn(1), anyStrike, sideOf), 1},
			{team(pet(holding("feather"))), team(pet(speed(15))), after(turn(2), anyStrike, sideOf), 0},
		},
		"chalice": {{team(wall(holding("chalice"))), team(wall()), percent(them(Critical), landsOnThem), 20}},
		"staff": {{
			team(pet(holding("staff"), with(bew.Venom), health(1), speed(11))), team(pet()), outOf(12, them(Mark), landsOnThem), 8,
		}},
		"bell": {{team(pet(holding("bell"))), team(pet(with(bew.Fade))), amount(us(Accuracy)), -5}},
	}, func(c Card) string { return string(c) })
}
