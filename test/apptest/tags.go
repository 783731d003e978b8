package apptest

import (
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
)

// Tagged is Game with the result's tags, written as "game: Catan; map: Island".
func Tagged(game, tags string) result.Draft {
	draft := Game(game)
	draft.Tags, _, _ = tag.Fields{}.ParseLine(tags, 0)
	return draft
}
