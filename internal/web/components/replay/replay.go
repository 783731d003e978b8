// Package replay plays a battle in a page. The log is both the form for those
// who cannot see the animation and, in its attributes, the animation's script.
package replay

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/web/components/ui"
)

// Script is what a page that may show a battle lists in its ui.Page.Scripts.
const Script = "replay.js"

// A step is an event with all that replay.js needs to show it.
type step struct {
	battle.Event
	line, callout, source string
	full                  int
}

func steps(ctx context.Context, b battle.Battle) []step {
	log := b.Log()
	all := make([]step, 0, len(log))
	for event, scene := range b.Scenes() {
		s := step{Event: event, line: ui.Say(ctx, log[len(all)]), full: scene.Of(event).Full}
		if callout, ok := event.Caption(); ok {
			s.callout = ui.Say(ctx, callout)
		}
		if event.Source != battle.NoSource {
			s.source = ui.Say(ctx, event.Source.Name())
		}
		all = append(all, s)
	}
	return all
}

// ending is the last scene, whose sides include every copy that was made.
func ending(b battle.Battle) *battle.Scene {
	last := new(b.Opening())
	for _, scene := range b.Scenes() {
		last = scene
	}
	return last
}

// sources lists once each source of the events of a kind.
func sources(b battle.Battle, kind battle.Kind) (found []battle.Source) {
	for _, event := range b.Events {
		if event.Kind == kind && !slices.Contains(found, event.Source) {
			found = append(found, event.Source)
		}
	}
	return found
}
