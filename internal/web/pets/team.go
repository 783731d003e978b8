package pets

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/ui"
)

func slotField(name string, slot int) string { return name + strconv.Itoa(slot) }

func bewsPage(d petsView) (templ.Component, error) {
	form := d.form
	if form.Refusal == nil {
		form.Values = url.Values{"map": {string(d.own.Team.Map)}}
		for slot, f := range d.own.Team.Bews {
			form.Set(slotField("bew", slot), f.ID.String())
			form.Set(slotField("item", slot), string(f.Item))
		}
		for _, card := range d.own.Team.Responses {
			form.Add("responses", string(card))
		}
	}
	return collectionPage(d, form), nil
}

func saveTeam(d petsView) error {
	team := battle.Team{Map: battle.Card(d.form.Get("map"))}
	for _, card := range d.form.Values["responses"] {
		team.Responses = append(team.Responses, battle.Card(card))
	}
	for slot := range battle.MaxBews {
		spelling := d.form.Get(slotField("bew", slot))
		if spelling == "" {
			continue
		}
		which, err := bew.Parse(spelling)
		if err != nil {
			return err
		}
		fighter, place := battle.Fighter{ID: which, Item: battle.Card(d.form.Get(slotField("item", slot)))}, len(team.Bews)
		if d.form.Get("forward") == strconv.Itoa(slot) {
			place = max(0, place-1)
		}
		team.Bews = slices.Insert(team.Bews, place, fighter)
	}
	_, err := d.App.Collections.SetTeam(d.Context(), d.Actor, team)
	return d.done(err, bewsPath, i18n.M("web.game.team.saved"))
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

// held lists the cards of a kind that are in a hand.
func held(hand collection.Hand, kind battle.CardKind) []battle.Card {
	return slices.DeleteFunc(hand.Cards(), func(c battle.Card) bool { return c.Kind() != kind })
}

func responseChoices(ctx context.Context, hand collection.Hand) (choices []ui.Choice) {
	for _, card := range held(hand, battle.Response) {
		choices = append(choices,
			ui.Choice{Value: string(card), Label: ui.Say(ctx, card.Name()), Hint: ui.Say(ctx, card.Description())})
	}
	return choices
}
