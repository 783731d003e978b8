package main

import (
	"testing"

	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// matchups are full teams of four, of any rank, with a map, three responses and items.
func matchups(count int) [][2]battle.Team {
	dice := bew.NewDice(1)
	all := make([][2]battle.Team, count)
	for i := range all {
		for side := range all[i] {
			all[i][side] = battle.RollTeam(dice, battle.MaxBews, 0, bew.MaxRank)
		}
	}
	return all
}

func BenchmarkBattle(b *testing.B) {
	teams := matchups(1000)
	events := 0
	b.ReportAllocs()
	for seed := 0; b.Loop(); seed++ {
		fought, err := battle.Fight(battle.Version, teams[seed%len(teams)], uint64(seed))
		if err != nil {
			b.Fatal(err)
		}
		events += len(fought.Events)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "battles/s")
	b.ReportMetric(float64(events)/float64(b.N), "events/battle")
}

func BenchmarkBattleGIF(b *testing.B) {
	teams, painter := matchups(20), poster.New()
	total, largest := 0, 0
	for seed := 0; b.Loop(); seed++ {
		fought, err := battle.Fight(battle.Version, teams[seed%len(teams)], uint64(seed))
		if err != nil {
			b.Fatal(err)
		}
		gif, err := painter.Battle(fought, i18n.English)
		if err != nil {
			b.Fatal(err)
		}
		total, largest = total+len(gif), max(largest, len(gif))
	}
	b.ReportMetric(float64(total)/float64(b.N)/1000, "kB/gif")
	b.ReportMetric(float64(largest)/1000, "kB/largest")
}
