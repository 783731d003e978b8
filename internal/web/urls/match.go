package urls

import (
	"strconv"

	"github.com/placar/placar/internal/competition/matchmaking"
)

// Play is where a community's members get a game.
func Play(slug string) string { return Community(slug) + "/play" }

// PlayEvents is the stream that tells of changes to a community's queues, matches and nights, after a version.
func PlayEvents(slug string, version int64) string {
	return Play(slug) + "/events?after=" + strconv.FormatInt(version, 10)
}

// Queue begins the addresses of a queue.
func Queue(ref matchmaking.QueueRef) string { return Community(ref.Community) + "/q/" + ref.Queue }

// Match is a match's page.
func Match(ref matchmaking.MatchRef) string {
	return Community(ref.Community) + "/m/" + strconv.FormatInt(int64(ref.ID), 10)
}

// Night is a club night's page, which for its organiser is the desk.
func Night(ref matchmaking.NightRef) string {
	return Community(ref.Community) + "/nights/" + strconv.FormatInt(int64(ref.ID), 10)
}

// TV is the page for a screen in a community's room.
func TV(slug string) string { return Community(slug) + "/tv" }
