package gateway

import "time"

// Info is Discord's answer to Get Gateway Bot.
type Info struct {
	URL    string     `json:"url"`
	Shards int        `json:"shards"`
	Starts StartLimit `json:"session_start_limit"`
}

// A StartLimit is what is left of a day's sessions. Discord resets the token of a bot that uses them all.
type StartLimit struct {
	Remaining    int   `json:"remaining"`
	ResetAfterMS int64 `json:"reset_after"`
}

const (
	// spreadBelow is the number of remaining sessions under which they are spread over the rest of the day.
	spreadBelow = 500
	// reserve is how many are never used, for a count that lags or another program with the same token.
	reserve = 50
)

// wait is how long to wait before a new session. It holds across restarts, since Discord keeps the count.
func (l StartLimit) wait() time.Duration {
	if l.Remaining >= spreadBelow {
		return 0
	}
	return time.Duration(l.ResetAfterMS) * time.Millisecond / time.Duration(max(1, l.Remaining-reserve))
}
