// Balance prints how often each type, skill, personality and card wins, as the
// tables of docs/balance.md, and fails if any is outside the fair range.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// The fair range of win rates, in percent.
const leastFair, mostFair = 35, 65

func main() {
	battles := flag.Int("battles", 20_000, "how many to fight for each figure")
	flag.Parse()
	if err := report(os.Stdout, max(*battles, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "balance:", err)
		os.Exit(1)
	}
}

func report(out io.Writer, battles int) error {
	stable := breed(bew.NewDice(1))
	var unfair []string
	for _, table := range tables() {
		fmt.Fprintf(out, "| %s | %s | %s |\n|---|--:|--:|\n", table.heading, table.columns[0], table.columns[1])
		for _, subject := range table.subjects {
			name := i18n.English.Say(subject.name)
			fmt.Fprintf(out, "| %s |", name)
			for _, trial := range subject.trials {
				rate, err := trial.winRate(stable, battles)
				if err != nil {
					return err
				}
				fmt.Fprintf(out, " %.0f%% |", rate)
				if rate < leastFair || rate > mostFair {
					unfair = append(unfair, name)
				}
			}
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out)
	}
	if len(unfair) > 0 {
		return errors.New("outside the fair range: " + strings.Join(unfair, ", "))
	}
	return nil
}

type table struct {
	heading  string
	columns  [2]string
	subjects []subject
}

type subject struct {
	name   i18n.Message
	trials [2]trial
}

func tables() []table {
	genes := [2]string{"one of four", "alone"}
	types, skills, personalities := table{"type", genes, nil}, table{
		"skill", genes, nil,
	}, table{"personality", [2]string{"one of four", "all four"}, nil}
	for _, t := range bew.Types() {
		types.subjects = append(types.subjects, subject{t.Name(), geneTrials(func(id bew.ID) bool { return id.Is(t) }, 1)})
	}
	for _, s := range bew.AllSkills() {
		skills.subjects = append(skills.subjects, subject{s.Name(), geneTrials(func(id bew.ID) bool {
			return id.Skills.Has(s)
		}, 1)})
	}
	for _, p := range bew.Personalities() {
		personalities.subjects = append(personalities.subjects, subject{p.Name(), geneTrials(func(id bew.ID) bool {
			return id.Personality == p
		}, battle.MaxBews)})
	}
	all := []table{types, skills, personalities}
	for _, kind := range battle.CardKinds() {
		cards := table{string(kind), [2]string{"in a team", "when it acts"}, nil}
		if kind == battle.Item {
			cards.columns = [2]string{"one of four", "alone"}
		}
		for _, card := range kind.Cards() {
			cards.subjects = append(cards.subjects, subject{card.Name(), cardTrials(card)})
		}
		all = append(all, cards)
	}
	return all
}
