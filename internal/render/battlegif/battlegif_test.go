package battlegif

import (
	"bytes"
	"flag"
	"image"
	imagedraw "image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

var keep = flag.String("keep", "", "a folder to write the GIFs to")

func TestBattlesFitTheLimitsAndEndOnTheirVerdict(t *testing.T) {
	dice := bew.NewDice(5)
	full := func() battle.Team {
		team := battle.RollTeam(dice, battle.MaxBews, 3, 9)
		for i := range team.Bews {
			team.Bews[i].Outfit = bew.Outfit{}.With(bew.Pick(dice, bew.Cosmetics())).With(bew.Pick(dice, bew.Cosmetics()))
		}
		return team
	}
	endless := func() battle.Team {
		team := full()
		team.Name = strings.Repeat("W", 40)
		for i := range team.Bews {
			team.Bews[i].Name, team.Bews[i].Extra.Resistance = "Ёжик 🐸 WWWWWWWWWWWW", battle.MaxExtra
		}
		return team
	}
	typesetter := draw.NewTypesetter()
	for name, teams := range map[string][2]battle.Team{
		"short":   {battle.TeamOf(bew.Roll(dice)), battle.TeamOf(bew.Roll(dice))},
		"full":    {full(), full()},
		"endless": {endless(), endless()},
	} {
		fought, err := battle.Fight(battle.Version, teams, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, language := range i18n.Languages() {
			file, err := GIF(typesetter, fought, language)
			if err != nil {
				t.Fatal(err)
			}
			read, err := gif.DecodeAll(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			shown, hundredths := image.NewRGBA(image.Rect(0, 0, Width, Height)), 0
			for i, patch := range read.Image {
				imagedraw.Draw(shown, patch.Rect, patch, patch.Rect.Min, imagedraw.Over)
				hundredths += read.Delay[i]
			}
			if len(file) > MaxBytes || hundredths > MaxSeconds*100 || len(read.Image) < 20 {
				t.Errorf("%s: %d frames take %d bytes and %d hundredths of a second", name, len(read.Image), len(file), hundredths)
			}
			if r, g, b, _ := shown.At(2, 80).RGBA(); draw.Color(r>>8<<16|g>>8<<8|b>>8) != wine {
				t.Errorf("%s does not end on the verdict's banner", name)
			}
			if *keep != "" {
				if err := os.WriteFile(filepath.Join(*keep, name+"-"+string(language)+".gif"), file, 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
