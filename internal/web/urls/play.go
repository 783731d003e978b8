package urls

import (
	"fmt"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/rules/journeystage"
)

// The pages of Rewbs that other areas lead to.
const (
	Arena   = Dashboard + "/battles"
	Journey = Dashboard + "/journey"
	Cups    = Dashboard + "/cups"
	Album   = Dashboard + "/album"
	// Prepare is where a team is set against an opponent of the Arena.
	Prepare = Dashboard + "/arena/prepare"
)

// Attack is Prepare for a target.
func Attack(t duel.Target) string {
	if t.StrikeBack != 0 {
		return fmt.Sprint(Prepare, "?battle=", t.StrikeBack)
	}
	return fmt.Sprint(Prepare, "?offer=", t.Offer)
}

// Stage is the page of a stage of the journey.
func Stage(n journeystage.Number) string { return fmt.Sprint(Journey, "/", n) }

// Cup is the page of a cup.
func Cup(which id.Tournament) string {
	if which == cup.Weekly {
		return Cups + "/weekly"
	}
	return fmt.Sprint(Cups, "/", which)
}
