package pets

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// showMinigames starts with the bew that the address names, or else the one that most needs a game.
func showMinigames(d petsView) (templ.Component, error) {
	bews := slices.Clone(d.own.Bews)
	order := func(b collection.Bew) int {
		switch {
		case b.ID.String() == d.form.Get("bew"):
			return -1
		case !b.PlaysAt.IsZero():
			return bew.MaxHappiness + 1
		default:
			return b.Happiness
		}
	}
	slices.SortStableFunc(bews, func(a, b collection.Bew) int { return order(a) - order(b) })
	boards := map[minigame.Game][]collection.MinigameRow{}
	for _, game := range minigame.Games() {
		rows, err := d.App.Collections.MinigameBoard(d.Context(), d.Actor, game)
		if err != nil {
			return nil, err
		}
		boards[game] = rows
	}
	return minigamesPage(d, bews, boards, d.finishedRun()), nil
}

// A finishedRun is what the address says of the run that has just ended.
type finishedRun struct {
	game              minigame.Game
	bew               collection.Bew
	score, best, gain int
}

func finishedPath(s collection.Score) string {
	return urls.With(minigamesPath, url.Values{
		"game": {string(s.Game)}, "bew": {s.Bew.ID.String()}, "score": {fmt.Sprint(s.Score, "-", s.Best, "-", s.Happiness)},
	})
}

// finishedRun is nil unless the address is a finishedPath with one of the player's bews.
func (d petsView) finishedRun() *finishedRun {
	run := finishedRun{game: minigame.Game(d.form.Get("game"))}
	_, err := fmt.Sscanf(d.form.Get("score"), "%d-%d-%d", &run.score, &run.best, &run.gain)
	b, owned := d.formBew()
	if run.bew = b; err != nil || !owned || !slices.Contains(minigame.Games(), run.game) {
		return nil
	}
	return &run
}

// reaction is how the bew takes the score.
func (r finishedRun) reaction() i18n.Message {
	switch {
	case r.score*4 >= r.best*3:
		return i18n.M("web.game.minigame.great")
	case r.score*4 >= r.best:
		return i18n.M("web.game.minigame.good")
	default:
		return i18n.M("web.game.minigame.poor")
	}
}

func startRun(d petsView) error {
	which, err := bew.Parse(d.form.Get("bew"))
	if err != nil {
		return err
	}
	run, err := d.App.Collections.StartRun(d.Context(), d.Actor, which, minigame.Game(d.form.Get("game")))
	if err != nil {
		return err
	}
	return d.Redirect(fmt.Sprint(minigamesPath, "/", run.ID))
}

// showRun gives the list of games in place of a run that is over, which is where Back leads after one.
func showRun(d petsView) (templ.Component, error) {
	which, err := request.PathID[id.Run](d.Visit, "run")
	if err != nil {
		return nil, err
	}
	run, err := d.App.Collections.Run(d.Context(), d.Actor, which)
	if apperr.Code(err) != "" {
		return showMinigames(d)
	}
	return runPage(d, run), err
}

func finishRun(d petsView) error {
	run, err := request.PathID[id.Run](d.Visit, "run")
	if err != nil {
		return err
	}
	var moves []minigame.Move
	if json.Unmarshal([]byte(d.form.Get("moves")), &moves) != nil {
		return request.ErrUnreadable
	}
	score, err := d.App.Collections.FinishRun(d.Once(), d.Actor, run, moves)
	if err != nil {
		return err
	}
	return d.Redirect(finishedPath(score))
}

// expectedGain says what a game could give a bew.
func expectedGain(b collection.Bew) i18n.Message {
	if gain := b.MinigameGain(); gain > 0 {
		return i18n.M("web.game.minigame.up_to").Int("Gain", gain)
	}
	return i18n.M("web.game.minigame.practice")
}

// keyLabels is what a game's keys are labelled with.
func keyLabels(g minigame.Game) []string {
	return map[minigame.Game][]string{
		minigame.Snack: {"1", "2", "3"}, minigame.Boop: {"1", "2", "3", "4", "5", "6"}, minigame.Dance: {"←", "↑", "↓", "→"},
	}[g]
}
