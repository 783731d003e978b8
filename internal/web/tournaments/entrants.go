package tournaments

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showEntrants(v *request.Visit) error { return renderEntrants(v, request.Form{}) }

func renderEntrants(v *request.Visit, form request.Form) error {
	t, err := v.App.Tournaments.Get(v.Context(), v.Actor, refOf(v))
	if err != nil {
		return err
	}
	return v.RenderForm(form, entrantsPage(t, form))
}

func addEntrants(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		entries, err := tournament.ParseList(form.Get("entrants"))
		if err == nil {
			_, err = v.App.Tournaments.AddEntrants(v.Once(), v.Actor, refOf(v), entries)
		}
		if err != nil {
			return atList(err, entries)
		}
		return v.Done(urls.Tournament(refOf(v))+"/entrants", i18n.M("tournament.added"))
	}, func(form request.Form) error { return renderEntrants(v, form) })
}

// atList moves the refusal of one entry to the pasted list, and says which name it is about.
func atList(err error, entries []tournament.Entry) error {
	refusal, ok := apperr.From(err)
	if !ok {
		return err
	}
	var i int
	if _, notOfEntry := fmt.Sscanf(refusal.Field, "entrants[%d]", &i); notOfEntry != nil || i >= len(entries) {
		return refusal
	}
	reason := refusal.Message.Nest("Field", i18n.M("web.tournament.name"))
	return apperr.Invalid("pasted_entry").With("Name", text.Quote(entries[i].Name)).Nest("Reason", reason).At("entrants")
}

// An entrantView is one entrant, with its position in the list.
type entrantView struct {
	tournament.Entrant
	Of   tournament.View
	Seed int
}

func listed(t tournament.View) (all []entrantView) {
	for i, e := range slices.Concat(t.Entrants, t.Others) {
		all = append(all, entrantView{e, t, i + 1})
	}
	return all
}

func (e entrantView) path() string {
	return urls.Tournament(e.Of.Ref()) + "/entrants/" + adminui.Number(e.ID)
}

// mayTrim reports whether the reader can take players off its roster.
func (e entrantView) mayTrim() bool {
	return len(e.Players) > 1 && (e.Of.MayOrganise() || e.Players[0].ID == e.Of.Board.Access.Actor.Player)
}

func showEntrant(v *request.Visit) error { return renderEntrant(v, request.Form{}) }

func renderEntrant(v *request.Visit, form request.Form) error {
	t, err := open(v, community.Play)
	if err != nil {
		return err
	}
	for _, e := range listed(t) {
		if adminui.Number(e.ID) != v.Request.PathValue("entrant") {
			continue
		}
		if !form.Has("seed") {
			form.Values = url.Values{"seed": {strconv.Itoa(e.Seed)}, "group": {bracket.GroupName(e.Group)}}
		}
		return v.RenderForm(form, entrantPage(e, form))
	}
	return v.Done(urls.Tournament(t.Ref())+"/entrants", i18n.M("error.entrant_unknown"))
}

func changeEntrant(v *request.Visit) error {
	which, err := request.PathID[id.Entrant](v, "entrant")
	if err != nil {
		return err
	}
	list := urls.Tournament(refOf(v)) + "/entrants"
	return v.Submit(func(form request.Form) error {
		change, err := readEntrantChange(form)
		if err != nil {
			return err
		}
		operation := func(ctx context.Context, later fixture.Later) error {
			change.Later = later
			_, err := v.App.Tournaments.ChangeEntrant(ctx, v.Actor, refOf(v), which, change)
			return err
		}
		if form.Get("withdrawn") == "no" {
			return correct(v, form, correctionQuestion(list), operation)
		}
		if err := operation(v.Context(), ""); err != nil {
			return err
		}
		return v.Done(list, i18n.M("web.tournament.saved"))
	}, func(form request.Form) error {
		if form.Refusal.Kind == apperr.KindForbidden {
			return form.Refusal
		}
		return renderEntrant(v, form)
	})
}

func readEntrantChange(form request.Form) (c tournament.EntrantChange, err error) {
	switch {
	case form.Has("withdrawn"):
		c.Withdrawn = new(form.Get("withdrawn") == "yes")
	case form.Has("checked_in"):
		c.CheckedIn = new(form.Get("checked_in") == "yes")
	case form.Has("without"):
		c.Without, err = request.FormID[id.Player](form, "without")
	default:
		var seed int
		// A seed that is sent back as it was must not turn a seeding by lot into one by hand.
		if seed, err = form.Int("seed", 0, 1, tournament.MaxListed); seed != 0 && form.Text("seed") != form.Get("was") {
			c.Position = &seed
		}
		c.Group = new(form.Text("group"))
	}
	return c, err
}
