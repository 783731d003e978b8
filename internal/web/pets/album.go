package pets

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

func showAlbum(d petsView) (templ.Component, error) {
	album, err := d.App.Collections.Album(d.Context(), d.Actor)
	return albumPage(d, album), err
}

func takeAlbumPrizes(d petsView) error {
	paid, err := d.App.Collections.TakeAlbumPrizes(d.Once(), d.Actor)
	return d.done(err, urls.Album, i18n.M("album.paid").Int("Amount", int(paid)))
}
