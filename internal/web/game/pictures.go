package game

import (
	"crypto/sha256"
	"fmt"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/web/request"
)

type pictures struct{ gifs *images.GIFCache }

func (p pictures) sendBew(v *request.Visit) error {
	b, err := findBew(v)
	if err != nil {
		return err
	}
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	if v.Unchanged(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, b.Name, b.Outfit, v.Language))), true) {
		return nil
	}
	picture, err := p.gifs.Bew(v.Context(), b.ID, b.Name, b.Outfit, v.Language)
	if err != nil {
		return err
	}
	return v.Send("image/png", picture)
}

func (p pictures) sendBattle(v *request.Visit) error {
	d, err := findDuel(v)
	if err != nil {
		return err
	}
	return p.sendGIF(v, d.ID, d.Titled(v.Language))
}

// sendSampleBattle has the engine fight the teams of the landing page.
func (p pictures) sendSampleBattle(v *request.Visit) error {
	if err := v.App.Wallets.RequireOn(v.Context()); err != nil {
		return err
	}
	b, err := battle.Fight(battle.Version, sampleTeams(v.Language), sampleBattleSeed)
	if err != nil {
		return err
	}
	return p.sendGIF(v, 0, b)
}

func (p pictures) sendGIF(v *request.Visit, which id.Battle, b battle.Battle) error {
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	if v.Unchanged(images.GIFKey(which, b, v.Language), true) {
		return nil
	}
	film, err := p.gifs.Show(v.Context(), which, b, v.Language)
	if err != nil {
		return err
	}
	return v.Send("image/gif", film)
}
