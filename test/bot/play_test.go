package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/rules/casualgame"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

// comingBack has Ana play the Arena's offer, today's run and a cup.
func (u tour) comingBack() {
	ctx, ana := u.t.Context(), u.Player("Ana_77")
	u.Hatch(ana, Champion(6))
	offer := u.ok(u.one.Run("rewbs arena"), "Choose an opponent", "Escolha um oponente")
	u.watches(u.press(u.one, offer.Message, "attack", ""))
	u.ok(u.one.Run("rewbs journey"), "0 of 90 stars", "0 de 90 estrelas")
	u.ok(u.one.Run("rewbs album"), "lbum", "lbum")

	u.ok(u.admin.Run("admin daily-run"), "each day", "todo dia")
	u.PlayOut(Must(u.Tables.Play(ctx, ana, casual.Options{Mode: casualgame.Daily}))(u.t).Code, ana)
	Equal(u.t, len(u.ok(u.one.Run("rewbs run"), "`1` **Ana", "`1` **Ana").Files), 1)
	u.ok(u.admin.Run("admin daily-run", with("post", false)), "no longer", "não será mais")

	u.ok(u.admin.Run("admin rewbs-cup", with("name", "Pocket"), with("hours", 1)), "The cup is open", "A copa está aberta")
	zeca := u.Member(club, "Zeca", community.Ordinary)
	u.Hatch(zeca, Weakling(6))
	pocket := Must(u.Cups.Enter(ctx, zeca, Must(u.Cups.List(ctx, zeca))(u.t)[1].ID, nil))(u.t)
	u.ok(u.press(u.one, u.one.Run("rewbs cup").Message, "cup", fmt.Sprint(pocket.ID)), "Your team is in", "Seu time está inscrito")
	u.Clock.Advance(time.Hour)
	u.advanceUntil(cup.RoundEvery, "the final's GIF", func() bool {
		return slices.ContainsFunc(u.guild.General.Messages(), func(m fakediscord.Message) bool {
			return strings.Contains(m.Text(), "Zeca") && len(m.Files) == 1 && strings.HasSuffix(m.Files[0].Name, ".gif")
		})
	})
}
