package leveling_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/leveling"
)

func TestFloors(t *testing.T) {
	for level, want := range map[int]leveling.XP{
		0: 0, 1: 0, 2: 60, 3: 220, 4: 480, 5: 840, 10: 4140, 16: 11400, 17: 12900, 1016: 1511400,
	} {
		if got := leveling.Floor(level); got != want {
			t.Errorf("level %d starts at %d, want %d", level, got, want)
		}
	}
}

func TestCurveEqualsCountingUp(t *testing.T) {
	want := leveling.Bar{Level: 1, Step: 60}
	for total := range leveling.XP(200_001) {
		if got := leveling.Progress(total); got != want {
			t.Fatalf("at %d: got %+v, want %+v", total, got, want)
		}
		if want.Into++; want.Into == want.Step {
			want = leveling.Bar{Level: want.Level + 1, Step: min(want.Step+100, 1500)}
		}
	}
}

func TestEndsOfTheCurve(t *testing.T) {
	for _, total := range []leveling.XP{-1, math.MinInt64} {
		if got := leveling.Progress(total); got != (leveling.Bar{Level: 1, Step: 60}) {
			t.Errorf("at %d: got %+v", total, got)
		}
	}
	const far = 1_000_000_000
	if below, at := leveling.Level(leveling.Floor(far)-1), leveling.Level(leveling.Floor(far)); below != far-1 || at != far {
		t.Errorf("around a far boundary: %d and %d", below, at)
	}
}

func TestRanks(t *testing.T) {
	for level, want := range map[int]string{
		1: "ranked", 2: "ranked", 3: "contender", 4: "contender", 5: "competitor", 9: "competitor", 10: "veteran",
		12: "veteran", 13: "expert", 15: "expert", 16: "champion", 19: "champion", 20: "master", 900: "master",
	} {
		if got := leveling.RankOf(level).Code(); got != want {
			t.Errorf("level %d is %s, want %s", level, got, want)
		}
	}
}

func TestMilestones(t *testing.T) {
	for _, c := range []struct {
		after, through int
		want           []int
	}{
		{1, 36, []int{3, 5, 7, 10, 13, 16, 20, 25, 30, 35}},
		{2, 5, []int{3, 5}},
		{3, 4, nil},
		{25, 25, nil},
		{7, 2, nil},
	} {
		if got := leveling.Milestones(c.after, c.through); !slices.Equal(got, c.want) {
			t.Errorf("from %d to %d: got %v, want %v", c.after, c.through, got, c.want)
		}
	}
}

func TestMatch(t *testing.T) {
	survived := leveling.Line{Reason: leveling.ReasonSurvived, Amount: 20}
	for finish, want := range map[leveling.Finish][]leveling.Line{
		{Place: 1, Won: true}:                        {{leveling.ReasonWon, 200}, survived},
		{Place: 1, Won: true, Eliminated: true}:      {{leveling.ReasonWon, 200}, survived},
		{Place: 1, Draw: true}:                       {{leveling.ReasonDraw, 50}, survived},
		{Place: 2, Monopolies: 9}:                    {{leveling.ReasonSecond, 50}, {leveling.ReasonMonopolies, 30}, survived},
		{Place: 3, Monopolies: 1, Eliminated: true}:  {{leveling.ReasonThird, 30}, {leveling.ReasonMonopolies, 10}},
		{Place: 4, Monopolies: -1, Eliminated: true}: {{leveling.ReasonPlaced, 15}},
	} {
		if got := leveling.Match(finish); !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", finish, got, want)
		}
	}
}

func TestEveryDayHasMissionsForOneAgainstOne(t *testing.T) {
	won := leveling.Performance{Finish: leveling.Finish{Place: 1, Won: true}, Match: true, Sides: 2, TeamSize: 1}
	for day := 20_000; day < 20_100; day++ {
		missions := leveling.Missions(day)
		if missions[0].Advance(won)+missions[1].Advance(won) != 2 {
			t.Errorf("day %d: a win does not advance both %s and %s", day, missions[0].Code, missions[1].Code)
		}
		for slot, mission := range missions {
			found, _ := leveling.MissionByCode(mission.Code)
			if found.Goal != mission.Goal || found.Reward != mission.Reward || mission.Reward < 20 || mission.Reward > 60 {
				t.Errorf("%+v is found as %+v", mission, found)
			}
			if mission.Code == leveling.Missions(day + 1)[slot].Code {
				t.Errorf("%s comes two days running", mission.Code)
			}
		}
	}
	if _, ok := leveling.MissionByCode("nap"); ok {
		t.Error("found a mission that does not exist")
	}
}

func TestWhatAdvancesAMission(t *testing.T) {
	codes := strings.Fields("play_1 win_1 top_three_2 monopoly_1 team_1 survive_3 crowd_1 short_1")
	for performance, want := range map[leveling.Performance]string{
		{Finish: leveling.Finish{Place: 1}, Sides: 1, TeamSize: 1}: "play_1",
		{
			Finish: leveling.Finish{Place: 1, Won: true}, Match: true, Sides: 2, TeamSize: 1, Mode: "short",
		}: "play_1 win_1 top_three_2 survive_3 short_1",
		{
			Finish: leveling.Finish{Place: 1, Won: true}, Match: true, Sides: 2, TeamSize: 2, Mode: "teams",
		}: "play_1 win_1 top_three_2 team_1 survive_3",
		{
			Finish: leveling.Finish{Place: 1, Draw: true, Monopolies: 2}, Match: true, Sides: 3,
		}: "play_1 top_three_2 monopoly_1 survive_3",
		{Finish: leveling.Finish{Place: 4, Eliminated: true}, Match: true, Sides: 4, TeamSize: 1}: "play_1 crowd_1",
	} {
		got := slices.DeleteFunc(slices.Clone(codes), func(code string) bool {
			mission, _ := leveling.MissionByCode(code)
			return mission.Advance(performance) == 0
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%+v advances %v, want %s", performance, got, want)
		}
	}
}

func TestEverythingHasAName(t *testing.T) {
	var names []i18n.Message
	for rank := range leveling.Master + 1 {
		names = append(names, rank.Name())
	}
	for reason := range strings.FieldsSeq("won second draw third placed monopolies survived entry mission invite") {
		names = append(names, leveling.Reason(reason).Name())
	}
	for day := range 42 {
		for _, mission := range leveling.Missions(day) {
			names = append(names, mission.Name())
		}
	}
	for _, language := range i18n.Languages() {
		for _, name := range names {
			if said := language.Say(name); said == name.ID || strings.Contains(said, "<no value>") {
				t.Errorf("%s says %q", language, said)
			}
		}
	}
}
