package bewart

import (
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/rules/bew"
)

// Burst is the flash of a hit.
func Burst(fill draw.Color) *sketch.Drawing {
	return icon(func(p pen) { p.Inked(white, 2).Part(star(0, 0, 28, 17, 9), fill) })
}

// Confetti covers a scene, for a win.
func Confetti() *sketch.Drawing {
	return sketch.New(sceneWidth, sceneHeight, func(p pen) {
		dice := bew.NewDice(7)
		for i := range 60 {
			p.At(float64(dice.Roll(sceneWidth)), float64(dice.Roll(sceneHeight)), 1).
				Turned(float64(dice.Roll(180))).Fill(box(-3, -1.5, 6, 3, 0), festive(i))
		}
	})
}
