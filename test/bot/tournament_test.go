package bot_test

import (
	"strings"

	"github.com/placar/placar/internal/competition/tournament"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func (u tour) runningACup() {
	cup, channel := tournament.Ref{Community: club, Tournament: "cup"}, u.guild.General
	u.ok(u.admin.Run("admin board create", with("name", "Cups"), with("type", "elo")), "being posted", "sendo publicado")
	u.ok(u.admin.Run("tournament create", with("name", "Cup"), with("format", "single_elimination"), with("board", "cups")),
		"Sign-up", "inscrições")
	posted := channel.WaitFor("the sign-up", func(m fakediscord.Message) bool { _, is := m.Control("enter:cup"); return is })
	for _, who := range []fakediscord.Person{u.one, u.two, u.two} {
		u.ok(u.press(who, posted, "enter", ""), "signed up", "inscrição está feita")
	}
	u.ok(u.admin.Run("tournament add", with("entrants", "@everyone, Rui, Zé")), "added", "adicionados")
	u.ok(u.admin.Run("tournament withdraw", with("entrant", "zé")), "Saved", "Salvo")
	u.ok(u.admin.Run("tournament status", with("status", "check_in")), "Check-in", "check-in")
	shown := u.ok(u.one.Run("tournament show"), `\@everyone`, `\@everyone`)
	for _, who := range []fakediscord.Person{u.one, u.two} {
		u.ok(u.press(who, shown.Message, "checkin", ""), "checked in", "Check-in feito")
	}
	u.ok(u.admin.Run("tournament status", with("status", "running")), "has started", "começou")
	u.refuses(u.admin.Run("tournament draw"), "")

	called := channel.WaitForText("**Ana** × **Rui**", "<@")
	Equal(u.t, called.Pinged.Users, []fakediscord.ID{u.ana.ID})
	u.ok(u.press(u.two, called, "fixture", ""), "cannot report", "não pode informar")
	offer := u.press(u.admin, called, "fixture", "").Message
	u.ok(u.press(u.admin, offer, "game", "won:2"), "🏆 **Rui**", "🏆 **Rui**")
	u.refuses(u.press(u.admin, offer, "game", "won:1"), "")
	semi := u.admin.Autocomplete("tournament correct", "fixture", "rui")[0].Value
	asked := u.admin.Run("tournament correct", with("fixture", semi), with("score", "2-1"))
	u.ok(u.press(u.admin, asked.Message, "confirm", ""), "Saved", "Salvo")
	offer = u.admin.Run("tournament report", with("fixture", u.admin.Autocomplete("tournament report", "fixture", "bia")[0].Value)).Message
	u.ok(u.admin.Submit(u.press(u.admin, offer, "game", "scored").Modal, with("score", "3 x 0")), "**Bia** — 3", "**Bia** — 3")

	friendly := u.ok(u.one.Run("report match", with("board", "cups"), with("opponent", u.bia), with("outcome", "won")), "Cup (Final)",
		"Cup (Final)")
	u.ok(u.press(u.one, friendly.Message, "count", ""), "now counts", "Agora ele conta")
	u.press(u.two, friendly.Message, "decide", "approve")
	Equal(u.t, strings.HasPrefix(u.Placings(cup), "1 Ana, 2 Bia"), true)
	u.ok(u.admin.Run("tournament post"), "being posted", "sendo publicado")
	Equal(u.t, channel.WaitForText("Cup", "`1` **Ana**", "`3` **Rui**").Files[0].Name, "bracket.png")
	u.ok(u.press(u.admin, u.admin.Run("tournament status", with("status", "cancelled")).Message, "calloff", ""), "cancelled", "cancelado")
	u.ok(u.admin.Run("admin board archive", with("board", "cups")), "archived", "arquivado")
}
