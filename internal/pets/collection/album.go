package collection

import (
	"context"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// albumReward starts the code of a page's reward.
const albumReward = "album:"

// MaxGoneShown is how many of the bews that have left an album lists: the latest to have come.
const MaxGoneShown = 60

// An Album is all that a player has ever owned.
type Album struct {
	Pages []AlbumPage
	Gone  []FormerBew
}

// An AlbumPage is one of a player's.
type AlbumPage struct {
	bew.AlbumPage
	Paid bool
}

// PrizeWaits reports whether the page's prize can be taken now.
func (p AlbumPage) PrizeWaits() bool { return p.Complete() && !p.Paid }

// A FormerBew is one that has left a player.
type FormerBew struct {
	ID        bew.ID
	Name      string
	Departure offer.Departure
}

func addToAlbum(tx *db.Tx, owner id.Player, which bew.ID) error {
	return tx.Exec(`INSERT INTO album_bews (player_id, bew_id, got_at, name, departure) VALUES ($1, $2, $3, '', '') `+
		db.Replacing("player_id, bew_id", "got_at, departure"), owner, which.String(), tx.Now())
}

// recordDeparture comes while the bew is still its owner's.
func recordDeparture(tx *db.Tx, which bew.ID, why offer.Departure) error {
	return tx.Exec(`UPDATE album_bews SET departure = $2, name = (SELECT name FROM bews WHERE id = $1)
		WHERE bew_id = $1 AND player_id = (SELECT owner_id FROM bews WHERE id = $1)`, which.String(), why)
}

func albumOf(tx *db.Tx, owner id.Player) (a Album, err error) {
	var owned []bew.ID
	err = db.Each(tx, func(b *FormerBew) []any { return []any{db.Text(&b.ID), &b.Name, &b.Departure} }, func(b FormerBew) {
		if owned = append(owned, b.ID); b.Departure != "" {
			a.Gone = append(a.Gone, b)
		}
	}, `SELECT bew_id, name, departure FROM album_bews WHERE player_id = $1 ORDER BY got_at, bew_id`, owner)
	if err != nil {
		return a, err
	}
	slices.Reverse(a.Gone)
	a.Gone = a.Gone[:min(len(a.Gone), MaxGoneShown)]
	paid, err := wallet.Rewards(tx, owner)
	for _, page := range bew.Album(owned) {
		a.Pages = append(a.Pages, AlbumPage{page, slices.Contains(paid, albumReward+page.Code)})
	}
	return a, err
}

// Album reads the actor's.
func (s *Service) Album(ctx context.Context, by actor.Actor) (Album, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Album, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Album{}, err
		}
		return albumOf(tx, by.Player)
	})
}

// TakeAlbumPrizes pays the actor for each complete page that has not been paid for, and gives the sum.
func (s *Service) TakeAlbumPrizes(ctx context.Context, by actor.Actor) (money.Amount, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (sum money.Amount, err error) {
		w, err := Authorize(tx, by)
		if err != nil {
			return 0, err
		}
		album, err := albumOf(tx, by.Player)
		if err != nil {
			return 0, err
		}
		for _, page := range album.Pages {
			if !page.PrizeWaits() {
				continue
			}
			if _, err := w.Reward(albumReward+page.Code, page.Prize); err != nil {
				return 0, err
			}
			sum += page.Prize
		}
		if sum == 0 {
			return 0, apperr.Conflict("album_no_prize")
		}
		return sum, nil
	})
}

// mergeAlbums keeps, of a bew that both have owned, the later entry.
func mergeAlbums(tx *db.Tx, from, into id.Player) error {
	return tx.Exec(`
		INSERT INTO album_bews (player_id, bew_id, got_at, name, departure) SELECT $2, bew_id, got_at, name, departure FROM album_bews
		WHERE player_id = $1 `+db.Replacing("player_id, bew_id", "got_at, name, departure")+`
		WHERE excluded.departure = '' OR album_bews.departure <> '' AND album_bews.got_at < excluded.got_at`, from, into)
}

// AuditAlbums reports each prize that was paid for a page which is not complete.
func AuditAlbums(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	paid, err := wallet.RewardsByPlayer(tx, albumReward)
	if err != nil {
		return err
	}
	for _, owner := range slices.Sorted(maps.Keys(paid)) {
		album, err := albumOf(tx, owner)
		if err != nil {
			return err
		}
		for _, code := range paid[owner] {
			if !slices.ContainsFunc(album.Pages, func(p AlbumPage) bool { return albumReward+p.Code == code && p.Complete() }) {
				report(owner, i18n.M("audit.reward").With("Code", code))
			}
		}
	}
	return nil
}
