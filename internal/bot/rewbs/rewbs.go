// Package rewbs is the pet game in Discord. It is played across the whole site,
// and so in any server that the bot is in.
package rewbs

import (
	"context"
	"slices"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/money"
)

// Area declares the package's commands.
func Area() command.Area {
	own := func(name string) command.Option { return command.Pick(name, suggestBews(ownCollection)).As("bew") }
	cards := func(name string, kind battle.CardKind) command.Option {
		return command.Pick(name, suggestCards(ownCollection, kind)).As(strings.TrimRight(name, "1234") + "_card")
	}
	area := command.Area{
		Name: i18n.M("bot.area.rewbs"),
		Commands: []command.Command{
			{Path: "play", Run: openTable, Public: true, Options: []command.Option{
				command.OneOf("mode", casualgame.Modes(), casualgame.Mode.Name),
				command.Number("seats", casualgame.MinSeats, casualgame.MaxSeats),
			}},
			{Path: "rewbs summon", Run: playing(offerSummon)},
			{Path: "rewbs bews", Run: showBews, Options: []command.Option{command.User("player")}},
			{Path: "rewbs view", Run: playing(showBew), Public: true, Options: []command.Option{own("bew").As("any_bew").Require()}},
			{
				Path: "rewbs rename", Run: playing(rename), Options: []command.Option{
					own("bew").Require(), command.Text("name", bew.MaxNameLength).As("bew_name").Require(),
				},
			},
			{Path: "rewbs team", Run: playing(changeTeam), Options: []command.Option{
				own("bew1"), own("bew2"), own("bew3"), own("bew4"), cards("map", battle.Map),
				cards("response1", battle.Response), cards("response2", battle.Response), cards("response3", battle.Response),
				cards("item1", battle.Item), cards("item2", battle.Item), cards("item3", battle.Item), cards("item4", battle.Item),
			}},
			{
				Path: "rewbs breed", Run: playing(offerBreeding),
				Options: []command.Option{own("bew1").Require(), own("bew2").Require()},
			},
			{Path: "rewbs feed", Run: playing(feed), Options: []command.Option{own("bew").Require(), command.Switch("feast")}},
			{Path: "rewbs dance", Run: playing(startDance), Options: []command.Option{own("bew").Require()}},
			{
				Path: "rewbs dress", Run: playing(dress),
				Options: []command.Option{own("bew").Require(), command.Pick("cosmetic", suggestCosmetics)},
			},
			{Path: "rewbs pack", Run: playing(offerPack)},
			{Path: "rewbs buy", Run: offerBundles},
			{Path: "rewbs daily", Run: claimDaily},
			{Path: "rewbs run", Run: showRun, Public: true},
			{Path: "rewbs arena", Run: showArena},
			{Path: "rewbs journey", Run: showJourney},
			{Path: "rewbs album", Run: showAlbum},
			{Path: "rewbs cup", Run: showCups},
			{
				Path: "rewbs duel", Run: startDuel, Public: true,
				Options: []command.Option{command.User("opponent").As("rival"), command.Switch("practice")},
			},
			{Path: "rewbs trade", Run: playing(offerTrade), Public: true, Options: []command.Option{
				command.User("player").As("trader").Require(),
				own("give-bew"), command.Pick("give-card", suggestCards(ownCollection, battle.CardKinds()...)),
				command.Number("give-rewbs", 0, int64(money.Max)),
				command.Pick("get-bew", suggestBews(theirCollection)), command.Pick("get-card",
					suggestCards(theirCollection, battle.CardKinds()...)), command.Number("get-rewbs", 0, int64(money.Max)),
			}},
			{Path: "rewbs trades", Run: showTrades},
			{Path: "rewbs send", Run: send, Options: []command.Option{
				command.User("player").As("receiver").Require(),
				command.Number("amount", 1, int64(money.Max)).As("give-rewbs").Require(),
			}},
			{Path: "rewbs market", Run: showMarket, Options: marketOptions()},
			{
				Path: "rewbs sell", Run: playing(sell),
				Options: []command.Option{own("bew").Require(), command.Number("price", 1, int64(money.Max)).As("bew_price")},
			},
			{
				Path: "rewbs ranks", Run: showRanks,
				Options: []command.Option{command.OneOf("by", []ranking{byLevel, byRewbs, byArena}, ranking.name)},
			},
			{Path: "rewbs release", Run: playing(offerRelease), Options: []command.Option{own("bew").Require()}},
		},
		Controls: []command.Control{
			{Name: "summon", Run: summon}, {Name: "breed", Run: breed},
			{Name: "pack", Run: openPack}, {Name: "release", Run: release},
			{Name: "step", Run: takeStep}, {Name: "cosmetic", Run: buyCosmetic}, {Name: "ranks", Run: showRanks},
			{Name: "market", Run: showMarket}, {Name: "listing", Run: showListing}, {Name: "adopt", Run: buyListing},
			{Name: "attack", Run: attack}, {Name: "album", Run: takeAlbumPrizes}, {Name: "cup", Run: enterCup},
			{Name: "accept", Run: accept}, {Name: "decline", Run: decline},
			{Name: "trades", Run: showTrades}, {Name: "swap", Run: confirmTrade}, {Name: "unswap", Run: cancelTrade},
		},
	}
	for i := range area.Commands {
		area.Commands[i].Anywhere = true
	}
	for i := range area.Controls {
		area.Controls[i].Anywhere = true
	}
	return area
}

// A finder finds whose collection an option is about.
type finder func(*command.Call) (collection.Collection, error)

func ownCollection(c *command.Call) (collection.Collection, error) {
	return c.App.Collections.Own(c.Context, c.Actor)
}

// theirCollection is that of the player in the command, of whom Discord says only the id while an option is typed.
func theirCollection(c *command.Call) (collection.Collection, error) {
	nickname, err := c.App.GuildSync.Nickname(c.Context, c.Text("player"))
	if err != nil {
		return collection.Collection{}, err
	}
	return c.App.Collections.Get(c.Context, nickname)
}

func playing(run func(*command.Call, collection.Collection) (command.Reply, error)) command.Handler {
	return command.With(ownCollection, run)
}

func suggestBews(find finder) func(*command.Call, string) ([]command.Suggestion, error) {
	return func(c *command.Call, typed string) ([]command.Suggestion, error) {
		of, err := find(c)
		return command.Matching(typed, of.Bews, func(b collection.Bew) command.Suggestion {
			return command.Suggestion{Value: b.ID.String(), Label: b.Name + " · " + c.Language.Say(describeBew(b.ID))}
		}), err
	}
}

func suggestCards(find finder, kinds ...battle.CardKind) func(*command.Call, string) ([]command.Suggestion, error) {
	return func(c *command.Call, typed string) ([]command.Suggestion, error) {
		of, err := find(c)
		held := slices.DeleteFunc(slices.Compact(of.Cards.Cards()), func(card battle.Card) bool {
			return !slices.Contains(kinds, card.Kind())
		})
		return command.Matching(typed, held, func(card battle.Card) command.Suggestion {
			return command.Suggestion{
				Value: string(card), Label: c.Language.Say(card.Name()) + " · " + c.Language.Say(card.Description()),
			}
		}), err
	}
}

// pick reads an option as the name of a bew in a collection, or else as any bew's id.
func pick(c *command.Call, of collection.Collection, option string) (bew.ID, error) {
	typed := c.Text(option)
	if i := slices.IndexFunc(of.Bews, func(b collection.Bew) bool { return text.Plain(b.Name) == text.Plain(typed) }); i >= 0 {
		return of.Bews[i].ID, nil
	}
	if len(typed) <= bew.MaxNameLength {
		return bew.ID{}, apperr.NotFound("bew_name_unknown").With("Name", typed).With("Owner", of.Nickname)
	}
	return bew.Parse(typed)
}

// confirm asks before something is spent or lost. The last argument of its button is the key for Call.OnceFor.
func confirm(c *command.Call, m client.Message, style discord.ButtonStyle, label i18n.Message, id string) (command.Reply, error) {
	m.Rows = []command.Row{{c.Button(style, label, command.ID(id, c.ID))}}
	return command.Reply{Message: m}, nil
}

func confirmed(c *command.Call) context.Context { return c.OnceFor(c.Arg(max(0, len(c.Args)-1))) }
