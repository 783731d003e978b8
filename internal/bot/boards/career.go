package boards

import (
	"fmt"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/web/urls"
)

func showRank(c *command.Call, b board.View) (command.Reply, error) {
	who, err := c.Who("player")
	if err != nil {
		return command.Reply{}, err
	}
	ref, err := askedSplit(c, b)
	if err != nil {
		return command.Reply{}, err
	}
	career, err := c.App.Boards.Career(c.Context, c.Actor, ref, who, 0)
	if err != nil {
		return command.Reply{}, err
	}
	b = career.View
	if len(career.Standings) == 0 || career.Standings[0].Position == 0 {
		return notListed(c, b, career.Player)
	}
	v, s := c.Public(), career.Standings[0]
	row := images.OfStandings(v.Language, board.Standings{View: b, Rows: career.Standings[:1]}, 0).Rows[0]
	lines := []string{line(v, row, s.Player), v.Say(i18n.M("bot.rank.of").Int("Position", s.Position).Int("Total", career.Total))}
	if s.Streak > 1 {
		lines = append(lines, v.Say(i18n.M("bot.rank.streak").Int("Length", s.Streak)))
	}
	if len(career.BestWins) > 0 {
		best := career.BestWins[0]
		lines = append(lines,
			v.Say(i18n.M("bot.rank.best").With("Name", best.Opponent.Name).With("Rating", b.Show(v.Language, best.Rating))))
	}
	m := v.Embed(command.Crimson, b.Name, lines...)
	m.Rows = []command.Row{v.Link(i18n.M("bot.open"), urls.Player(b.Ref(), s.Player.ID))}
	return command.Reply{Message: m, Public: true}, nil
}

func showVersus(c *command.Call, b board.View) (command.Reply, error) {
	who, err := c.Who("player")
	if err != nil {
		return command.Reply{}, err
	}
	against, err := c.Who("opponent")
	if err != nil {
		return command.Reply{}, err
	}
	member, err := c.App.Communities.Member(c.Context, c.Actor, c.Access.Slug, who)
	if err != nil {
		return command.Reply{}, err
	}
	rival, err := c.App.Boards.HeadToHead(c.Context, c.Actor, b.Ref(), who, against)
	if err != nil {
		return command.Reply{}, err
	}
	v := c.Public()
	lines := []string{
		fmt.Sprintf("%s  %d × %d  %s", v.Name(member.Person), rival.Won, rival.Lost, v.Name(rival.Player)),
		v.Say(i18n.M("bot.versus.games").Count(rival.Won+rival.Drawn+rival.Lost).Int("Drawn", rival.Drawn)),
	}
	if b.Type.Rated() {
		var pairing board.Pairing
		pairing, err = c.App.Boards.Chances(c.Context, c.Actor, b.Ref(), []community.Who{who}, []community.Who{against}, true)
		lines = append(lines,
			v.Say(i18n.M("bot.versus.chance").With("Name", member.Name).With("Chance", percent(v, pairing[0].Chance))))
	}
	return command.Reply{Message: v.Embed(command.Crimson, b.Name, lines...), Public: true}, err
}

func percent(v command.Localizer, chance float64) string {
	return v.Language.Number(100*chance, 0) + "%"
}

func askTeams(c *command.Call, b board.View) (command.Reply, error) {
	return c.Tell(i18n.M("bot.teams.ask").Int("Max", rating.MaxSplit),
		c.People(i18n.M("bot.teams.pick"), command.ID("teams", b.Slug), 2, rating.MaxSplit))
}

func splitTeams(c *command.Call, b board.View) (command.Reply, error) {
	var players []community.Who
	for _, user := range c.Picked {
		p, err := c.PlayerInServer(user)
		if err != nil {
			return command.Reply{}, err
		}
		players = append(players, community.Who{ID: p.ID})
	}
	pairing, err := c.App.Boards.FairTeams(c.Context, c.Actor, b.Ref(), players)
	v := c.Public()
	var lines []string
	for i, team := range pairing {
		lines = append(lines, v.Say(i18n.M("bot.teams.side").Int("Number", i+1).
			With("Rating", b.Show(v.Language, team.Rating)).With("Chance", percent(v, team.Chance))))
		for _, p := range team.Players {
			lines = append(lines, "• "+v.Name(p.Person)+" "+b.Show(v.Language, p.Rating))
		}
		lines = append(lines, "")
	}
	return command.Reply{Message: v.Embed(command.Crimson, b.Name, lines...), Public: true}, err
}
