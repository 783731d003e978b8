// Tables simulates Casual tables and prints the figures of docs/casual.md. It fails
// if care does not pay, or if one race or type is in most winning teams.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/casualgame"
)

func main() {
	tables := flag.Int("tables", 2000, "how many to play for each figure")
	flag.Parse()
	if err := report(os.Stdout, max(*tables, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "tables:", err)
		os.Exit(1)
	}
}

func report(out io.Writer, tables int) error {
	var faults []error
	winners := teamCounts{holding: map[casualgame.Trait]int{}}
	fmt.Fprintln(out, "| mode | fair share | random | novice | steady | careful | rounds |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, mode := range casualgame.Modes() {
		var all []tally
		for _, p := range []player{random, like(casualgame.Novice), like(casualgame.Steady), like(casualgame.Sharp)} {
			t, err := simulate(mode, p, tables, &winners)
			if err != nil {
				return err
			}
			all = append(all, t)
		}
		careless, careful := all[0], all[len(all)-1]
		share := percent(careful.firsts, tables*casualgame.DefaultSeats) // more than one side's, since sides can tie
		fmt.Fprintf(out, "| %s | %.1f%% |", mode, share)
		for _, t := range all {
			fmt.Fprintf(out, " %.1f%% |", percent(t.wins, tables))
		}
		fmt.Fprintf(out, " %.1f |\n", float64(careful.rounds)/float64(tables))
		if percent(careless.wins, tables) > share/2 || percent(careful.wins, tables) <= share {
			faults = append(faults, fmt.Errorf("care does not pay in %s", mode))
		}
	}
	fmt.Fprintf(out, "\nOf %d winning teams, %.0f%% hold a monopoly.\n", winners.teams, percent(winners.monopolists, winners.teams))
	for _, kind := range []casualgame.TraitKind{casualgame.ByRace, casualgame.ByType} {
		top := winners.commonest(kind)
		share := percent(winners.holding[top], winners.teams)
		fmt.Fprintf(out, "The commonest %s, %s, is in %.0f%%.\n", kind, i18n.English.Say(top.Name()), share)
		if share > 50 {
			faults = append(faults, fmt.Errorf("%s is in most winning teams", top))
		}
	}
	return errors.Join(faults...)
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
