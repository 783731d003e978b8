package pets

import (
	"context"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
)

func bewsPage(d petsView) (templ.Component, error) {
	e, err := newEditor(d, bewsPath, d.own.Roster(), d.own.Team)
	return collectionPage(d, e), err
}

// saveTeam also keeps the team under a name, if it is given one.
func saveTeam(d petsView) error {
	team, err := d.team()
	if err != nil {
		return err
	}
	if d.form.Text("name") == "" {
		_, err = d.App.Collections.SetTeam(d.Context(), d.Actor, *team)
	} else {
		_, err = d.App.Collections.SaveTeam(d.Context(), d.Actor, d.form.Get("name"), *team)
	}
	return d.done(err, bewsPath, i18n.M("web.game.team.saved"))
}

func deleteSavedTeam(d petsView) error {
	return d.done(d.App.Collections.DeleteSavedTeam(d.Context(), d.Actor, d.form.Get("name")), bewsPath, i18n.M("web.editor.deleted"))
}

// bewChoices lists the bews that keep accepts.
func bewChoices(ctx context.Context, bews []collection.Bew, keep func(collection.Bew) bool) (choices []ui.Choice) {
	for _, b := range bews {
		if keep(b) {
			choices = append(choices, ui.Choice{
				Value: b.ID.String(),
				Label: ui.Say(ctx, i18n.M("web.game.team.choice").With("Name", b.Name).Int("Rank", b.ID.Rank())),
			})
		}
	}
	return choices
}

func unlisted(b collection.Bew) bool { return b.Price == 0 }
