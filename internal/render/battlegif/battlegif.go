// Package battlegif turns a battle's events into a GIF.
//
// script.go cuts the events into shots, camera.go paints a shot from sprites,
// and frame_writer.go stores what changed since the one before.
package battlegif

import (
	"github.com/placar/placar/internal/platform/draw"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
)

// The size of a GIF in pixels, and its limits.
const (
	Width      = 480
	Height     = 270
	MaxBytes   = 2_000_000
	MaxSeconds = 40
)

// maxShots nearly always fit in MaxBytes. A GIF that does not is made again with fewer.
const maxShots = 250

// GIF plays a battle in a loop. A long one is sped up, and loses first its
// in-between frames and then some of its blows, but never its end.
func GIF(typesetter *draw.Typesetter, b battle.Battle, language i18n.Language) ([]byte, error) {
	c := newCamera(typesetter, b, language)
	shots := script(b)
	for budget := maxShots; ; budget = budget * 2 / 3 {
		var r frameWriter
		for _, s := range cut(shots, budget) {
			r.add(c.shoot(&s), s.hundredths)
		}
		if file, err := r.encode(c.palette.colors); err != nil || len(file) <= MaxBytes {
			return file, err
		}
	}
}
