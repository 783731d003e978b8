package i18n

import (
	"strconv"
	"time"
)

// Date formats the day of t, in t's own time zone.
func Date(t time.Time) Message {
	return M("time.date").
		With("Day", strconv.Itoa(t.Day())).
		Nest("Month", M("time.month."+strconv.Itoa(int(t.Month())))).
		With("Year", strconv.Itoa(t.Year()))
}

// Moment formats the day and minute of t, in t's own time zone.
func Moment(t time.Time) Message {
	return M("time.moment").Nest("Date", Date(t)).With("Time", t.Format("15:04"))
}
