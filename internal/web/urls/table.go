package urls

import (
	"net/url"

	"github.com/placar/placar/internal/rules/period"
)

// Table is a Casual table's page.
func Table(code string) string { return "/tables/" + url.PathEscape(code) }

// TableInvite is Table for a friend, who is thereby invited to the site as well.
func TableInvite(code, host string) string { return With(Table(code), url.Values{"ref": {host}}) }

// DailyRun is the page of today's run and its boards.
const DailyRun = "/tables/daily"

// BestRun is where yesterday's best run is watched.
const BestRun = DailyRun + "/best"

// SharedRun is the page that shows a player's run to a friend, who is thereby invited to the site as well.
func SharedRun(day period.UTCDay, nickname string) string {
	return With(DailyRun, url.Values{"day": {day.Date()}, "ref": {nickname}})
}

// RunPicture is the picture of a player's run.
func RunPicture(day period.UTCDay, nickname string) string {
	return With(DailyRun+"/picture.png", url.Values{"day": {day.Date()}, "by": {nickname}})
}
