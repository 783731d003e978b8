package web

import (
	"encoding/json"

	"github.com/placar/placar/internal/web/request"
)

// showProgress answers progress.js, which asks while a form is on its way. Only the form's sender knows its token.
func showProgress(v *request.Visit) error {
	state := v.Progress.Get(v.Request.PathValue("token"))
	v.Writer.Header().Set("Content-Type", "application/json")
	v.Writer.Header().Set("Cache-Control", "no-store")
	return json.NewEncoder(v.Writer).Encode(state)
}
