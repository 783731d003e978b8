package community

import "github.com/placar/placar/internal/platform/apperr"

// GameSlug names the community in which the site's own game keeps its boards.
// Only the program makes and runs it.
const GameSlug = "rewbs"

// ErrGameCommunity refuses a person or an app what only the game does in its community.
var ErrGameCommunity = apperr.Forbidden("house_community")

// IsGameCommunity reports whether the community is the game's own.
func (c Community) IsGameCommunity() bool { return c.Slug == GameSlug }

// gameAllows lets everyone look, and the operator cancel what a cheat has won.
func (a Access) gameAllows(right Right) bool {
	switch {
	case a.Actor.Automatic(), right == See, right == SeeInside, right == SeeLog:
		return true
	default:
		return a.Actor.RunsSite() && (right == Play || right == ApproveAny || right == Moderate)
	}
}
