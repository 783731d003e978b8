package currency

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A Wallet is what a member holds. Their prestige is part of their look.
type Wallet struct {
	Player   community.Person
	Currency string
	// Balance is below zero for a member in debt.
	Balance money.Amount
	// EarnedToday counts toward the daily cap.
	EarnedToday money.Amount
}

// WalletOwner finds whose wallet is meant: with the zero Who, the actor's own. A
// wallet is for its owner and the moderators to see.
func WalletOwner(tx *db.Tx, a community.Access, who community.Who) (community.Person, error) {
	if who == (community.Who{}) {
		if a.Actor.Player == 0 {
			return community.Person{}, a.Actor.RequirePlayerIn(a.ID, actor.Read)
		}
		who.ID = a.Actor.Player
	}
	m, err := a.Find(tx, who)
	if errors.Is(err, community.ErrNotAMember) {
		// Any player has an empty wallet.
		if p, unknown := player.ByNickname(tx, who.Name+who.Nickname); unknown == nil {
			m.Person, err = community.Person{ID: p.ID, Name: p.Nickname, Nickname: p.Nickname}, nil
		}
	}
	if err != nil || m.ID == a.Actor.Player {
		return m.Person, err
	}
	return m.Person, a.Require(community.SeeLog)
}

// Wallet reads a member's wallet; see WalletOwner.
func (s *Service) Wallet(ctx context.Context, by actor.Actor, slug string, who community.Who) (Wallet, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Wallet, error) {
		a, owner, err := AuthorizeWallet(tx, by, slug, who)
		if err != nil {
			return Wallet{}, err
		}
		return WalletOf(tx, a.Community, owner.ID)
	})
}

// AuthorizeWallet finds a community and the WalletOwner in it.
func AuthorizeWallet(tx *db.Tx, by actor.Actor, slug string, who community.Who) (community.Access, community.Person, error) {
	a, err := community.Authorize(tx, by, slug, community.SeeInside)
	if err != nil {
		return a, community.Person{}, err
	}
	owner, err := WalletOwner(tx, a, who)
	return a, owner, err
}

// WalletOf is Service.Wallet inside a larger operation.
func WalletOf(tx *db.Tx, c community.Community, who id.Player) (Wallet, error) {
	e, err := Load(tx, c)
	if err != nil {
		return Wallet{}, err
	}
	people, err := community.People(tx, c.ID, []id.Player{who})
	if err != nil {
		return Wallet{}, err
	}
	w := Wallet{Player: people[who], Currency: e.Currency}
	if w.Balance, err = (ledger.Book{Tx: tx, Currency: c.ID}).Balance(who); err != nil {
		return w, err
	}
	_, err = tx.Row(`SELECT earned FROM payout_days WHERE community_id = $1 AND player_id = $2 AND day = $3`,
		c.ID, who, payout.Day(tx.Now(), c.Zone())).Find(&w.EarnedToday)
	return w, err
}

// A Line is one movement in a wallet.
type Line struct {
	ID     int64
	At     time.Time
	Reason ledger.Reason
	// Amount is below zero for what left the wallet. Balance is that just after.
	Amount, Balance money.Amount
	// Note is an admin's reason, or the name of what was bought or bid for.
	Note string
	By   actor.Signature
	// Undoes is the ID of the line that this one reverses, if any.
	Undoes int64
	// Payout is set for a payout, and for its reversal.
	Payout *Payout
}

// Statement reads the lines of a wallet, the latest first; see WalletOwner.
func (s *Service) Statement(ctx context.Context, by actor.Actor, slug string,
	who community.Who, request pagination.Request) (pagination.Of[Line], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Line], err error) {
		a, owner, err := AuthorizeWallet(tx, by, slug, who)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		transfers, err := ledger.Book{Tx: tx, Currency: a.ID}.Transfers(owner.ID, request.Limit+1, request.Offset)
		if err != nil {
			return none, err
		}
		lines, err := linesOf(tx, a.ID, owner.ID, transfers)
		return pagination.Cut(request, lines), err
	})
}

func linesOf(tx *db.Tx, in id.Community, owner id.Player, transfers []ledger.Transfer) ([]Line, error) {
	var results []id.Result
	var actors []id.Player
	for _, t := range transfers {
		results, actors = append(results, resultOf(t)), append(actors, t.By.Player)
	}
	payouts := map[int64]*Payout{}
	if err := EachPayout(tx, results, func(p Payout) { payouts[p.Transfer] = &p }); err != nil {
		return nil, err
	}
	delete(payouts, 0)
	people, err := community.People(tx, in, actors)
	lines := make([]Line, len(transfers))
	for i, t := range transfers {
		t.By.Name = people[t.By.Player].Name
		lines[i] = Line{
			t.ID, t.At, t.Reason, t.Amount, t.DestinationAfter, t.Note, t.By, t.Undoes, cmp.Or(payouts[t.ID], payouts[t.Undoes]),
		}
		if t.Source == ledger.Wallet(owner) {
			lines[i].Amount, lines[i].Balance = -t.Amount, t.SourceAfter
		}
	}
	return lines, err
}

// resultOf reads the result out of the cause of a payout or a reversal.
func resultOf(t ledger.Transfer) id.Result {
	if t.Reason != ledger.Payout && t.Reason != ledger.Reversal {
		return 0
	}
	result, _ := strconv.ParseInt(strings.Split(t.Cause, ":")[1], 10, 64)
	return id.Result(result)
}
