package tournaments

import (
	"cmp"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showCalendarLink(v *request.Visit) error {
	link, _ := request.Carried[string](v)
	return v.Render(calendarPage(link))
}

func newCalendarLink(v *request.Visit) error {
	token, err := v.App.Tournaments.NewCalendarLink(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	return request.RedirectWith(v, urls.Calendar, v.Absolute(urls.Calendar+"/"+token+".ics?lang="+string(v.Language)))
}

// fixtureLength is how much of a calendar a fixture takes, which nothing else says.
const fixtureLength = time.Hour

func sendCalendar(v *request.Visit) error {
	own, err := v.App.Tournaments.Calendar(v.Context(), strings.TrimSuffix(v.Request.PathValue("secret"), ".ics"))
	if err != nil {
		return err
	}
	calendar := ics.NewCalendarFor("Placar")
	calendar.SetName("Placar")
	for _, t := range own.Tournaments {
		for _, f := range t.Upcoming(own.Player) {
			at, page := cmp.Or(f.StartsAt, f.Deadline), v.Absolute(urls.Fixture(t.Ref(), f.ID))
			if at.IsZero() {
				continue
			}
			known := slices.DeleteFunc(t.Sides(f), func(e tournament.Entrant) bool { return e.ID == 0 })
			event := calendar.AddEvent(page)
			event.SetDtStampTime(v.App.DB.Now())
			event.SetStartAt(at)
			event.SetEndAt(at.Add(fixtureLength))
			event.SetSummary(tournament.Versus(known) + " · " + t.Name + " · " + v.Say(t.RoundName(f)))
			event.SetLocation(f.Venue)
			event.SetURL(page)
		}
	}
	v.Writer.Header().Set("Cache-Control", "private, no-store")
	return v.Send("text/calendar; charset=utf-8", []byte(calendar.Serialize(ics.WithNewLineWindows)))
}
