package players

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/request"
)

// sendProfileCard is the picture that the bot shows of a player, with their best positions in public communities.
func sendProfileCard(painter *images.Painter) request.Handler {
	return func(v *request.Visit) error {
		p, err := v.App.Profiles.Get(v.Context(), actor.Actor{}, v.Request.PathValue("nickname"))
		if err != nil {
			return err
		}
		public, err := v.App.Communities.Of(v.Context(), actor.Actor{}, p.ID)
		if err != nil {
			return err
		}
		var careers []board.Career
		for _, a := range public[:min(len(public), images.MaxBestPositions)] {
			more, err := v.App.Boards.Positions(v.Context(), actor.Actor{}, a.Slug, p.ID)
			if err != nil {
				return err
			}
			careers = append(careers, more...)
		}
		card := images.OfProfile(v.Language, p.Nickname, p, careers)
		v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
		if v.Unchanged(card.Key(), true) {
			return nil
		}
		picture, err := painter.Profile(v.Context(), card)
		if err != nil {
			return err
		}
		return v.Send("image/png", picture)
	}
}
