package players

import (
	"cmp"

	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
)

// sendProfileCard is the picture that the bot shows of a player, with their best positions in public communities.
func sendProfileCard(painter *poster.Painter) visit.Handler {
	return func(v *visit.Visit) error {
		p, err := v.App.Progress.Profile(v.Context(), actor.Actor{}, v.Request.PathValue("nickname"))
		if err != nil {
			return err
		}
		public, err := v.App.Communities.Of(v.Context(), actor.Actor{}, p.ID)
		var careers []board.Career
		for _, a := range public[:min(len(public), poster.MaxFeats)] {
			more, unknown := v.App.Boards.Positions(v.Context(), actor.Actor{}, a.Slug, p.ID)
			careers, err = append(careers, more...), cmp.Or(err, unknown)
		}
		card := poster.OfProfile(v.Language, p.Nickname, p, careers)
		v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
		if err != nil || v.Unchanged(card.Key(), true) {
			return err
		}
		picture, err := painter.Profile(v.Context(), card)
		if err != nil {
			return err
		}
		return v.Send("image/png", picture)
	}
}
