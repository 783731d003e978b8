package main

import (
	"context"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// withoutServer measures what needs no server, on one goroutine.
func (b *bench) withoutServer(ctx context.Context) error {
	dice, painter := bew.NewDice(1), images.New()
	matchups := make([][2]battle.Team, 1000)
	for i := range matchups {
		for side := range matchups[i] {
			matchups[i][side] = battle.RollTeam(dice, battle.MaxBews, 0, bew.MaxRank)
		}
	}
	var seed uint64
	var fought battle.Battle
	fight := func() (err error) {
		seed++
		fought, err = battle.Fight(battle.Version, matchups[seed%uint64(len(matchups))], seed)
		return err
	}
	battles, err := b.measure(ctx, workload{request: fight}, 1)
	if err != nil {
		return err
	}
	largest := 0
	films, err := b.measure(ctx, workload{request: func() error {
		if err := fight(); err != nil {
			return err
		}
		film, err := painter.Battle(ctx, fought, i18n.English)
		largest = max(largest, len(film))
		return err
	}}, 1)
	b.row("\na battle of four against four\t%.0f a second", battles.rate())
	b.row("its GIF\t%.0f ms (p99 %.0f), of %.2f MB at most", films.percentile(50), films.percentile(99), float64(largest)/1e6)
	return err
}
