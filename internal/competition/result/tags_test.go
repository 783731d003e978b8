package result_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestTagsAreAskedForAndMatchedAsNamesAre(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		asked := tag.Fields{{Name: "Game", Required: true}, {Name: "faction", OfSeat: true, Choices: []string{"Elves", "Dwarves"}}}
		ctx, games := t.Context(), s.Board("club/games", standing.Elo, board.Settings{Tags: asked})
		report := func(tags map[string]string, faction string) (result.Receipt, error) {
			draft := Game("Ana > Bia")
			draft.Tags, draft.Seats[0].Tags = tags, map[string]string{"faction": faction}
			return s.Results.Report(ctx, s.Operator, games, draft)
		}
		tooMany := map[string]string{}
		for i := range tag.MaxTags + 1 {
			tooMany[fmt.Sprint("tag", i)] = "x"
		}
		for code, tags := range map[string]map[string]string{
			"tag_missing": nil, "too_many_tags": tooMany, "tag_name_invalid": {"game": "Go", " ": "x"}, "text_missing": {"game": " "},
			"text_too_long": {"game": strings.Repeat("x", tag.MaxValue+1)}, "tag_twice": {"game": "Go", "GAME": "Go"},
		} {
			Refused(t, Err(report(tags, "Elves")), code)
		}
		Refused(t, Err(report(map[string]string{"game": "Go"}, "Orcs")), "tag_value_not_allowed")
		Equal(t, s.Count(`SELECT COUNT(*) FROM tags`)+s.Count(`SELECT COUNT(*) FROM results`), 0)

		Must(report(map[string]string{"game": "Small  World"}, "Elves"))(t)
		r := Must(report(map[string]string{"game": "small world", "table": "3"}, "ELVES"))(t)
		Equal(t, r.Tags.String()+"; "+r.Seats[0].Tags.String(), "game: Small  World; table: 3; faction: Elves")

		Must(s.Boards.RenameTag(ctx, s.Operator, "club", "faction", "elves", "High elves"))(t)
		Equal(t, Must(s.Boards.Get(ctx, s.Operator, games, community.See))(t).Settings.Tags[1].Choices, []string{"High elves", "Dwarves"})
		records := func(who string) (lines []string) {
			for _, r := range Must(s.Boards.TagStatistics(ctx, s.Operator, games, community.Who{Name: who}))(t).Records {
				lines = append(lines, fmt.Sprint(r.Value, " ", r.Won, "/", r.Played))
			}
			return lines
		}
		Equal(t, records("")[0], "High elves 2/2")
		Equal(t, records("Bia"), []string{"Small  World 0/2", "3 0/1"})
	})
}

func TestEditingOnlyATagMovesNoXPOrCurrency(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, games := t.Context(), s.Board("club/games", standing.Elo, board.Settings{})
		s.Member("club", "Ana", community.Ordinary)
		s.Launch("club", nil)
		r := Must(s.Results.Report(ctx, s.Operator, games, Tagged("Ana > Bia", "game: Catan")))(t)
		moves := func() int {
			return s.Count(`SELECT COUNT(*) FROM transfers`) + s.Count(`SELECT COUNT(*) FROM xp_awards`)
		}
		before := moves()
		edit := func(draft result.Draft) string {
			Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: r.ID}, draft))(t)
			return Must(s.Results.Get(ctx, s.Operator, r.ID))(t).Tags.String()
		}
		Equal(t, edit(Tagged("Ana > Bia", "game: Azul")), "game: Azul")
		Equal(t, edit(Game("Ana > Bia")), "game: Azul")
		Equal(t, edit(Tagged("Ana > Bia", "")), "")
		Equal(t, moves(), before)
	})
}

func TestALineOfTagsIsReadByWhatTheBoardAsks(t *testing.T) {
	asked := tag.Fields{{Name: "game"}, {Name: "faction", OfSeat: true}}
	ofResult, ofSeats, err := asked.ParseLine("Catan: Seafarers; Faction: Elves/; map:Island", 2)
	Check(t, err)
	Equal(t, ofResult, map[string]string{"game": "Catan: Seafarers", "map": "Island"})
	Equal(t, ofSeats, []map[string]string{{"faction": " Elves"}, {}})
	_, _, err = asked.ParseLine("faction: Elves", 2)
	Refused(t, err, "seat_tags_miscounted")
	before, f, value := asked.Next("Catan; Elves / Dw")
	Equal(t, []string{before, f.Name, value}, []string{"Catan; Elves / ", "faction", "Dw"})
}
