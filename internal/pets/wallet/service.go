package wallet

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// Service holds the operations on wallets.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// For gives the actor who plays as a player: that player, or the operator or an app of theirs.
func (s *Service) For(ctx context.Context, by actor.Actor, nickname string) (actor.Actor, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (actor.Actor, error) {
		p, err := player.ByNickname(tx, nickname)
		if err != nil || p.ID == by.Player {
			return by, err
		}
		if err := by.RequireOperator(actor.Rewbs); err != nil {
			return by, err
		}
		if p.Suspended {
			return by, player.ErrSuspended
		}
		return actor.Actor{Player: p.ID, Key: by.Key}, nil
	})
}

// ForDiscord is For the player of a Discord account, who is made if they are new and enrol is set.
func (s *Service) ForDiscord(ctx context.Context, by actor.Actor, discordID string, enrol bool) (actor.Actor, error) {
	if err := by.RequireOperator(actor.Rewbs); err != nil {
		return by, err
	}
	p, err := db.Read(ctx, s.db, func(tx *db.Tx) (player.Player, error) {
		if err := RequireOn(tx); err != nil {
			return player.Player{}, err
		}
		p, _, err := player.ByDiscordID(tx, discordID)
		return p, err
	})
	if err != nil {
		return by, err
	}
	if p.ID == 0 && enrol {
		p, err = db.Write(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) (player.Player, error) {
			return player.OfDiscord(tx, discordID, "")
		})
		if err != nil {
			return by, err
		}
	}
	return s.For(ctx, by, cmp.Or(p.Nickname, discordID))
}

// Balance reads anyone's rewbs, which are public.
func (s *Service) Balance(ctx context.Context, owner id.Player) (money.Amount, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (money.Amount, error) {
		if err := RequireOn(tx); err != nil {
			return 0, err
		}
		return Balance(tx, owner)
	})
}

// A Summary is a player's rewbs, and their next daily gift.
type Summary struct {
	Balance money.Amount
	// Daily is what the gift is, or was just now. DailyAt is zero if it can be had.
	Daily   money.Amount
	DailyAt time.Time
}

// Summarize reads a player's Summary.
func Summarize(tx *db.Tx, owner id.Player) (s Summary, err error) {
	var last time.Time
	if _, err := tx.Row(`SELECT daily_at FROM purses WHERE player_id = $1`, owner).Find(&last); err != nil {
		return s, err
	}
	if next := last.Add(bew.DailyEvery); next.After(tx.Now()) {
		s.DailyAt = next
	}
	s.Balance, err = Balance(tx, owner)
	s.Daily = bew.Daily(s.Balance)
	return s, err
}

// Daily pays the actor's daily gift.
func (s *Service) Daily(ctx context.Context, by actor.Actor) (Summary, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Summary, error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return Summary{}, err
		}
		before, err := Summarize(tx, p.Player)
		if err != nil {
			return before, err
		}
		if !before.DailyAt.IsZero() {
			return before, apperr.Conflict("daily_taken").Nest("Wait", Wait(before.DailyAt.Sub(tx.Now())))
		}
		if err := p.Earn(before.Daily, ledger.Daily, ""); err != nil {
			return Summary{}, err
		}
		err = tx.Exec(`UPDATE purses SET daily_at = $2 WHERE player_id = $1`, p.Player, tx.Now())
		return Summary{before.Balance + before.Daily, before.Daily, tx.Now().Add(bew.DailyEvery)}, err
	})
}

// Wait words how long something is off, rounded up.
func Wait(d time.Duration) i18n.Message {
	if d >= time.Hour {
		return i18n.M("rewbs.hours").Count(int((d + time.Hour - 1) / time.Hour))
	}
	return i18n.M("rewbs.minutes").Count(int((d + time.Minute - 1) / time.Minute))
}

// A Line is one movement of a player's rewbs.
type Line struct {
	At     time.Time
	Reason ledger.Reason
	// Amount is negative for what left.
	Amount, Balance money.Amount
	// Other is the nickname of the player at the other end, if there is one.
	Other string
}

// Statement reads the actor's lines, the latest first.
func (s *Service) Statement(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Line], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Line], err error) {
		if err := RequirePlayer(tx, by); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		transfers, err := ledger.Book{Tx: tx, Currency: Currency}.Transfers(by.Player, request.Limit+1, request.Offset)
		lines := make([]Line, len(transfers))
		for i, t := range transfers {
			other := t.Source
			lines[i] = Line{At: t.At, Reason: t.Reason, Amount: t.Amount, Balance: t.DestinationAfter}
			if t.Source == ledger.Wallet(by.Player) {
				lines[i].Amount, lines[i].Balance, other = -t.Amount, t.SourceAfter, t.Destination
			}
			if other > 0 {
				p, err := player.ByID(tx, id.Player(other))
				if err != nil {
					return none, err
				}
				lines[i].Other = p.Nickname
			}
		}
		return pagination.Cut(request, lines), err
	})
}

// Ranked is one row of the ranking by rewbs.
type Ranked struct {
	// Position is shared by equal balances.
	Position int
	Nickname string
	Balance  money.Amount
}

// Richest ranks those who have played by their rewbs. It is public.
func (s *Service) Richest(ctx context.Context, request pagination.Request) (pagination.Of[Ranked], error) {
	const ranked = ` FROM wallets w CROSS JOIN players p
		WHERE w.currency = 0 AND w.balance > $1 AND p.id = w.player_id AND p.nickname IS NOT NULL AND NOT p.suspended `
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Ranked], err error) {
		if err := RequireOn(tx); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		rows, err := db.All(tx, func(r *Ranked) []any { return []any{&r.Nickname, &r.Balance} },
			`SELECT p.nickname, w.balance`+ranked+`ORDER BY w.balance DESC, w.player_id LIMIT $2 OFFSET $3`,
			0, request.Limit+1, request.Offset)
		if err != nil || len(rows) == 0 {
			return none, err
		}
		err = tx.Row(`SELECT COUNT(*) + 1`+ranked, rows[0].Balance).Scan(&rows[0].Position)
		for i := 1; i < len(rows); i++ {
			if rows[i].Position = request.Offset + i + 1; rows[i].Balance == rows[i-1].Balance {
				rows[i].Position = rows[i-1].Position
			}
		}
		return pagination.Cut(request, rows), err
	})
}

// RequireOn refuses what belongs to the game, but reads nothing of it, while the game is off.
func (s *Service) RequireOn(ctx context.Context) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) { return true, RequireOn(tx) })
	return err
}
