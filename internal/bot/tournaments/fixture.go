package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/match"
)

// A pairing is a fixture, with its tournament.
type pairing struct {
	Of tournament.View
	tournament.Fixture
}

func (g pairing) sides() []tournament.Entrant { return g.Of.Sides(g.Fixture) }

func (g pairing) line(v command.Localizer) string {
	var sides []string
	for side, e := range g.sides() {
		said := cmp.Or(command.Escape(client.Cut(e.Name(), command.MaxName)), "?") + " " + command.Escape(g.Of.Mark(v.Language, g.Fixture, side))
		if g.Winner.Known() && g.Winner == g.Sides[side] {
			said = "🏆 " + said
		}
		sides = append(sides, "**"+strings.TrimSpace(said)+"**")
	}
	return strings.TrimSuffix(v.Say(g.Of.RoundName(g.Fixture))+": "+strings.Join(sides, " × ")+" · "+command.Escape(g.Venue), " · ")
}

func pressedFixture(c *command.Call) (g pairing, err error) {
	which := command.Parse[id.Fixture](c.Arg(0))
	if g.Of, err = c.App.Tournaments.GetByFixture(c.Context, c.Actor, which); err != nil {
		return g, err
	}
	if g.Of.Board.Community != c.Access.ID { // what a server says of its roles counts only there
		return g, tournament.ErrNoFixture
	}
	g.Fixture, err = g.Of.Fixture(which)
	return g, err
}

// suggestFixtures offers those that are ready, or to a correction those that have a game.
func suggestFixtures(played bool) func(*command.Call, string) ([]command.Suggestion, error) {
	return func(c *command.Call, typed string) ([]command.Suggestion, error) {
		t, err := named(c)
		return command.Matching(typed, t.Fixtures, func(f tournament.Fixture) (s command.Suggestion) {
			if played && len(f.Games) > 0 || !played && t.MayReport(f) {
				s.Value, s.Label = fmt.Sprint(f.ID), tournament.Versus(t.Sides(f))+" · "+c.Language.Say(t.RoundName(f))
			}
			return s
		}), err
	}
}

// offerNext asks for the result of the fixture that a command names, or else of the caller's next.
func offerNext(c *command.Call, t tournament.View) (command.Reply, error) {
	if c.Text("fixture") != "" {
		f, err := t.Fixture(command.Parse[id.Fixture](c.Text("fixture")))
		if err != nil {
			return command.Reply{}, err
		}
		return offerOutcomes(c, pairing{t, f})
	}
	own := t.Upcoming(c.Player.ID)
	if len(own) == 0 {
		return c.Tell(i18n.M("bot.tournament.no_fixture"))
	}
	return offerOutcomes(c, pairing{t, own[0]})
}

// What a button under a fixture says of its game. Won and noShow are followed by a side, from one.
const (
	won    = "won"
	drawn  = "drawn"
	noShow = "absent"
	scored = "scored"
)

// offerOutcomes has a button for each way in which a fixture's next game can end.
func offerOutcomes(c *command.Call, g pairing) (command.Reply, error) {
	m := client.Message{Content: g.line(c.Localizer)}
	if !g.Of.MayReport(g.Fixture) {
		return tell(c, i18n.M("bot.tournament.not_yours").With("Fixture", command.Raw(m.Content)), nil)
	}
	button := func(label i18n.Message, outcome string, side int) discord.ButtonComponent {
		return c.Button(command.Secondary, label, command.ID("game", g.ID, g.Terms(), g.NextGame(), outcome, side))
	}
	b, outcomes, noShows := g.Of.Board, command.Row{}, command.Row{}
	// Buttons cannot give a score, or a tag.
	byButton := !b.Type.Tabled() && !b.Settings.Sets && len(b.AskedTags()) == 0
	for side, e := range g.sides() {
		if len(g.Sides) == 2 && byButton {
			outcomes = append(outcomes, button(i18n.M("bot.tournament.won").With("Name", e.Name()), won, side+1))
		}
		if len(g.Sides) == 2 {
			noShows = append(noShows, button(i18n.M("tournament.no_show").With("Name", e.Name()), noShow, side+1))
		}
	}
	if len(outcomes) > 0 && !g.Of.Stages[g.Stage-1].Format.Knockout() {
		outcomes = append(outcomes, button(i18n.M("tournament.drawn_game"), drawn, 0))
	}
	m.Rows = []command.Row{append(outcomes, button(i18n.M("bot.tournament.give_score"), scored, 0)), noShows}
	return c.Show(m)
}

func reportGame(c *command.Call, g pairing) (_ command.Reply, err error) {
	outcome, side := c.Arg(3), command.Parse[int](c.Arg(4))
	if _, typed := c.Values["score"]; outcome == scored && !typed {
		label := i18n.M("bot.tournament.score").With("Sides", tournament.Versus(g.sides()))
		if len(g.Sides) > 2 {
			label = i18n.M("bot.tournament.places")
		}
		return c.Form(i18n.M("tournament.report"), command.ID("game", strings.Join(c.Args, ":")),
			results.WithTags(g.Of.Board, command.Field{Name: "score", Label: label, MaxLength: match.MaxScoreText})...)
	}
	r := tournament.Report{Seen: terms.Digest(c.Arg(1)), Game: command.Parse[int](c.Arg(2)), Draw: outcome == drawn}
	switch outcome {
	case won:
		r.WinningSide = side
	case noShow:
		r.Forfeited = []bool{side == 1, side == 2}
	}
	if err := g.readScore(c, &r); err != nil {
		return command.Reply{}, err
	}
	if r.Tags, _, err = g.Of.Board.AskedTags().ParseLine(c.Text("tags"), 0); err != nil {
		return command.Reply{}, err
	}
	return results.Submit(c, g.Of.Board, func(channel string) (result.Receipt, error) {
		r.Channel = channel
		return c.App.Tournaments.Report(c.Once(), c.Actor, g.Of.Ref(), g.ID, r)
	})
}

// readScore reads the option or the field "score": two scores or the sets, or in a heat everyone's place.
func (g pairing) readScore(c *command.Call, r *tournament.Report) error {
	if c.Text("score") == "" {
		return nil
	}
	if len(g.Sides) > 2 {
		for _, typed := range strings.FieldsFunc(c.Text("score"), func(r rune) bool { return strings.ContainsRune(" ,;-", r) }) {
			place, err := number.Whole(c.Language, "places", typed)
			if r.Places = append(r.Places, place); err != nil {
				return err
			}
		}
		return nil
	}
	ending, err := results.ReadScore(c, g.Of.Board, c.Text("score"))
	r.Scores, r.Sets, r.ShootOut = ending.Scores, ending.Sets, ending.ShootOut
	return err
}

func correct(c *command.Call, t tournament.View) (command.Reply, error) {
	f, err := t.Fixture(command.Parse[id.Fixture](c.Text("fixture")))
	if err != nil {
		return command.Reply{}, err
	}
	r := tournament.Report{Winner: c.Text("winner"), Game: c.Int("game", 0), Later: fixture.Later(c.Text("later"))}
	if err := (pairing{t, f}).readScore(c, &r); err != nil {
		return command.Reply{}, err
	}
	change := c.App.Tournaments.Correct
	if c.Switch("undo", false) {
		change = c.App.Tournaments.Undo
	}
	operation := func(ctx context.Context) error {
		_, err := change(ctx, c.Actor, t.Ref(), f.ID, r)
		return err
	}
	if question, asked, err := c.AskFirst(operation); asked || err != nil {
		return question, err
	}
	return tell(c, i18n.M("tournament.corrected"), operation(c.Once()))
}

func arrive(c *command.Call, g pairing) (command.Reply, error) {
	_, err := c.App.Tournaments.Arrive(c.Once(), c.Actor, g.Of.Ref(), g.ID)
	return tell(c, i18n.M("tournament.arrived"), err)
}

func count(c *command.Call, g pairing) (command.Reply, error) {
	_, err := c.App.Tournaments.Count(c.Once(), c.Actor, g.Of.Ref(), g.ID, command.Parse[id.Result](c.Arg(1)))
	return tell(c, i18n.M("tournament.counted"), err)
}
