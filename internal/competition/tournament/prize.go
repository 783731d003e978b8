package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/money"
)

// The limits of prizes.
const (
	MaxPrizePlace  = 32
	MaxPrizeAmount = currency.MaxAmount
	trophies       = 3
)

// A Prize is for one place.
type Prize struct {
	Place   int          `json:"place" doc:"From 1 to 32."`
	Amount  money.Amount `json:"amount,omitempty" doc:"In the community's currency. Shared places split their sum, and a team its share."`
	Product id.Product   `json:"product_id,omitempty" doc:"A product of the shop, such as a role, for each player in that place."`
}

// Message says what the prize is.
func (p Prize) Message() i18n.Message {
	if p.Amount != 0 && p.Product != 0 {
		return i18n.M("tournament.prize_both").Int("Amount", int(p.Amount))
	}
	return Award{Amount: p.Amount, Product: p.Product}.describe()
}

func checkPrizes(prizes []Prize) error {
	for i, p := range prizes {
		field := fmt.Sprintf("prizes[%d].", i)
		if slices.ContainsFunc(prizes[:i], func(other Prize) bool { return other.Place == p.Place }) {
			return apperr.Invalid("prize_twice").Int("Place", p.Place).At(field + "place")
		}
		least := 1
		if p.Product != 0 {
			least = 0
		}
		if err := cmp.Or(apperr.CheckRange(field+"place", p.Place, 1, MaxPrizePlace),
			apperr.CheckRange(field+"amount", int(p.Amount), least, MaxPrizeAmount)); err != nil {
			return err
		}
	}
	return nil
}

// authorizePrizes keeps them to admins, since they make money.
func (t *loaded) authorizePrizes(prizes []Prize) error {
	if err := t.Board.Access.Require(community.ManageEconomy); err != nil {
		return apperr.At("prizes", err)
	}
	economy, err := currency.Load(t.tx, t.Board.Access.Community)
	if err != nil {
		return err
	}
	products, err := shop.ProductsOf(t.tx, t.Board.Community)
	if err != nil {
		return err
	}
	for i, p := range prizes {
		if p.Product != 0 && !slices.ContainsFunc(products, func(sold shop.Product) bool { return sold.ID == p.Product }) {
			return apperr.NotFound("product_unknown").At(fmt.Sprintf("prizes[%d].product_id", i))
		}
		if err := economy.RequireLaunched(); p.Amount != 0 && err != nil {
			return apperr.At(fmt.Sprintf("prizes[%d].amount", i), err)
		}
	}
	return nil
}

// An Award is a player's amount, or their product, of a prize.
type Award struct {
	Entrant id.Entrant
	Player  id.Player
	Amount  money.Amount
	Product id.Product
}

type storedAward struct {
	id int64
	Award
}

const awardColumns = `id, entrant_id, player_id, amount, product_id`

func (a *storedAward) fields() []any {
	return []any{&a.id, &a.Entrant, &a.Player, &a.Amount, db.Null(&a.Product)}
}

func (t *loaded) storedAwards() ([]storedAward, error) {
	return db.All(t.tx, (*storedAward).fields, `SELECT `+awardColumns+` FROM prizes WHERE tournament_id = $1 ORDER BY id`, t.ID)
}

// awardsDue gives what the placings earn. A computer opponent's share stays unpaid.
func (t *loaded) awardsDue(placings []bracket.Placing) (due []Award, err error) {
	if t.Status != Finished || len(t.Prizes) == 0 {
		return nil, nil
	}
	amounts, products := map[int]money.Amount{}, map[int]id.Product{}
	for _, p := range t.Prizes {
		amounts[p.Place], products[p.Place] = p.Amount, p.Product
	}
	if err := t.name(); err != nil {
		return nil, err
	}
	for i, share := range bracket.Shares(placings, amounts) {
		e, product := t.entrants[placings[i].Entrant-1], products[placings[i].Place]
		for _, p := range e.Players {
			if e.Disqualified || p.Regular {
				continue
			}
			if each := share / money.Amount(len(e.Players)); each > 0 {
				due = append(due, Award{Entrant: e.ID, Player: p.ID, Amount: each})
			}
			if product != 0 {
				due = append(due, Award{Entrant: e.ID, Player: p.ID, Product: product})
			}
		}
	}
	return due, nil
}

// awardChanges gives the awards that stand and are not due, and those that are due and do not stand.
func (t *loaded) awardChanges(placings []bracket.Placing) (undue []storedAward, unpaid []Award, err error) {
	if unpaid, err = t.awardsDue(placings); err != nil {
		return nil, nil, err
	}
	stored, err := t.storedAwards()
	for _, a := range stored {
		if i := slices.Index(unpaid, a.Award); i >= 0 {
			unpaid = slices.Delete(unpaid, i, i+1)
		} else {
			undue = append(undue, a)
		}
	}
	return undue, unpaid, err
}

// movePrizes pays each prize once, and takes it back when the placings no longer give it.
func (t *loaded) movePrizes(placings []bracket.Placing) error {
	undue, unpaid, err := t.awardChanges(placings)
	if err != nil {
		return err
	}
	for _, a := range undue {
		if err := t.takeBack(a); err != nil {
			return err
		}
	}
	for _, a := range unpaid {
		if err := t.give(a); err != nil {
			return err
		}
	}
	return nil
}

func (t *loaded) transfer(a storedAward, reason ledger.Reason, from, to ledger.Account) error {
	_, err := ledger.Book{Tx: t.tx, Currency: t.Board.Community, By: t.Board.Access.Actor}.Post(ledger.Transfer{
		Source: from, Destination: to, Amount: a.Amount, Reason: reason, Cause: ledger.Cause(string(reason), a.id), Note: t.Name,
	})
	return err
}

func (t *loaded) give(award Award) error {
	a := storedAward{Award: award}
	err := t.tx.Row(`INSERT INTO prizes (tournament_id, entrant_id, player_id, amount, product_id) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		t.ID, a.Entrant, a.Player, a.Amount, db.Null(&a.Product)).Scan(&a.id)
	if err != nil {
		return err
	}
	if a.Product != 0 {
		err = shop.GivePrize(t.tx, t.Board.Access, a.Player, a.Product)
	} else {
		err = t.transfer(a, ledger.Prize, ledger.Mint, ledger.Wallet(a.Player))
	}
	if err != nil {
		return err
	}
	return notification.Send(t.tx, t.notice(notification.PrizeWon).Nest("Prize", a.describe()), 0, a.Player)
}

func (t *loaded) takeBack(a storedAward) error {
	if err := t.tx.Exec(`DELETE FROM prizes WHERE id = $1`, a.id); err != nil {
		return err
	}
	if err := notification.Send(t.tx, t.notice(notification.PrizeTakenBack).Nest("Prize", a.describe()), 0, a.Player); err != nil {
		return err
	}
	if a.Product == 0 {
		return t.transfer(a, ledger.PrizeReturned, ledger.Wallet(a.Player), ledger.Mint)
	}
	elsewhere, err := t.tx.Row(`SELECT 1 FROM prizes WHERE player_id = $1 AND product_id = $2 LIMIT 1`, a.Player, a.Product).Find(new(int))
	if err != nil {
		return err
	}
	return shop.TakePrize(t.tx, t.Board.Access, a.Player, a.Product, elsewhere)
}

func (a Award) describe() i18n.Message {
	if a.Product != 0 {
		return i18n.M("tournament.prize_item")
	}
	return i18n.M("tournament.prize_amount").Int("Amount", int(a.Amount))
}

// trophyChanges gives the entrants whose trophies are not those of the placings, as they should be.
func (t *loaded) trophyChanges(placings []bracket.Placing) (changed []Entrant) {
	places := map[bracket.Entrant]int{}
	for _, p := range placings {
		if t.Status == Finished && p.Place <= trophies && !t.entrants[p.Entrant-1].Disqualified && t.earnedTrophy(p.Entrant) {
			places[p.Entrant] = p.Place
		}
	}
	for i := range t.entrants {
		if e, due := &t.entrants[i], places[bracket.Entrant(i+1)]; e.Trophy != due {
			e.Trophy = due
			changed = append(changed, *e)
		}
	}
	return changed
}

// earnedTrophy asks for a win in an automatic tournament, where entering is all that a player does, and four entrants all place.
func (t *loaded) earnedTrophy(e bracket.Entrant) bool {
	won := func(f fixture.Fixture) bool { return f.Status == bracket.Played && f.Winner == e }
	return !t.Automatic || slices.ContainsFunc(t.fixtures, won)
}

// conclude finishes a tournament whose fixtures are all decided, or has it run again once they are not.
func (t *loaded) conclude(state bracket.State) error {
	finishes := t.Status == Running && state.Finished()
	switch {
	case finishes:
		t.Status, t.FinishedAt = Finished, t.tx.Now()
		if err := t.log("tournament_finished"); err != nil {
			return err
		}
		if err := t.tell(t.notice(notification.TournamentFinished), t.entrants...); err != nil {
			return err
		}
	case t.FinishedAt.IsZero():
		return nil
	case t.Status == Finished && !state.Finished():
		t.Status, t.FinishedAt = Running, time.Time{}
	}
	moved := t.trophyChanges(state.Placings)
	if err := t.saveEntrants(moved...); err != nil {
		return err
	}
	if err := t.movePrizes(state.Placings); err != nil || t.Status != Finished || !finishes && moved == nil {
		return err
	}
	return t.sendFinished(state.Placings)
}
