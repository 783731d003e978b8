package community

import "github.com/placar/placar/internal/platform/apperr"

// HouseSlug names the community in which the site's own game keeps its boards.
// Only the program makes and runs it.
const HouseSlug = "rewbs"

// ErrHouse refuses a person or an app what only the game does in its community.
var ErrHouse = apperr.Forbidden("house_community")

// IsHouse reports whether the community is the game's own.
func (c Community) IsHouse() bool { return c.Slug == HouseSlug }

// houseAllows lets everyone look, and the operator cancel what a cheat has won.
func (a Access) houseAllows(right Right) bool {
	switch {
	case a.Actor.Automatic(), right == See, right == SeeInside, right == SeeLog:
		return true
	default:
		return a.Actor.RunsSite() && (right == Play || right == Moderate)
	}
}
