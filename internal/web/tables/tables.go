// Package tables has the pages of Casual tables. A table is one page of plain
// forms, and table.js only sends them without leaving it.
package tables

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const one = "/tables/{table}"
	return []request.Route{
		request.Get("/tables", showSetup),
		request.Post("/tables", request.Private(create)),
		request.Post("/tables/lending", request.Private(chooseLending)),
		request.Get(urls.DailyRun, showDaily),
		request.Get(urls.BestRun, showBestRun),
		request.File(urls.DailyRun+"/picture.png", runPicture(images.New())),
		request.Get(one, show),
		request.Get(one+"/events", events(live.NewStreams())),
		request.Post(one+"/join", request.Private(act(join))),
		request.Post(one+"/start", request.Private(act(start))),
		request.Post(one+"/moves", request.Private(act(move))),
		request.Post(one+"/leave", request.Private(leave)),
	}
}

func codeOf(v *request.Visit) string { return v.Request.PathValue("table") }

func showSetup(v *request.Visit) error {
	return renderSetup(v, request.Form{Values: url.Values{
		"mode": {cmp.Or(v.Query().Get("mode"), string(casualgame.Standard))}, "seats": {strconv.Itoa(casualgame.DefaultSeats)},
	}})
}

func renderSetup(v *request.Visit, form request.Form) error {
	var preferences collection.Preferences
	err := v.App.Wallets.RequireOn(v.Context())
	if err == nil && v.SignedIn() {
		preferences, err = v.App.Collections.Preferences(v.Context(), v.Actor)
	}
	if err != nil {
		return err
	}
	return v.RenderForm(form, setupPage(form, preferences.KeepsTeams))
}

func chooseLending(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	_, err = v.App.Collections.ChangePreferences(v.Context(), v.Actor, func(p *collection.Preferences) { p.KeepsTeams = form.Checked("keep") })
	if err != nil {
		return err
	}
	return v.Done("/tables", i18n.M("web.game.bew.saved"))
}

func create(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		seats, err := form.Int("seats", 0, casualgame.MinSeats, casualgame.MaxSeats)
		if err != nil {
			return err
		}
		begin := v.App.Tables.Play
		if form.Checked("friends") {
			begin = v.App.Tables.Open
		}
		t, err := begin(v.Once(), v.Actor, casual.Options{Mode: casualgame.Mode(form.Get("mode")), Seats: seats})
		if err != nil {
			return err
		}
		return v.Redirect(urls.Table(t.Code))
	}, func(form request.Form) error {
		return renderSetup(v, form)
	})
}

func show(v *request.Visit) error { return render(v, v.Query()) }

// render shows the table as it is now, with the refusal of a form if it has one.
func render(v *request.Visit, form request.Form) (err error) {
	p := tableView{Form: form}
	if p.View, err = v.App.Tables.Get(v.Context(), v.Actor, codeOf(v)); err != nil {
		return err
	}
	if p.Watched, err = form.Int(watchedField, p.fought(), 0, p.Mode.Rounds()); err != nil {
		return err
	}
	if p.Result != 0 {
		if p.Receipt, err = v.App.Results.Get(v.Context(), v.Actor, p.Result); err != nil && apperr.Code(err) == "" {
			return err // a result that was deleted only leaves the table without it
		}
	}
	if p.runIsOver() {
		if p.end, err = readRunEnd(v, p.View); err != nil {
			return err
		}
	}
	return v.RenderForm(form, tablePage(p))
}

// act makes a handler of something done at a table. After a refusal the page catches up, and says why.
func act(do func(*request.Visit, request.Form) (casual.View, error)) request.Handler {
	return func(v *request.Visit) error {
		return v.Submit(func(form request.Form) error {
			t, err := do(v, form)
			if err != nil {
				return err
			}
			return v.Redirect(urls.With(urls.Table(t.Code), url.Values{watchedField: form.Values[watchedField]}))
		}, func(form request.Form) error {
			return render(v, form)
		})
	}
}

func join(v *request.Visit, form request.Form) (casual.View, error) {
	seat, err := form.Int("seat", 0, 1, casualgame.MaxSeats)
	if err != nil {
		return casual.View{}, err
	}
	return v.App.Tables.Join(v.Context(), v.Actor, codeOf(v), seat)
}

func start(v *request.Visit, _ request.Form) (casual.View, error) {
	return v.App.Tables.Start(v.Context(), v.Actor, codeOf(v))
}

// moveFormat is how a button's value holds a move.
const moveFormat = "%s %d %d"

func move(v *request.Visit, form request.Form) (casual.View, error) {
	var m casualgame.Move
	_, unread := fmt.Sscanf(form.Get("move"), moveFormat, &m.Action, &m.From, &m.To)
	seat, seatErr := strconv.Atoi(form.Get("seat"))
	version, versionErr := strconv.Atoi(form.Get("version"))
	if m.Version = version; cmp.Or(unread, seatErr, versionErr) != nil {
		return casual.View{}, request.ErrUnreadable
	}
	return v.App.Tables.Move(v.Context(), v.Actor, codeOf(v), seat, m)
}

func leave(v *request.Visit) error {
	return v.Submit(func(request.Form) error {
		if _, err := v.App.Tables.Leave(v.Context(), v.Actor, codeOf(v)); err != nil {
			return err
		}
		return v.Done("/lobby", i18n.M("web.table.left"))
	}, func(form request.Form) error {
		return render(v, form)
	})
}

func events(streams *live.Streams) request.Handler {
	return func(v *request.Visit) error {
		t, err := v.App.Tables.Get(v.Context(), v.Actor, codeOf(v))
		if err != nil {
			return err
		}
		watch := func(ctx context.Context, seen int64) iter.Seq[int64] { return v.App.Tables.Watch(ctx, t, seen) }
		return streams.Serve(v, t.Version, watch, func() error {
			_, err := v.App.Tables.Get(v.Context(), v.Actor, t.Code)
			return err
		})
	}
}
