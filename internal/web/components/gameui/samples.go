package gameui

import (
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/bew"
)

// SampleBew is a bew of a race for the site's own pictures. It belongs to nobody.
func SampleBew(race bew.Race) bew.ID {
	looks := [...]struct {
		color bew.Color
		face  bew.Personality
	}{
		{bew.Lilac, bew.Curious}, {bew.Yellow, bew.Cheerful}, {bew.White, bew.Cheeky}, {bew.Blue, bew.Violent},
		{bew.Red, bew.Insane}, {bew.Green, bew.Cheerful}, {bew.Cyan, bew.Brave}, {bew.Red, bew.Curious},
		{bew.Green, bew.Spiteful}, {bew.Yellow, bew.Fearful}, {bew.White, bew.Cheerful}, {bew.Cyan, bew.Cheeky},
	}
	look := looks[int(race)%len(looks)]
	sample := bew.RollRank(bew.NewDice(uint64(race)), 7, 9)
	sample.Race, sample.Color, sample.Shade, sample.Personality = race, look.color, 1, look.face
	return sample
}

// SampleDrawing is a SampleBew, drawn in a hat or in none.
func SampleDrawing(race bew.Race, hat bew.Cosmetic) *sketch.Drawing {
	return bewart.Figure(SampleBew(race), bew.Outfit{Hat: hat})
}
