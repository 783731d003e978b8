package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/rules/money"
)

const walletPath = communityPath + "/wallets/{nickname}"

func (s *server) walletRoutes(a area) {
	read(a, route{
		"GET " + communityPath + "/wallets", "listWallets",
		"List the balances that are not zero; for moderators", actor.Read, http.StatusOK,
	}, s.listWallets)
	read(a, route{"GET " + walletPath, "getWallet", "Read a wallet; for its owner and moderators", actor.Read, http.StatusOK},
		s.getWallet)
	read(a, route{
		"GET " + walletPath + "/statement", "readStatement",
		"Read a wallet's statement, with how each payout was calculated", actor.Read, http.StatusOK,
	}, s.readStatement)
	write(a, route{
		"POST " + walletPath + "/prestige", "takePrestige",
		"Give up a whole balance for the next prestige", actor.Economy, http.StatusOK,
	}, s.takePrestige)
	write(a, route{
		"POST " + communityPath + "/adjustments", "adjustBalance", "Give or take currency", actor.Economy, http.StatusCreated,
	}, s.adjust)
	write(a, route{"POST " + walletPath + "/reset", "resetBalance", "Bring a balance to zero", actor.Economy, http.StatusOK},
		s.resetBalance)
	write(a, route{
		"POST " + communityPath + "/economy/reset", "resetBalances",
		"Bring every balance to zero", actor.Economy, http.StatusNoContent,
	}, s.resetBalances)
}

// OfWallet is the parameters of every route under a wallet.
type OfWallet struct {
	InCommunity
	Holder string `path:"nickname" doc:"A nickname, a member's name, id:N, discord:N or external:ID."`
}

// WalletAnswer is what a member holds.
type WalletAnswer struct {
	Person
	// Prestige hides the person's, to be given even at zero.
	Prestige    int          `json:"prestige" doc:"How many times they have given up their balance for prestige."`
	Currency    string       `json:"currency" doc:"The currency's name."`
	Balance     money.Amount `json:"balance" doc:"Below zero for a member in debt."`
	EarnedToday money.Amount `json:"earned_today" doc:"What counts toward the daily cap."`
}

func walletOf(w currency.Wallet) WalletAnswer {
	return WalletAnswer{personOf(w.Player), w.Player.Prestige, w.Currency, w.Balance, w.EarnedToday}
}

func walletOrError(w currency.Wallet, err error) (WalletAnswer, error) { return walletOf(w), err }

func (s *server) getWallet(ctx context.Context, by actor.Actor, in OfWallet) (WalletAnswer, error) {
	return walletOrError(s.app.Economy.Wallet(ctx, by, in.Community, community.ParseWho(in.Holder)))
}

type holding struct {
	Person
	Balance money.Amount `json:"balance" doc:"Below zero for a member in debt."`
}

type walletList struct {
	Wallets []holding `json:"wallets" doc:"The largest first."`
	Continuation
}

func (s *server) listWallets(ctx context.Context, by actor.Actor, in communityPage) (walletList, error) {
	found, err := s.app.EconomyAdmin.Holdings(ctx, by, in.Community, in.request())
	return walletList{each(found.Items, func(h admin.Holding) holding {
		return holding{personOf(h.Player), h.Balance}
	}), Continuation{found.More}}, err
}

// payoutAnswer is all zeros for a seat that nothing was paid for.
type payoutAnswer struct {
	Base     money.Amount          `json:"base" doc:"For playing."`
	Outcome  money.Amount          `json:"outcome" doc:"pool · score / 20000."`
	Upset    money.Amount          `json:"upset" doc:"pool · max(0, score − expected) / 20000."`
	Position money.Amount          `json:"position" doc:"pool · (players − position + 1) / players."`
	Streak   money.Amount          `json:"streak" doc:"2% of the lines above for each win in the streak, up to the streak cap."`
	Repeat   money.Amount          `json:"repeat" doc:"Zero or negative: for meeting the same opponent again."`
	Cap      money.Amount          `json:"cap" doc:"Zero or negative: the amount over the daily cap."`
	Total    money.Amount          `json:"total" doc:"The sum of the lines."`
	Barred   currency.NoPayReason  `json:"barred,omitempty" enum:"board,regular,member,not_in_server,role,account_too_new,reset" doc:"Why the seat earned nothing."`
	Fate     currency.PayoutStatus `json:"fate,omitempty" enum:"stands,taken_back,waived" doc:"Waived if it was reversed after the balance had been reset."`
	Inputs   *inputs               `json:"inputs,omitempty" doc:"The figures from which the lines were calculated."`
}

type inputs struct {
	Terms
	Score    int          `json:"score" doc:"The side's mean score, in basis points."`
	Expected int          `json:"expected" doc:"Its mean expected score, in basis points."`
	Position int          `json:"position" doc:"On classic, highscore and time boards: the player's position just after the result."`
	Players  int          `json:"players" doc:"On classic, highscore and time boards: how many players were on the board."`
	Wins     int          `json:"wins" doc:"Wins in a row, counted only as far as they affect the payout."`
	Meetings int          `json:"meetings" doc:"Results against the most frequent opponent in 7 days, or entries today, including this one."`
	Earned   money.Amount `json:"earned" doc:"The day's other payouts."`
}

func payoutOf(p *currency.Payout) payoutAnswer {
	if p == nil {
		return payoutAnswer{}
	}
	l, f := p.Lines, p.Performance
	return payoutAnswer{
		l.Base, l.Outcome, l.Upset, l.Position, l.Streak, l.Repeat, l.Cap, l.Total(), p.NoPayReason, p.Status,
		&inputs{Terms(p.Rates), f.Score, f.Expected, f.Position, f.Players, p.Past.Wins, p.Past.Meetings, p.Past.Earned},
	}
}

type statementQuery struct {
	OfWallet
	Paging
}

type statementLine struct {
	ID      int64         `json:"id" doc:"Its id. Later ones have higher ids."`
	At      time.Time     `json:"at" doc:"When it happened."`
	Reason  ledger.Reason `json:"reason" doc:"Why, such as payout, reversal, purchase or adjustment."`
	Amount  money.Amount  `json:"amount" doc:"Below zero for what left the wallet."`
	Balance money.Amount  `json:"balance" doc:"The balance just after this line."`
	Note    string        `json:"note,omitempty" doc:"An admin's reason, or the name of what was bought or bid for."`
	By      signature     `json:"by" doc:"Who caused it."`
	Undoes  int64         `json:"undoes,omitempty" doc:"The id of the line that this one reverses."`
	Result  id.Result     `json:"result_id,omitempty" doc:"For a payout and its reversal."`
	Payout  *payoutAnswer `json:"payout,omitempty" doc:"For a payout and its reversal."`
}

type statement struct {
	Lines []statementLine `json:"lines" doc:"The latest first."`
	Continuation
}

func (s *server) readStatement(ctx context.Context, by actor.Actor, in statementQuery) (statement, error) {
	found, err := s.app.Economy.Statement(ctx, by, in.Community, community.ParseWho(in.Holder), in.request())
	return statement{each(found.Items, func(l currency.Line) statementLine {
		line := statementLine{
			ID: l.ID, At: l.At, Reason: l.Reason, Amount: l.Amount, Balance: l.Balance,
			Note: l.Note, By: signatureOf(l.By), Undoes: l.Undoes,
		}
		if l.Payout != nil {
			line.Result, line.Payout = l.Payout.Result, new(payoutOf(l.Payout))
		}
		return line
	}), Continuation{found.More}}, err
}

type prestigeRequest struct {
	Balance money.Amount `json:"balance,omitempty" doc:"The balance that the member agreed to give up; refused if it has changed."`
}

func (s *server) takePrestige(ctx context.Context, by actor.Actor, in OfWallet, body prestigeRequest) (WalletAnswer, error) {
	return walletOrError(s.app.Shop.Prestige(ctx, by, in.Community, community.ParseWho(in.Holder), body.Balance))
}

// AdminReason is an admin's reason for changing a balance.
type AdminReason struct {
	Reason string `json:"reason" doc:"It is shown to the member, and in the log."`
}

type adjustment struct {
	Who
	Amount money.Amount `json:"amount" doc:"Negative to take currency. The balance cannot go below zero."`
	AdminReason
}

func (s *server) adjust(ctx context.Context, by actor.Actor, in InCommunity, body adjustment) (WalletAnswer, error) {
	return walletOrError(s.app.EconomyAdmin.Adjust(ctx, by, in.Community, body.who(), body.Amount, body.Reason))
}

func (s *server) resetBalance(ctx context.Context, by actor.Actor, in OfWallet, body AdminReason) (WalletAnswer, error) {
	return walletOrError(s.app.EconomyAdmin.Reset(ctx, by, in.Community, community.ParseWho(in.Holder), body.Reason))
}

func (s *server) resetBalances(ctx context.Context, by actor.Actor, in InCommunity, body AdminReason) (nothing, error) {
	return nothing{}, s.app.EconomyAdmin.ResetAll(ctx, by, in.Community, body.Reason)
}
