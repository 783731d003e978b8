package board

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// A Request is an actor who asks for a board.
type Request struct {
	By  actor.Actor
	Ref Ref
}

// LockEach is Lock for the operations of a batch. Each gets a version of its own, in their
// order. One that Lock would refuse gets nil.
func LockEach(tx *db.Tx, requests []Request, right community.Right) ([]*Locked, error) {
	visits := make([]community.Visit, len(requests))
	for i, r := range requests {
		visits[i] = community.Visit{By: r.By, Slug: r.Ref.Community}
	}
	access, err := community.LookupEach(tx, visits)
	if err != nil {
		return nil, err
	}
	allowed := map[Ref][]int{}
	for i, r := range requests {
		if access[i].ID != 0 && access[i].May(right) && !access[i].Updating() {
			allowed[r.Ref] = append(allowed[r.Ref], i)
		}
	}
	boards := make([]*Locked, len(requests))
	var distinct []View
	var communities []id.Community
	// In one order, so that two servers' batches cannot wait for each other.
	for _, ref := range slices.SortedFunc(maps.Keys(allowed), Ref.compare) {
		places := allowed[ref]
		communities = append(communities, access[places[0]].ID)
		db.Queue(tx, (*Board).fields, func(b Board) {
			distinct = append(distinct, View{b, access[places[0]]})
			for _, i := range slices.Backward(places) {
				boards[i] = &Locked{View: View{b, access[i]}}
				b.Version--
			}
		}, `UPDATE boards SET version = version + $3 WHERE community_id = $1 AND slug = $2 AND`+listed+`RETURNING `+columns,
			access[places[0]].ID, text.Safe(ref.Board), len(places))
	}
	if err := community.RequireReady(tx, communities...); err != nil { // which flushes the locks
		return nil, err
	}
	for _, v := range distinct {
		if err := v.refreshDiscord(tx); err != nil {
			return nil, err
		}
	}
	return boards, nil
}

func (r Ref) compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Community, other.Community), cmp.Compare(r.Board, other.Board))
}
