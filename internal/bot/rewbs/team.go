package rewbs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
)

// changeTeam changes the parts that it is given, and shows the team.
func changeTeam(c *command.Call, own collection.Collection) (_ command.Reply, err error) {
	team := own.Team
	if len(c.Values) > 0 {
		if team, err = readTeam(c, own); err != nil {
			return command.Reply{}, err
		}
		if team, err = c.App.Collections.SetTeam(c.Once(), c.Actor, team); err != nil {
			return command.Reply{}, err
		}
	}
	var lines []string
	for i, f := range team.Bews {
		lines = append(lines, fmt.Sprintf("`%d` **%s** · %s", i+1, command.Escape(f.DisplayName()), c.Say(describeBew(f.ID))))
		if f.Item != "" {
			lines = append(lines, "-# "+cardLine(c.Localizer, f.Item))
		}
	}
	if len(lines) == 0 {
		lines = append(lines, c.Say(i18n.M("bot.bews.none").With("Command", command.Raw(c.Command("rewbs summon")))))
	}
	for _, card := range append([]battle.Card{team.Map}, team.Responses...) {
		if card != "" {
			lines = append(lines, cardLine(c.Localizer, card))
		}
	}
	return command.Reply{Message: c.Embed(command.Crimson, c.Language.Say(i18n.M("bot.team.title")), lines...)}, nil
}

// readTeam keeps the bews, the map or the responses if none of them is named, and each bew its item.
func readTeam(c *command.Call, own collection.Collection) (battle.Team, error) {
	team := own.Team
	var named []battle.Fighter
	var responses []battle.Card
	for n := range battle.MaxBews {
		number := strconv.Itoa(n + 1)
		if c.Text("bew"+number) != "" {
			which, err := pick(c, own, "bew"+number)
			if err != nil {
				return team, err
			}
			named = append(named, battle.Fighter{ID: which})
			if i := slices.IndexFunc(own.Team.Bews, func(f battle.Fighter) bool { return f.ID == which }); i >= 0 {
				named[len(named)-1] = own.Team.Bews[i]
			}
		}
		if card := c.Text("response" + number); card != "" {
			responses = append(responses, battle.Card(card))
		}
	}
	if named != nil {
		team.Bews = named
	}
	if responses != nil {
		team.Responses = responses
	}
	team.Map = cmp.Or(battle.Card(c.Text("map")), team.Map)
	for i := range team.Bews {
		team.Bews[i].Item = cmp.Or(battle.Card(c.Text("item"+strconv.Itoa(i+1))), team.Bews[i].Item)
	}
	return team, nil
}
