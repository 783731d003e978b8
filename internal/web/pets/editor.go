package pets

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/tactics"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// An editor is the form of a team. Its pictures, which team.js brings to life, only set the plain fields beneath them.
type editor struct {
	collection.Roster
	form request.Form
	// foe is empty unless the team is set against one.
	foe   battle.Team
	lent  []bew.ID
	saved []collection.SavedTeam
	// here is the page's address, for choosing a saved team.
	here string
}

func slotField(name string, slot int) string { return name + strconv.Itoa(slot) }

// savedField names a saved team to start from.
const savedField = "saved"

// newEditor starts from a form that was refused, or from the saved team that the address names, or else from a team.
func newEditor(d petsView, here string, roster collection.Roster, team battle.Team) (e editor, err error) {
	e = editor{Roster: roster, form: d.form, here: here}
	if e.saved, err = d.App.Collections.SavedTeams(d.Context(), d.Actor); err != nil || d.form.Refusal != nil {
		return e, err
	}
	e.form.Values = url.Values{}
	if i := slices.IndexFunc(e.saved, func(s collection.SavedTeam) bool { return s.Name == d.form.Get(savedField) }); i >= 0 {
		team = e.saved[i].Team
		e.form.Set("name", e.saved[i].Name)
	}
	team = roster.Fit(team)
	e.form.Set("map", string(team.Map))
	for slot, f := range team.Bews {
		e.form.Set(slotField("bew", slot), f.ID.String())
		e.form.Set(slotField("item", slot), string(f.Item))
	}
	for _, card := range team.Responses {
		e.form.Add("responses", string(card))
	}
	return e, nil
}

func (e editor) savedPath(s collection.SavedTeam) string {
	separator := "?"
	if strings.Contains(e.here, "?") {
		separator = "&"
	}
	return e.here + separator + savedField + "=" + url.QueryEscape(s.Name)
}

// places is how many the form has.
func (e editor) places() int { return min(e.Size, len(e.Bews)) }

func (e editor) held(kind battle.CardKind) []battle.Card {
	return slices.DeleteFunc(e.Cards.Cards(), func(c battle.Card) bool { return c.Kind() != kind })
}

func (e editor) bewChoices(ctx context.Context) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Say(ctx, i18n.M("web.game.team.nobody"))}}
	for _, f := range e.Bews {
		words := []string{ui.Say(ctx, i18n.M("web.game.team.choice").With("Name", f.Name).Int("Rank", f.ID.Rank()))}
		for _, foe := range e.foe.Bews {
			words = append(words, matchupOf(f.ID, foe.ID).sign)
		}
		choices = append(choices, ui.Choice{Value: f.ID.String(), Label: strings.Join(words, " ")})
	}
	return choices
}

func (e editor) responseChoices(ctx context.Context) (choices []ui.Choice) {
	for _, card := range e.held(battle.Response) {
		choices = append(choices, ui.Choice{Value: string(card), Label: ui.Say(ctx, card.Name()), Hint: ui.Say(ctx, card.Description())})
	}
	return choices
}

// A matchup is how one bew's types fare against another's.
type matchup struct {
	sign, class string
	name        i18n.Message
}

func matchupOf(own, foe bew.ID) matchup {
	switch edge := tactics.Matchup(own, foe); {
	case edge > 0:
		return matchup{"▲", "good", i18n.M("web.editor.strong")}
	case edge < 0:
		return matchup{"▼", "bad", i18n.M("web.editor.weak")}
	default:
		return matchup{"–", "muted", i18n.M("web.editor.even")}
	}
}

// team reads an editor's form.
func (d petsView) team() (*battle.Team, error) {
	team := &battle.Team{Map: battle.Card(d.form.Get("map"))}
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
			return nil, err
		}
		team.Bews = append(team.Bews, battle.Fighter{ID: which, Item: battle.Card(d.form.Get(slotField("item", slot)))})
	}
	return team, nil
}
