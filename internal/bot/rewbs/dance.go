package rewbs

import (
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/web/urls"
)

// arrows are the keys of a dance.
func arrows() []string { return []string{"⬅️", "⬆️", "⬇️", "➡️"} }

// startDance starts the one minigame that waits for its player. The others are
// races against a clock, which messages are too slow for, so they are a link.
func startDance(c *command.Call, own collection.Collection) (command.Reply, error) {
	which, err := pick(c, own, "bew")
	if err != nil {
		return command.Reply{}, err
	}
	run, err := c.App.Collections.StartRun(c.Once(), c.Actor, which, minigame.Dance)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(danceMessage(c.Localizer, run, 0))
}

// danceMessage shows a round's steps until the first of them is made.
func danceMessage(v command.Localizer, run collection.Run, made int) client.Message {
	steps, done := run.Course.Round(made)
	prompt, shown := i18n.M("bot.dance.watch"), "## "
	for i, step := range steps {
		if done > 0 && i >= done {
			prompt, shown = i18n.M("bot.dance.go_on"), shown+"❔"
		} else {
			shown += arrows()[step.Key]
		}
	}
	var keys command.Row
	for key, arrow := range arrows() {
		keys = append(keys,
			v.Button(command.Secondary, i18n.M("bot.dance.key").With("Arrow", arrow), command.ID("step", run.ID, made, key)))
	}
	m := v.Embed(command.Crimson, v.Language.Say(minigame.Dance.Name()), v.Say(prompt.With("Name", run.Bew.Name)), shown)
	m.Rows = []command.Row{keys}
	return m
}

// takeStep hands the run in at a wrong step or the last. A button knows how many came before it, all of them right.
func takeStep(c *command.Call) (command.Reply, error) {
	run, err := c.App.Collections.Run(c.Context, c.Actor, command.Parse[id.Run](c.Arg(0)))
	if err != nil {
		return command.Reply{}, err
	}
	routine, made, key := run.Course.Routine(), command.Parse[int](c.Arg(1)), command.Parse[int](c.Arg(2))
	if made < 0 || made >= len(routine) {
		return command.Reply{}, command.ErrStale
	}
	if key == routine[made].Key && made+1 < len(routine) {
		return c.Show(danceMessage(c.Localizer, run, made+1))
	}
	moves := make([]minigame.Move, made+1)
	for i := range moves {
		moves[i] = minigame.Move{At: i * minigame.MinGap, Key: routine[i].Key}
	}
	moves[made].Key = key
	score, err := c.App.Collections.FinishRun(c.Once(), c.Actor, run.ID, moves)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{
		Content: c.Say(i18n.M("bot.dance.over").Int("Score", score.Score).Int("Best", score.Best)) +
			"\n" + line(c.Localizer, score.Bew),
		Rows: []command.Row{c.Link(i18n.M("bot.dance.others"), urls.Dashboard+"/minigames")},
	})
}
