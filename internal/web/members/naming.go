package members

import (
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
)

// showNames answers names.js as someone types.
func showNames(v *request.Visit) error {
	found, err := memberui.Suggest(v, v.Community(), v.Query().Text("search"))
	if err != nil {
		return err
	}
	return v.Render(memberui.NameOptions(found))
}
