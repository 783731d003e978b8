package tournaments

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/web/urls"
)

// create opens sign-up at once. With a number that go through, its format leads to a knockout.
func create(c *command.Call, b board.View) (command.Reply, error) {
	n := tournament.NewTournament{Board: b.Slug, Status: tournament.Open}
	n.Name, n.Seeding = c.Text("name"), tournament.Seeding(c.Text("seeding"))
	n.Capacity, n.TeamSize = c.Int("capacity", 0), c.Int("team-size", 0)
	n.Stages = []bracket.Stage{{
		Format: bracket.Format(c.Text("format")), BestOf: c.Int("best-of", 0), Groups: c.Int("groups", 0), Advance: c.Int("advance", 0),
	}}
	if n.Stages[0].Advance != 0 {
		n.Stages = append(n.Stages, bracket.Stage{Format: bracket.SingleElimination, BestOf: c.Int("best-of", 0)})
	}
	if c.CanPost {
		n.Channel = c.Channel
	}
	var err error
	if n.Entrants, err = readEntrants(c); err != nil {
		return command.Reply{}, err
	}
	if n.Slug, err = c.App.Tournaments.FreeSlug(c.Context, c.Actor, c.Access.Slug, n.Name); err != nil {
		return command.Reply{}, err
	}
	t, err := c.App.Tournaments.Create(c.Once(), c.Actor, c.Access.Slug, n)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.tournament.made").With("Name", t.Name).With("Command", command.Raw(c.Command("tournament status"))),
		c.Link(i18n.M("bot.tournament.settings"), urls.Tournament(t.Ref())+"/settings"))
}

var mention = regexp.MustCompile(`<@!?(\d+)>`)

// readEntrants reads names and mentions. An option has one line, so a bar stands for a line break.
func readEntrants(c *command.Call) ([]tournament.Entry, error) {
	typed := mention.ReplaceAllString(c.Text("entrants"), "<@$1>,")
	entries, err := tournament.ParseList(strings.ReplaceAll(typed, "|", "\n"))
	for i, entry := range entries {
		if found := mention.FindStringSubmatch(entry.Name); found != nil {
			p, err := c.PlayerInServer(found[1])
			if err != nil {
				return nil, err
			}
			entries[i].Who = community.Who{ID: p.ID}
		}
	}
	return entries, err
}

func add(c *command.Call, t tournament.View) (command.Reply, error) {
	entries, err := readEntrants(c)
	if err == nil {
		_, err = c.App.Tournaments.AddEntrants(c.Once(), c.Actor, t.Ref(), entries)
	}
	return tell(c, i18n.M("tournament.added"), err)
}

func setStatus(c *command.Call, t tournament.View) (command.Reply, error) {
	to := tournament.Status(c.Text("status"))
	if to == tournament.Cancelled && t.MayOrganise() {
		return c.Tell(i18n.M("tournament.cancel_hint"),
			command.Row{c.Button(command.Danger, i18n.M("web.tournament.cancel"), command.ID("calloff", t.Slug))})
	}
	t, err := c.App.Tournaments.SetStatus(c.Once(), c.Actor, t.Ref(), to)
	return tell(c, t.Status.News(), err)
}

func cancel(c *command.Call, t tournament.View) (command.Reply, error) {
	t, err := c.App.Tournaments.SetStatus(c.Once(), c.Actor, t.Ref(), tournament.Cancelled)
	return tell(c, t.Status.News(), err)
}

func draw(c *command.Call, t tournament.View) (command.Reply, error) {
	_, err := c.App.Tournaments.Draw(c.Once(), c.Actor, t.Ref())
	return tell(c, i18n.M("tournament.drawn"), err)
}

func post(c *command.Call, t tournament.View) (command.Reply, error) {
	if !c.CanPost {
		return command.Reply{}, command.ErrCannotPost
	}
	_, err := c.App.Tournaments.Post(c.Once(), c.Actor, t.Ref(), c.Channel)
	return tell(c, i18n.M("bot.tournament.posted"), err)
}

func suggestEntrants(c *command.Call, typed string) ([]command.Suggestion, error) {
	t, err := named(c)
	return command.Matching(typed, slices.Concat(t.Entrants, t.Others), func(e tournament.Entrant) command.Suggestion {
		return command.Suggestion{Value: e.Name(), Label: e.Name()}
	}), err
}

func withdraw(c *command.Call, t tournament.View) (command.Reply, error) {
	found := slices.DeleteFunc(slices.Concat(t.Entrants, t.Others), func(e tournament.Entrant) bool {
		return text.Key(e.Name()) != text.Key(c.Text("entrant"))
	})
	switch {
	case len(found) == 0:
		return command.Reply{}, apperr.NotFound("entrant_unknown")
	case len(found) > 1:
		return command.Reply{}, apperr.Invalid("name_ambiguous").With("Name", found[0].Name())
	}
	change := tournament.EntrantChange{Withdrawn: new(!c.Switch("undo", false)), Later: fixture.Later(c.Text("later"))}
	_, err := c.App.Tournaments.ChangeEntrant(c.Once(), c.Actor, t.Ref(), found[0].ID, change)
	return tell(c, i18n.M("tournament.corrected"), err)
}
