// Package web is Placar's website: pages rendered on the server, which work without JavaScript.
package web

import (
	"log/slog"
	"net/http"

	"github.com/placar/placar/internal/app"
)

// Options are what the website needs to know about its host.
type Options struct {
	// BaseURL is the site's public address, for links that leave the page.
	BaseURL string
	Log     *slog.Logger
}

// New returns the whole website.
func New(a *app.App, options Options) http.Handler {
	return http.NotFoundHandler()
}
