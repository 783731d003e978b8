package bewart

import (
	"bytes"
	"encoding/xml"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

var sheets = flag.String("sheets", "", "a folder to write contact sheets to")

var sample = bew.MustParse("CUR001F03G2ETFER3000002011502")

func each[T any](all []T, draw func(T) *sketch.Drawing) (drawings []*sketch.Drawing) {
	for _, one := range all {
		drawings = append(drawings, draw(one))
	}
	return drawings
}

func TestEverythingHasItsOwnPicture(t *testing.T) {
	dice := bew.NewDice(1)
	crowd := make([]*sketch.Drawing, 100)
	for i := range crowd {
		id, outfit := bew.Roll(dice), bew.Outfit{}
		id.Race = bew.Race(i % len(bew.Races()))
		for range max(i/20-2, 0) * 2 {
			outfit = outfit.With(bew.Pick(dice, bew.Cosmetics()))
		}
		crowd[i] = Portrait(id, outfit)
	}
	things := each(battle.Cards(), Card)
	things = append(things, each(bew.Foods(), Food)...)
	things = append(things, each(battle.Markers(), Marker)...)
	things = append(things, each(bew.Types(), Type)...)
	things = append(things, each(bew.Cosmetics(), Cosmetic)...)
	things = append(things, each(bew.Personalities(), func(p bew.Personality) *sketch.Drawing {
		id := sample
		id.Personality = p
		return Figure(id, bew.Outfit{})
	})...)
	things = append(things, Fainted(sample, bew.Outfit{}))

	checkSheet(t, "bews", crowd, 10, 150)
	checkSheet(t, "things", things, 12, 110)
	checkSheet(t, "scenes", each(append(battle.Map.Cards(), ""), Scene), 4, 320)
}

func checkSheet(t *testing.T, name string, drawings []*sketch.Drawing, columns, width int) {
	t.Helper()
	cell := drawings[0].Image(width).Rect.Size().Add(image.Pt(6, 6))
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X, (len(drawings)+columns-1)/columns*cell.Y))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color(0x0D0D0D)), image.Point{}, draw.Src)
	seen := map[string]int{}
	for i, drawing := range drawings {
		picture := drawing.Image(width)
		if twin, found := seen[string(picture.Pix)]; found || bytes.Count(picture.Pix, []byte{0}) == len(picture.Pix) {
			t.Errorf("%s: %d is blank, or the same as %d", name, i, twin)
		}
		seen[string(picture.Pix)] = i
		if err := xml.Unmarshal([]byte("<svg>"+drawing.Elements()+"</svg>"), new(struct{})); err != nil {
			t.Errorf("%s: %d: %v", name, i, err)
		}
		draw.Draw(sheet, picture.Rect.Add(image.Pt(i%columns*cell.X+3, i/columns*cell.Y+3)), picture, image.Point{}, draw.Over)
	}
	if *sheets == "" {
		return
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(*sheets, name+".png"), file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRacesDifferInSilhouette(t *testing.T) {
	pictures := each(bew.Races(), func(race bew.Race) *sketch.Drawing {
		id := sample
		id.Race = race
		return Figure(id, bew.Outfit{})
	})
	for i, first := range pictures {
		for j, second := range pictures[:i] {
			a, b := first.Image(60).Pix, second.Image(60).Pix
			both, either := 0, 0
			for alpha := 3; alpha < len(a); alpha += 4 {
				both, either = both+int(min(a[alpha], b[alpha])), either+int(max(a[alpha], b[alpha]))
			}
			if both*100 > either*80 {
				t.Errorf("races %d and %d share %d%% of their silhouettes", j, i, both*100/either)
			}
		}
	}
}

func TestTheBlackestBewShowsOnBlack(t *testing.T) {
	for _, race := range bew.Races() {
		id := sample
		id.Race, id.Color, id.Shade = race, bew.Black, bew.Shades-1
		pixels, bright := Figure(id, bew.Outfit{}).Image(bewSize).Pix, 0
		for green := 1; green < len(pixels); green += 4 {
			if pixels[green] > 0xA0 {
				bright++
			}
		}
		if bright < 700 {
			t.Errorf("race %s has %d bright pixels", race, bright)
		}
	}
}
