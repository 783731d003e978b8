package board

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// Locked is a board that nobody else can change until the operation ends. Its
// version is already raised, and is the operation's own.
type Locked struct {
	View
	ratingChanges ratingChanges
	// followers are read when they are first needed.
	followers []*follower
}

const lock = `UPDATE boards SET version = version + 1 `

// Lock is Open for an operation that changes the board or its results. It comes
// before any lock but the community's.
func Lock(tx *db.Tx, by actor.Actor, ref Ref, right community.Right) (*Locked, error) {
	v, err := find(tx, by, ref, right, lock+`WHERE community_id = $1 AND slug = $2 AND`+listed+`RETURNING `+columns)
	if err != nil {
		return nil, err
	}
	return locked(tx, v)
}

func locked(tx *db.Tx, v View) (*Locked, error) {
	if err := community.RequireReady(tx, v.Community); err != nil {
		return nil, err
	}
	return v.asLocked(tx)
}

// asLocked is for a board whose version the operation has raised.
func (v View) asLocked(tx *db.Tx) (*Locked, error) { return &Locked{View: v}, v.refreshDiscord(tx) }

// raiseVersion locks a board for any caller, even if it is hidden.
func raiseVersion(tx *db.Tx, board id.Board) (Board, error) {
	return db.One(tx, (*Board).fields, lock+`WHERE id = $1 RETURNING `+columns, board)
}

// LockForTask is Lock for a step of a task.
func LockForTask(tx *db.Tx, a community.Access, board id.Board) (*Locked, error) {
	b, err := raiseVersion(tx, board)
	if err != nil {
		return nil, err
	}
	return View{b, a}.asLocked(tx)
}

// refreshDiscord has Discord catch up with whatever the operation is about to do to the board.
func (v View) refreshDiscord(tx *db.Tx) error {
	v.noteLocked(tx)
	if v.Access.DiscordServer == "" {
		return nil
	}
	if err := guild.RefreshPosts(tx, v.ID, guild.BoardPost); err != nil {
		return err
	}
	return v.queueTiers(tx)
}

// LockByID is Lock for a board that a row names.
func LockByID(tx *db.Tx, by actor.Actor, board id.Board, right community.Right) (*Locked, error) {
	b, err := raiseVersion(tx, board)
	if err != nil {
		return nil, err
	}
	a, err := community.AuthorizeByID(tx, by, b.Community, right) // after the lock, so it need not look again
	if err != nil {
		return nil, err
	}
	return View{b, a}.asLocked(tx)
}

// LockAll locks a community and every board of it.
func LockAll(tx *db.Tx, a community.Access) ([]*Locked, error) {
	if err := community.Lock(tx, a.ID); err != nil {
		return nil, err
	}
	if err := community.RequireReady(tx, a.ID); err != nil {
		return nil, err
	}
	all, err := views(tx, a, lock+`WHERE community_id = $1 AND`+listed+`RETURNING `+columns)
	if err != nil {
		return nil, err
	}
	// In one order, so that an operation does the same each time that it is run.
	slices.SortFunc(all, func(a, b View) int { return cmp.Compare(a.ID, b.ID) })
	boards := make([]*Locked, len(all))
	for i, v := range all {
		if boards[i], err = v.asLocked(tx); err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// Log records a change to the board in its community's log.
func (l *Locked) Log(tx *db.Tx, e community.Event) error {
	e.Board = l.ID
	return l.Access.Log(tx, e)
}

// RequireOpen refuses new results on a board that is derived or archived.
func (b Board) RequireOpen() error {
	if b.From != nil {
		return apperr.Conflict("board_derived").With("Name", b.Name).With("Sources", strings.Join(b.From.Boards, ", "))
	}
	if b.Archived {
		return apperr.Conflict("board_archived").With("Name", b.Name)
	}
	return nil
}

// TakesResults reports whether RequireOpen lets them in.
func (b Board) TakesResults() bool { return b.From == nil && !b.Archived }

// MarkChanged makes readers look again at players' standings, after their membership has changed.
func (l *Locked) MarkChanged(tx *db.Tx, players ...id.Player) error {
	if l.Type.Gallery() || l.holdsSplits {
		return tx.Exec(`UPDATE standings SET version = $3 WHERE board_id = $1 AND player_id = ANY($2)`, l.ID, db.List(players), l.Version)
	}
	if err := l.onSplits(tx, func(splits *Locked) error { return splits.MarkChanged(tx, players...) }); err != nil {
		return err
	}
	seasons := make([]int64, len(l.SeasonEnds)+1)
	for i := range seasons {
		seasons[i] = int64(i + 1)
	}
	return tx.Exec(`UPDATE standings SET version = $4 WHERE board_id = $1 AND season = ANY($2) AND entrant_id = ANY($3)`,
		l.ID, db.List(seasons), db.List(players), l.Version)
}

// MarkChangedEverywhere is MarkChanged on every board of every community that a player has been
// in, for a change to the player themselves.
func MarkChangedEverywhere(tx *db.Tx, player id.Player) error {
	communities, err := community.VisibleOf(tx, player)
	if err != nil {
		return err
	}
	boards, err := db.All(tx, (*Board).fields, lock+`WHERE community_id = ANY($1) AND`+listed+`RETURNING `+columns, db.List(communities))
	if err != nil {
		return err
	}
	for _, b := range boards {
		if err := (&Locked{View: View{Board: b}}).MarkChanged(tx, player); err != nil {
			return err
		}
		if err := guild.RefreshPosts(tx, b.ID, guild.BoardPost); err != nil {
			return err
		}
	}
	return community.RequireReady(tx, communities...)
}
