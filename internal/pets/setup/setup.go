// Package setup keeps what the site's own games share: the community that holds
// their boards, and the regulars. Both are made when they are first needed.
package setup

import (
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// Ref names one of the game's boards.
func Ref(slug string) board.Ref { return board.Ref{Community: community.GameSlug, Board: slug} }

// Lock locks one of the game's elo boards, and makes it if need be. Results are
// then taken on it as actor.Game. It comes before the locks of players.
func Lock(tx *db.Tx, slug string, details board.Details) (*board.Locked, error) {
	game := actor.Game()
	b, err := board.Lock(tx, game, Ref(slug), community.Play)
	if !IsBoardMissing(err) {
		return b, err
	}
	// Either may have been made by another server since, which is as good.
	_, err = community.Create(tx, game, community.GameSlug, community.Settings{Name: "Rewbs", Admission: community.ByLinkOnly})
	if err == nil || apperr.Code(err) == "slug_taken" {
		_, err = board.Create(tx, game, Ref(slug), standing.Elo, details)
	}
	if err != nil && apperr.Code(err) != "slug_taken" {
		return nil, err
	}
	return board.Lock(tx, game, Ref(slug), community.Play)
}

// IsBoardMissing reports whether an error says that nobody has played on a board of the game yet.
func IsBoardMissing(err error) bool {
	return errors.Is(err, community.ErrUnknown) || errors.Is(err, board.ErrUnknown)
}

// Arena names the board on which duels settle.
func Arena() board.Ref { return Ref("arena") }
