package board

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// MaxFriends is how many players a Query can name.
const MaxFriends = 500

// ofPlayers fills in the standings of a query's players, with their positions on the whole board.
func (sv seasonView) ofPlayers(tx *db.Tx, x *index, out Standings, q Query) (Standings, error) {
	switch {
	case len(q.Players) > MaxFriends:
		return out, apperr.Invalid("too_many_friends").Int("Limit", MaxFriends).At("player")
	case q.Search != "" || q.Around != community.Who{}:
		return out, apperr.Invalid("friends_with_search").At("player")
	case q.Page.Limit == 0:
		out.Page.Limit = MaxFriends
	}
	var players []id.Player
	for _, who := range q.Players {
		m, err := out.Access.Find(tx, who)
		if refusal, _ := apperr.From(err); refusal != nil && refusal.Kind == apperr.KindNotFound {
			continue
		}
		if err != nil {
			return out, apperr.At("player", err)
		}
		players = append(players, m.ID)
	}
	slices.Sort(players)
	entrants, err := sv.entrantsOf(tx, x, slices.Compact(players)...)
	if err != nil {
		return out, err
	}
	return sv.pageOf(tx, x, out, x.listed(entrants))
}

// pageOf fills in the page of some entrants, who are in order.
func (sv seasonView) pageOf(tx *db.Tx, x *index, out Standings, found []entrant) (_ Standings, err error) {
	out.Total = len(found)
	found = found[min(len(found), out.Page.Offset):]
	out.Rows, err = sv.rows(tx, x.ranked(found[:min(len(found), out.Page.Limit)]))
	return out, err
}
