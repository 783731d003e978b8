package chunks

import (
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func (s *scene) tagGames() {
	for i, game := range []string{"Go", "Chess", "Go"} {
		Must(s.Results.Report(s.t.Context(), s.Operator, ladder, Tagged(names[i]+" > Edu", "game: "+game)))(s.t)
	}
}

func (s *scene) derive(ctx context.Context, slug string, tags map[string]string) error {
	ref, from := board.Ref{Community: "club", Board: slug}, board.Derivation{Boards: []string{"ladder"}, Tags: tags}
	return Err(s.Boards.Derive(ctx, s.Operator, ref, standing.Elo, board.Details{Name: slug, SplitBy: "game"}, from))
}
