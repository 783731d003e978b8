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

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/live"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/table"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	const one = "/tables/{table}"
	return []visit.Route{
		visit.Get("/tables", showSetup),
		visit.Post("/tables", visit.Private(create)),
		visit.Get(one, show),
		visit.Get(one+"/events", events(live.NewStreams())),
		visit.Post(one+"/join", visit.Private(act(join))),
		visit.Post(one+"/start", visit.Private(act(start))),
		visit.Post(one+"/moves", visit.Private(act(move))),
		visit.Post(one+"/leave", visit.Private(leave)),
	}
}

func codeOf(v *visit.Visit) string { return v.Request.PathValue("table") }

func showSetup(v *visit.Visit) error {
	settings, err := v.App.Site.Get(v.Context())
	if err != nil || settings.RewbsOff {
		return cmp.Or(err, error(purse.ErrOff))
	}
	return v.Render(setupPage(visit.Form{Values: url.Values{"mode": {string(table.Standard)}, "seats": {strconv.Itoa(table.DefaultSeats)}}}))
}

func create(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	begin := v.App.Tables.Play
	if form.Checked("friends") {
		begin = v.App.Tables.Open
	}
	var t casual.View
	seats, err := form.Int("seats", 0, table.MinSeats, table.MaxSeats)
	if err == nil {
		t, err = begin(v.Once(form), v.Actor, casual.Options{Mode: table.Mode(form.Get("mode")), Seats: seats})
	}
	if err != nil {
		return v.Retry(form, err, setupPage)
	}
	return v.Redirect(link.Table(t.Code))
}

func show(v *visit.Visit) error { return render(v, v.Query()) }

// render shows the table as it is now, with the refusal of a form if it has one.
func render(v *visit.Visit, form visit.Form) (err error) {
	p := tableView{Form: form}
	if p.View, err = v.App.Tables.Get(v.Context(), v.Actor, codeOf(v)); err != nil {
		return err
	}
	if p.Watched, err = form.Int(watchedField, p.fought(), 0, p.Mode.Rounds()); err != nil {
		return err
	}
	if p.Result != 0 {
		if p.Receipt, err = v.App.Results.Get(v.Context(), v.Actor, p.Result); err != nil && fault.Code(err) == "" {
			return err // a result that was deleted only leaves the table without it
		}
	}
	return v.RenderForm(form, tablePage(p))
}

// act makes a handler of something done at a table. After a refusal the page catches up, and says why.
func act(do func(*visit.Visit, visit.Form) (casual.View, error)) visit.Handler {
	return func(v *visit.Visit) error {
		form, err := v.Form()
		if err != nil {
			return err
		}
		t, err := do(v, form)
		if err == nil {
			return v.Redirect(link.With(link.Table(t.Code), url.Values{watchedField: form.Values[watchedField]}))
		}
		if err := form.Refuse(err); err != nil {
			return err
		}
		return render(v, form)
	}
}

func join(v *visit.Visit, form visit.Form) (casual.View, error) {
	seat, err := form.Int("seat", 0, 1, table.MaxSeats)
	if err != nil {
		return casual.View{}, err
	}
	return v.App.Tables.Join(v.Context(), v.Actor, codeOf(v), seat)
}

func start(v *visit.Visit, _ visit.Form) (casual.View, error) {
	return v.App.Tables.Start(v.Context(), v.Actor, codeOf(v))
}

// moveFormat is how a button's value holds a move.
const moveFormat = "%s %d %d"

func move(v *visit.Visit, form visit.Form) (casual.View, error) {
	var m table.Move
	_, unread := fmt.Sscanf(form.Get("move"), moveFormat, &m.Action, &m.From, &m.To)
	seat, seatErr := strconv.Atoi(form.Get("seat"))
	version, versionErr := strconv.Atoi(form.Get("version"))
	if m.Version = version; cmp.Or(unread, seatErr, versionErr) != nil {
		return casual.View{}, visit.ErrUnreadable
	}
	return v.App.Tables.Move(v.Context(), v.Actor, codeOf(v), seat, m)
}

func leave(v *visit.Visit) error {
	_, err := v.App.Tables.Leave(v.Context(), v.Actor, codeOf(v))
	if err == nil {
		return v.Done("/lobby", i18n.M("web.table.left"))
	}
	var form visit.Form
	if err := form.Refuse(err); err != nil {
		return err
	}
	return render(v, form)
}

func events(streams *live.Streams) visit.Handler {
	return func(v *visit.Visit) error {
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
