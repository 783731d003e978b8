package cli

import (
	"context"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

type battleCommand struct {
	First  string  `arg:"" help:"The ids of up to four bews, in order, with commas between."`
	Second string  `arg:"" help:"The ids of the opposing bews."`
	Seed   *uint64 `placeholder:"N" help:"The random seed. The same seed gives the same battle."`
	GIF    string  `name:"gif" placeholder:"FILE" help:"Also draw the battle into this file."`
}

func (flags *battleCommand) Run(ctx context.Context, c *console) error {
	var teams [2]battle.Team
	for side, list := range []string{flags.First, flags.Second} {
		var ids []bew.ID
		for place, spelling := range strings.Split(list, ",") {
			id, err := bew.Parse(strings.TrimSpace(spelling))
			if refusal, ok := apperr.From(err); ok {
				return apperr.Invalid("battle_bew").Int("Team", side+1).Int("Place", place+1).Nest("Cause", refusal.Message)
			}
			ids = append(ids, id)
		}
		teams[side] = battle.TeamOf(ids...)
	}
	seed := rand.Uint64() //nolint:gosec // nothing is at stake
	if flags.Seed != nil {
		seed = *flags.Seed
	}
	fought, err := battle.Fight(battle.Version, teams, seed)
	if err != nil {
		return err
	}
	if flags.GIF != "" {
		gif, err := images.New().Battle(ctx, fought, c.language)
		if err != nil {
			return err
		}
		if err := os.WriteFile(flags.GIF, gif, 0o644); err != nil { //nolint:gosec // a picture to share
			return disk.Unwritten(flags.GIF, err)
		}
	}
	for _, line := range fought.Log() {
		c.say(line)
	}
	if flags.Seed == nil {
		c.note(i18n.M("cli.battle.seed").With("Seed", strconv.FormatUint(seed, 10)))
	}
	return nil
}
