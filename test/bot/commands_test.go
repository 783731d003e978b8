package bot_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/bew"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

func picture(t *testing.T) []byte {
	t.Helper()
	var file bytes.Buffer
	Check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 64, 48))))
	return file.Bytes()
}

// A tour uses every command and control, in one language.
type tour struct {
	*scene
	locale          string
	admin, one, two fakediscord.Person
}

// ok requires a reply that is no refusal, and has the phrase of the tour's language.
func (u tour) ok(reply fakediscord.Reply, english, portuguese string) fakediscord.Reply {
	u.t.Helper()
	phrase := english
	if u.locale == "pt-BR" {
		phrase = portuguese
	}
	if u.says(reply, phrase); strings.HasPrefix(reply.Content, "⚠️") {
		u.t.Fatalf("refused: %s", reply.Text())
	}
	return reply
}

// control is the id of a message's control that starts with a name and holds a part.
func (u tour) control(m fakediscord.Message, name, part string) string {
	u.t.Helper()
	for _, c := range m.Controls() {
		if strings.HasPrefix(c.CustomID, name) && strings.Contains(c.CustomID, part) && !c.Disabled {
			return c.CustomID
		}
	}
	u.t.Fatalf("no control %s…%s in: %s", name, part, m.Text())
	return ""
}

func (u tour) press(who fakediscord.Person, m fakediscord.Message, name, part string) fakediscord.Reply {
	u.t.Helper()
	return who.Press(m, u.control(m, name, part))
}

func TestEveryCommandInBothLanguages(t *testing.T) {
	t.Parallel()
	for locale, o := range map[string]options{
		"en-US": {public: true}, "pt-BR": {public: true, overHTTP: true, database: dbtest.Postgres},
	} {
		t.Run(locale, func(t *testing.T) {
			t.Parallel()
			s := open(t, o)
			u := tour{s, locale, s.owner.Speaking(locale), s.ana.Speaking(locale), s.bia.Speaking(locale)}
			u.ok(u.one.Run("help"), "not set up", "não foi configurado")
			u.ok(u.admin.Run("get started", with("name", "Ladder")), "is ready", "está pronto")
			s.fake.Eventually("the ladder to be posted first", func() bool { return len(s.guild.General.Messages()) > 0 })
			u.setUp()
			u.matches()
			u.entries()
			u.moderation()
			u.looking()
			u.scoring()
			u.tagging()
			u.runningACup()
			u.queueing()
			u.shopping()
			u.playing()
			u.comingBack()
			u.closingDown()
			Equal(t, s.fake.NeverRun(), nil)
		})
	}
}

func (u tour) setUp() {
	for name, kind := range map[string]string{"League": "league", "Pinball": "highscore", "Kart": "time", "Photos": "image"} {
		u.ok(u.admin.Run("admin board create", with("name", name), with("type", kind), with("picture", kind == "league")),
			"being posted", "sendo publicado")
	}
	u.ok(u.admin.Run("admin settings", with("review", u.guild.AddChannel("review")), with("log", u.guild.General)),
		"**review**: <#", "**revisão**: <#")
	u.ok(u.admin.Run("admin board configure", with("board", "Pinball"), with("approval", "none"), with("medals", false)),
		"is changed", "foi alterado")
	u.ok(u.admin.Run("admin board tier", with("board", "ladder"), with("name", "Gold"), with("from", "1510")),
		"is changed", "foi alterado")
	u.ok(u.admin.Run("admin shop launch", with("beta", true), with("currency", "Gems"),
		with("pace", "competitive"), with("kit", true)), "Gems", "Gems")
	u.ok(u.admin.Run("admin allow", with("server", "12345")), "may now", "já pode")
	u.ok(u.admin.Run("admin level-role", with("role", u.guild.AddRole("Veteran", 1, 0)), with("level", 50)), "level 50", "nível 50")
	u.ok(u.admin.Run("admin check"), "can post", "consegue publicar")
	Equal(u.t, len(u.one.Autocomplete("report match", "board", "l")), 2)
}

func (u tour) matches() {
	caio, duda := u.guild.AddMember("Caio"), u.guild.AddMember("Duda")
	doubles := u.ok(u.one.Run("report match", with("board", "ladder"),
		with("opponent", u.bia), with("teammate1", caio), with("opponent2", duda),
		with("score", "11-7"), with("proof", u.fake.Upload("proof.png", picture(u.t)))), "Is it right?", "Está certo?")
	Equal(u.t, []int{len(doubles.Files), len(doubles.Pinged.Users)}, []int{1, 2})
	u.ok(u.press(u.two, doubles.Message, "decide", "approve"),
		"🏆 **Caio** — 11 · 1500 → **1516**", "🏆 **Caio** — 11 · 1500 → **1516**")

	table := u.ok(u.one.Run("report table", with("board", "ladder"), with("place1", u.ana),
		with("place2", u.bia), with("place3", caio), with("scores", "9 9 2")), "`3` **Caio**", "`3` **Caio**")
	u.ok(u.press(u.one, table.Message, "decide", "withdraw"), "Withdrawn", "Retirado")

	posted := u.guild.General.WaitForText("Ladder", "1516", "Gold")
	asked := u.ok(u.press(u.one, posted, "report", ""), "Whom", "Contra quem")
	how := u.ok(u.one.Choose(asked.Message, u.control(asked.Message, "against", ""), u.bia), "Bia", "Bia")
	report := u.ok(u.press(u.one, how.Message, "outcome", "won"), "Is it right?", "Está certo?")
	u.ok(u.press(u.one, how.Message, "outcome", "won"), "reported already", "já foi relatado")
	u.ok(u.press(u.two, report.Message, "decide", "reject"), "Rejected", "Rejeitado")

	league := u.guild.General.WaitFor("the league's picture", func(m fakediscord.Message) bool {
		return len(m.Files) == 1 && m.Files[0].Name == "board.png"
	})
	asked = u.press(u.one, league, "report", "")
	report = u.ok(u.one.Submit(u.one.Choose(asked.Message, u.control(asked.Message, "against", ""), u.bia).Modal,
		with("score", "3 x 1")), "**Ana** — 3", "**Ana** — 3")
	u.ok(u.two.Submit(u.press(u.two, report.Message, "decide", "dispute").Modal, with("reason", "It was 1-3")),
		"moderators", "moderação")
	u.fake.Eventually("the report to say so", func() bool { return strings.Contains(report.Current().Text(), "It was 1-3") })
}

func (u tour) entries() {
	u.ok(u.one.Run("report score", with("score", "1200")), " XP", " XP") // how much depends on the day's missions
	form := u.press(u.two, u.guild.General.WaitFor("Pinball", func(m fakediscord.Message) bool {
		_, is := m.Control("report:pinball")
		return is
	}), "report", "").Modal
	u.ok(u.two.Submit(form, with("score", "900")), "900", "900")
	u.ok(u.one.Run("report time", with("time", "1:23.456")), "waits for a moderator", "aguarda a moderação")

	u.ok(u.one.Run("vote"), "no pictures", "não há imagens")
	u.ok(u.admin.Run("report picture", with("picture", u.fake.Upload("a.png", picture(u.t))), with("title", "Dusk")), "Dusk", "Dusk")
	shown := u.ok(u.one.Run("vote"), "Dusk", "Dusk")
	u.ok(u.one.Choose(shown.Message, u.control(shown.Message, "vote", ""), "9"), "You gave **Dusk** 9", "Você deu 9")
	photos := u.guild.General.WaitFor("Photos", func(m fakediscord.Message) bool { _, is := m.Control("report:photos"); return is })
	u.ok(u.press(u.one, photos, "gallery", ""), "You gave it 9", "Você deu 9")
	u.ok(u.press(u.one, photos, "report", ""), "/report picture", "/relatar imagem")
}

func (u tour) moderation() {
	first := u.ok(u.admin.Run("mod pending"), "1:23.456", "1:23.456")
	second := u.ok(u.press(u.admin, first.Message, "pending", ":2"), "Disputed", "Contestado")
	u.ok(u.press(u.admin, second.Message, "decide", "approve"), "Approved", "Aprovado")
	waiting := u.admin.Autocomplete("mod approve", "result", "kart")
	u.ok(u.admin.Run("mod approve", with("result", waiting[0].Value)), "Approved", "Aprovado")
	u.ok(u.admin.Run("mod pending"), "No report", "Nenhum relato")

	u.one.Run("report time", with("time", "5"))
	u.ok(u.admin.Run("mod reject", with("result", u.admin.Autocomplete("mod reject", "result", "")[0].Value),
		with("reason", "Too quick")), "Too quick", "Too quick")
	form := u.admin.Run("mod edit", with("result", "1")).Modal
	Equal(u.t, form.Inputs()[0].Value, "Ana | 11 | 1\nCaio | 11 | 1\nBia | 7 | 2\nDuda | 7 | 2")
	asked := u.admin.Submit(form, with("seats", "Ana | 7 | a\nCaio | 7 | a\nbia | 11 | b\nDuda | 11 | b"))
	u.ok(u.press(u.admin, asked.Message, "confirm", ""), "🏆 **Bia** — 11", "🏆 **Bia** — 11")
	own := u.one.Autocomplete("appeal", "result", "kart")
	u.ok(u.one.Run("appeal", with("result", own[0].Value), with("reason", "I was faster")), "your appeal", "seu recurso")
	appealed := u.ok(u.admin.Run("mod appeals"), "I was faster", "I was faster")
	dismissed := u.ok(u.press(u.admin, appealed.Message, "decide", "dismiss"), "Approved", "Aprovado")
	u.ok(u.press(u.admin, dismissed.Message, "appeals", ""), "No appeal", "Nenhum recurso")
	u.ok(u.admin.Run("mod cancel", with("result", waiting[0].Value), with("preview", false)), "Cancelled", "Cancelado")
}

func (u tour) looking() {
	u.ok(u.one.Run("board", with("board", "ladder")), "4 on the board", "4 no placar")
	Equal(u.t, len(u.one.Run("board", with("board", "ladder"), with("picture", true)).Files), 1)
	u.ok(u.one.Run("rank", with("board", "ladder"), with("player", u.bia)), "Position 1 of 4", "Posição 1 de 4")
	u.ok(u.one.Run("versus", with("opponent", u.bia), with("board", "ladder")), "0 × 1", "0 × 1")
	u.ok(u.press(u.one, u.guild.General.Messages()[0], "me", ""), "◀", "◀")
	u.ok(u.one.Run("export", with("board", "ladder")), "Download", "Baixe")
	asked := u.one.Run("teams")
	u.ok(u.one.Choose(asked.Message, u.control(asked.Message, "teams", ""), u.ana, u.bia), "Team 2", "Time 2")
	queued := u.ok(u.one.Run("queue"), "in the queue", "na fila")
	u.ok(u.press(u.one, queued.Message, "unqueue", ""), "left", "saiu")

	Equal(u.t, len(u.one.Run("profile", with("player", u.bia)).Files), 1)
	u.ok(u.one.Run("missions"), "and change", "mudam")
	u.ok(u.one.Run("settings", with("nickname", "Ana_77"), with("messages", false)), `Ana\_77`, `Ana\_77`)
	u.ok(u.one.Run("invite"), publicURL+"/Ana_77", publicURL+"/Ana_77")
	help := u.one.Run("help")
	for _, page := range help.Controls()[0].Options {
		u.ok(u.one.Choose(help.Message, "help", page.Value), page.Label, page.Label)
	}
}

func (u tour) tagging() {
	games := board.Ref{Community: ladder.Community, Board: "games"}
	on := with("board", "games")
	u.ok(u.admin.Run("admin board create", with("name", "Games"), with("type", "elo")), "being posted", "sendo publicado")
	u.ok(u.one.Run("tag stats", on), "No result has a tag", "etiqueta")
	u.ok(u.admin.Run("admin board tag", on, with("tag", "Game"), with("required", true), with("values", "Catan; Katan; Azul;")),
		"Games", "Games")
	Refused(u.t, Err(u.Results.Report(u.t.Context(), u.Operator, games, Game("Caio > Dora"))), "tag_missing")
	for _, game := range []string{"catan", "Katan", "Azul"} {
		Must(u.Results.Report(u.t.Context(), u.Operator, games, Tagged("Caio > Dora", "game: "+game)))(u.t)
	}
	u.ok(u.admin.Run("admin board derive", on, with("name", "Catan"), with("tags", "Catan")), "being posted", "sendo publicado")
	catan := board.Ref{Community: games.Community, Board: "catan"}
	Equal(u.t, u.Table(catan), "1 Caio 1516, 2 Dora 1484")
	u.refuses(u.admin.Run("tag rename", with("tag", "game"), with("value", "Katan"), with("name", "Catan")), ":True")
	u.ok(u.admin.Run("tag rename", with("tag", "game"), with("value", "Katan"), with("name", "Catan"), with("merge", true)),
		"is now", "agora é")
	Equal(u.t, u.Table(catan), "1 Caio 1531, 2 Dora 1469")
	u.ok(u.one.Run("tag stats", on), "played: 2", "partidas: 2")
	u.ok(u.admin.Run("admin board tag", on, with("tag", "game"), with("remove", true)), "Games", "Games")
	Must(u.Results.Report(u.t.Context(), u.Operator, games, Game("Caio > Dora")))(u.t)
	for _, slug := range []string{"games", "catan"} {
		u.ok(u.admin.Run("admin board archive", with("board", slug)), "archived", "arquivado")
	}
}

func (u tour) scoring() {
	u.ok(u.admin.Run("mod deduct", with("player", u.bia), with("points", "2"), with("reason", "Late")), "loses 2", "perde 2")
	u.ok(u.admin.Run("admin board create", with("name", "Pandemic"), with("type", "coop")), "being posted", "sendo publicado")
	u.ok(u.admin.Run("report coop", with("outcome", "won"), with("teammate1", u.bia)), "🏆", "🏆")
}

func (u tour) shopping() {
	u.ok(u.admin.Run("admin currency give", with("member", u.ana), with("amount", 5000), with("reason", "Prize")),
		"+5,000", "+5.000")
	u.ok(u.admin.Run("admin currency take", with("member", u.ana), with("amount", 10), with("reason", "Fine")), "−10", "−10")
	u.guild.General.WaitForText("-10 (Fine)")
	u.ok(u.admin.Run("admin shop role", with("role", u.guild.AddRole("VIP", 1, 0)), with("name", "VIP"), with("price", 3)),
		"on sale", "à venda")
	u.ok(u.admin.Run("admin shop emoji", with("emoji", "🦊"), with("name", "Foxy"), with("price", 1), with("stock", 5)),
		"on sale", "à venda")
	u.ok(u.admin.Run("admin shop color", with("color", "#ffcc00"), with("name", "Sunny"), with("price", 2), with("days", 3)),
		"on sale", "à venda")

	balance := u.ok(u.one.Run("balance"), "Earned today", "Ganho hoje")
	u.ok(u.press(u.one, balance.Message, "statement", ""), "Fine", "Fine")
	u.ok(u.one.Run("statement"), "Base +5", "Base +5")
	window := u.ok(u.one.Run("shop"), "Foxy", "Foxy")
	offer := u.ok(u.one.Choose(window.Message, "offer", "Foxy"), "Buy this?", "Comprar isto?")
	done := u.ok(u.press(u.one, offer.Message, "buy", ""), "It is yours", "É seu")
	u.ok(u.press(u.one, u.press(u.one, done.Message, "shop", "").Message, "shop", ":2"), "Gems", "Gems")
	u.ok(u.one.Run("buy", with("product", u.one.Autocomplete("buy", "product", "sun")[0].Value)), "Sunny", "Sunny")
	u.ok(u.one.Run("equip", with("item", u.one.Autocomplete("equip", "item", "")[0].Value), with("wear", false)),
		"took off", "tirou")

	prize := u.admin.Autocomplete("admin shop auction", "product", "sunny")[0].Value
	u.ok(u.admin.Run("admin shop retire", with("product", prize)), "no longer sold", "saiu de venda")
	u.ok(u.admin.Run("admin shop auction", with("product", prize), with("price", 2), with("hours", 1)), "is open", "está aberto")
	auction := u.guild.General.WaitForText("🔨", "Sunny")
	u.ok(u.two.Submit(u.press(u.two, auction, "raise", "").Modal), "You lead", "Você lidera")
	u.ok(u.one.Run("bid", with("auction", u.one.Autocomplete("bid", "auction", "")[0].Value), with("amount", 40)),
		"40 Gems", "40 Gems")
	u.guild.General.WaitForText("🔨", "**Ana**: **40 Gems**")
	u.Clock.Advance(time.Hour)
	u.fake.Eventually("the auction's end", func() bool { return len(auction.Current().Controls()) == 0 })

	u.Launch(club, func(e *currency.Settings) { e.PrestigeMinimum = 100 })
	u.ok(u.press(u.one, u.ok(u.one.Run("prestige"), "Burn", "Queimar").Message, "prestige", ""), "★1", "★1")
	u.guild.General.WaitForText("**Ana** ★1")
}

func (u tour) closingDown() {
	other := u.guild.AddChannel("other")
	u.ok(u.admin.Run("admin board post", with("board", "kart"), with("channel", other)), "being posted", "sendo publicado")
	other.WaitForText("Kart")
	u.ok(u.admin.Run("admin board unpost", with("board", "kart")), "taken down", "retirado")
	u.fake.Eventually("the message to go", func() bool { return len(other.Messages()) == 0 })
	u.ok(u.admin.Run("admin board predict", with("board", "ladder")), "too few", "poucos")
	u.ok(u.admin.Run("admin board end-season", with("board", "ladder")), "Season 1", "temporada 1")
	u.ok(u.one.Run("board", with("board", "ladder"), with("season", 1)), "1516", "1516")
	u.ok(u.admin.Run("admin board archive", with("board", "ladder")), "archived", "arquivado")
	u.ok(u.admin.Run("admin board archive", with("board", "ladder"), with("undo", true)), "again", "voltou")
}

func (u tour) playing() {
	opened := u.ok(u.one.Run("play", with("mode", "teams"), with("seats", 4)), "4 players", "4 jogadores")
	Equal(u.t, regexp.MustCompile(`^`+publicURL+`/tables/\w+\?ref=Ana_77$`).MatchString(opened.Controls()[0].URL), true)
	u.refuses(u.two.Run("play", with("mode", "teams"), with("seats", 5)), "")
	u.sellRewbs(0)
	u.ok(u.one.Run("rewbs buy"), "cannot be turned back into money", "não podem ser trocados")
	u.ok(u.one.Run("rewbs bews"), "No bews yet", "Nenhum bew")
	u.ok(u.one.Run("rewbs daily"), "daily gift", "presente diário")
	for _, who := range []fakediscord.Person{u.one, u.two} {
		offer := u.ok(who.Run("rewbs summon"), "is free", "é grátis")
		for range 2 {
			Equal(u.t, len(u.ok(u.press(who, offer.Message, "summon", ""), "is yours", "é seu").Files), 1)
		}
		Equal(u.t, len(who.Autocomplete("rewbs view", "bew", "")), 1)
	}
	u.ok(u.one.Run("rewbs summon"), "5%", "5%")
	first := u.one.Autocomplete("rewbs view", "bew", "")[0].Value
	u.ok(u.one.Run("rewbs rename", with("bew", first), with("name", "Pip")), "Pip", "Pip")
	u.ok(u.two.Run("rewbs view", with("bew", first)), first, first)
	u.ok(u.two.Run("rewbs bews", with("player", u.ana)), "Pip", "Pip")
	u.refuses(u.two.Run("rewbs release", with("bew", first)), "Pip")
	u.refuses(u.two.Run("rewbs view", with("bew", "Nobody")), "Nobody")

	u.ok(u.press(u.one, u.one.Run("rewbs pack").Message, "pack", ""), "🃏", "🃏")
	options := []fakediscord.Option{with("bew1", "pip")}
	for _, slot := range []string{"map", "response1", "item1"} {
		for _, card := range u.one.Autocomplete("rewbs team", slot, "") {
			options = append(options[:1], with(slot, card.Value))
		}
	}
	u.ok(u.one.Run("rewbs team", options...), "🃏", "🃏")

	u.watches(u.ok(u.one.Run("rewbs duel"), "Arena", "Arena"))
	u.watches(u.ok(u.one.Run("rewbs duel", with("opponent", u.bia), with("practice", true)),
		"Nothing was at stake", "Nada estava em jogo"))
	u.ok(u.press(u.two, u.one.Run("rewbs duel", with("opponent", u.bia)).Message, "decline", ""), "called off", "cancelou")
	challenge := u.one.Run("rewbs duel", with("opponent", u.bia))
	Equal(u.t, challenge.Pinged.Users, []fakediscord.ID{u.bia.ID})
	u.refuses(u.press(u.one, challenge.Message, "accept", ""), "")
	u.watches(u.ok(u.press(u.two, challenge.Message, "accept", ""), "Challenge", "Desafio"))
	u.trading()
}

func (u tour) watches(reply fakediscord.Reply) {
	u.t.Helper()
	Equal(u.t, len(Must(gif.DecodeAll(bytes.NewReader(reply.Files[0].Data)))(u.t).Image) > 5, true)
}

func (u tour) trading() {
	u.refuses(u.one.Run("rewbs trade", with("player", u.bia), with("give-rewbs", 5)), "3")
	for range bew.TradeDays {
		u.Clock.Advance(24 * time.Hour)
		u.Record(ladder, "Ana > Bia")
		u.Record(ladder, "Bia > Ana")
	}
	u.ok(u.one.Run("rewbs feed", with("bew", "Pip"), with("feast", true)), "100", "100")
	u.ok(u.one.Run("rewbs trades"), "no open trade", "troca aberta")
	u.ok(u.press(u.two, u.one.Run("rewbs trade", with("player", u.bia), with("give-rewbs", 5)).Message, "unswap", ""),
		"called off", "cancelou")
	stale := u.one.Run("rewbs trade", with("player", u.bia), with("give-rewbs", 5))
	theirs := u.one.Autocomplete("rewbs trade", "get-bew", "", with("player", u.bia))[0].Value
	u.ok(u.one.Run("rewbs trade", with("player", u.bia), with("get-bew", theirs)), "5 rewbs", "5 rewbs")
	u.refuses(u.press(u.two, stale.Message, "swap", ""), "")
	u.ok(u.press(u.two, u.two.Run("rewbs trades").Message, "swap", ""), "Traded", "Troca feita")

	u.selling(theirs)
	u.dressingAndDancing()

	// Whether two summoned bews can breed is chance, so these are made to.
	pair := []string{"CUR001F03G2ETFER3000002011502", "CUR001M03G2ETFER3000002011502"}
	for i, b := range u.one.Autocomplete("rewbs breed", "bew1", "") {
		u.Tamper(`UPDATE bews SET id = $2 WHERE id = $1`, b.Value, strings.Replace(pair[i], "G2", []string{"G2", "A1"}[i], 1))
	}
	parents := u.one.Autocomplete("rewbs breed", "bew1", "")
	offer := u.ok(u.one.Run("rewbs breed", with("bew1", parents[0].Value), with("bew2", parents[1].Value)),
		"Both parents", "Os dois pais")
	u.ok(u.press(u.one, offer.Message, "breed", ""), "is born", "nasceu")
	offer = u.one.Run("rewbs release", with("bew", u.one.Autocomplete("rewbs release", "bew", "")[0].Value))
	u.ok(u.press(u.one, offer.Message, "release", ""), "has gone", "foi embora")
}
