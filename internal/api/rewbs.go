package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) rewbsRoutes(a area) {
	read(a, route{
		"GET /rewbs", "getCatalogue", "Read the game's prices, odds, cards, foods and cosmetics", actor.Read, http.StatusOK,
	}, s.getCatalogue)
	read(a, route{"GET /ranks/richest", "listRichest", "List the site's players by rewbs", actor.Read, http.StatusOK},
		s.listRichest)
	read(a, route{
		"GET " + playerPath + "/collection", "getCollection", "Read all that a player has in Rewbs", actor.Read, http.StatusOK,
	}, s.getCollection)
	readAsPlayer(a, route{
		"GET " + playerPath + "/statement", "readRewbsStatement",
		"Read the statement of a player's rewbs", actor.Rewbs, http.StatusOK,
	}, s.readRewbsStatement)
	play(a, route{"POST " + playerPath + "/daily", "takeDaily", "Take the daily gift", actor.Rewbs, http.StatusCreated},
		s.takeDaily)
	play(a, route{
		"POST " + playerPath + "/packs", "openPack",
		"Open a pack: one that a milestone earned, or else a bought one", actor.Rewbs, http.StatusCreated,
	}, s.openPack)
	play(a, route{
		"POST " + playerPath + "/cosmetics", "buyCosmetic",
		"Buy a cosmetic, for any of the player's bews to wear", actor.Rewbs, http.StatusCreated,
	}, s.buyCosmetic)
	play(a, route{"PUT " + playerPath + "/team", "setTeam", "Replace a player's team", actor.Rewbs, http.StatusOK}, s.setTeam)
}

type holdings struct {
	Nickname    string         `json:"nickname" doc:"The player."`
	Rewbs       money.Amount   `json:"rewbs" doc:"Negative for a debt, which a reversal can cause."`
	Daily       money.Amount   `json:"daily" doc:"What the daily gift would be now."`
	DailyAt     *time.Time     `json:"daily_at" doc:"When it can next be taken; null if it can be now."`
	SummonPrice money.Amount   `json:"summon_price" doc:"Zero for the first."`
	FreePacks   int            `json:"free_packs" doc:"Earned at milestones, and not yet opened."`
	Bews        []bewAnswer    `json:"bews" doc:"The team first."`
	Cards       []battle.Card  `json:"cards" doc:"A code for each copy."`
	Cosmetics   []bew.Cosmetic `json:"cosmetics" doc:"Their codes."`
	Team        lineup         `json:"team" doc:"The team that fights. Until the player chooses one, it is their strongest bews."`
}

func (s *server) getCollection(ctx context.Context, by actor.Actor, in Playing) (holdings, error) {
	c, err := s.collectionOf(ctx, by, in.Player)
	return holdings{
		c.Nickname, c.Balance, c.Daily, timeOrNull(c.DailyAt), c.SummonPrice, c.FreePacks,
		each(c.Bews, bewOf), list(c.Cards.Copies()), list(c.Cosmetics), lineupOf(c.Team),
	}, err
}

// collectionOf needs no right to read one by its nickname.
func (s *server) collectionOf(ctx context.Context, by actor.Actor, name string) (collection.Collection, error) {
	if name != self && !strings.Contains(name, ":") {
		return s.app.Collections.Get(ctx, name)
	}
	by, err := s.as(ctx, by, name)
	if err != nil {
		return collection.Collection{}, err
	}
	return s.app.Collections.Own(ctx, by)
}

type lineup struct {
	Bews      []fighter     `json:"bews" doc:"One to four, the front one first."`
	Map       battle.Card   `json:"map,omitempty" doc:"A card's code."`
	Responses []battle.Card `json:"responses,omitempty" doc:"Up to three codes."`
}

type fighter struct {
	ID   bew.ID      `json:"id" doc:"The bew."`
	Name string      `json:"name,omitempty" doc:"Given in responses, and ignored in requests."`
	Item battle.Card `json:"item,omitempty" doc:"A card's code. Each holder needs a copy."`
}

func lineupOf(t battle.Team) lineup {
	return lineup{each(t.Bews, func(f battle.Fighter) fighter { return fighter{f.ID, f.DisplayName(), f.Item} }), t.Map, t.Responses}
}

// team is nil for a lineup that was left out.
func (l *lineup) team() *battle.Team {
	if l == nil {
		return nil
	}
	bews := each(l.Bews, func(f fighter) battle.Fighter { return battle.Fighter{ID: f.ID, Item: f.Item} })
	return &battle.Team{Bews: bews, Map: l.Map, Responses: l.Responses}
}

func (s *server) setTeam(ctx context.Context, by actor.Actor, _ Playing, body lineup) (lineup, error) {
	team, err := s.app.Collections.SetTeam(ctx, by, *body.team())
	return lineupOf(team), err
}

type dailyGift struct {
	Amount money.Amount `json:"amount" doc:"What was given."`
	Rewbs  money.Amount `json:"rewbs" doc:"The balance after."`
	NextAt time.Time    `json:"next_at" doc:"When the next can be taken."`
}

func (s *server) takeDaily(ctx context.Context, by actor.Actor, _ Playing, _ nothing) (dailyGift, error) {
	got, err := s.app.Wallets.Daily(ctx, by)
	return dailyGift{got.Daily, got.Balance, got.DailyAt}, err
}

type shownPrice struct {
	Price *money.Amount `json:"price,omitempty" doc:"The price that the player saw. It is refused if that has changed."`
}

type openedPack struct {
	Price money.Amount `json:"price" doc:"What it cost."`
	Cards []gameCard   `json:"cards" doc:"What it held."`
}

func (s *server) openPack(ctx context.Context, by actor.Actor, _ Playing, body shownPrice) (openedPack, error) {
	pack, err := s.app.Collections.OpenPack(ctx, by, body.Price)
	return openedPack{pack.Price, gameCardsOf(ctx, pack.Cards)}, err
}

type wantedCosmetic struct {
	Cosmetic string `json:"cosmetic" doc:"Its code."`
}

func (s *server) buyCosmetic(ctx context.Context, by actor.Actor, _ Playing, body wantedCosmetic) (cosmeticOnSale, error) {
	c, err := s.app.Collections.BuyCosmetic(ctx, by, body.Cosmetic, terms.Unseen)
	return cosmeticOf(ctx, c), err
}

type playingPage struct {
	Playing
	Paging
}

type rewbsLine struct {
	At      time.Time     `json:"at" doc:"When it happened."`
	Reason  ledger.Reason `json:"reason" doc:"Such as daily, summon or duel."`
	Amount  money.Amount  `json:"amount" doc:"Negative for an amount that left the wallet."`
	Balance money.Amount  `json:"balance" doc:"The balance just after this line."`
	Other   string        `json:"other,omitempty" doc:"The nickname of the other player in the transfer."`
}

type rewbsStatement struct {
	Lines []rewbsLine `json:"lines" doc:"The latest first."`
	Continuation
}

func (s *server) readRewbsStatement(ctx context.Context, by actor.Actor, in playingPage) (rewbsStatement, error) {
	found, err := s.app.Wallets.Statement(ctx, by, in.request())
	return rewbsStatement{each(found.Items, func(l wallet.Line) rewbsLine { return rewbsLine(l) }), Continuation{found.More}}, err
}

type richestPlayer struct {
	Position int          `json:"position" doc:"Shared by equal balances."`
	Nickname string       `json:"nickname" doc:"The player."`
	Balance  money.Amount `json:"rewbs" doc:"What they have."`
}

type richList struct {
	Players []richestPlayer `json:"players" doc:"The richest first."`
	Continuation
}

func (s *server) listRichest(ctx context.Context, _ actor.Actor, in Paging) (richList, error) {
	found, err := s.app.Wallets.Richest(ctx, in.request())
	return richList{each(found.Items, func(r wallet.Ranked) richestPlayer { return richestPlayer(r) }), Continuation{found.More}}, err
}
