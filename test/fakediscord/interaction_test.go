package fakediscord_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/disgoorg/disgo/bot"
	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/events"
	"github.com/disgoorg/disgo/gateway"
	"github.com/disgoorg/json"

	. "github.com/placar/placar/test/fakediscord"
)

func slash(name string, options ...discord.ApplicationCommandOption) discord.SlashCommandCreate {
	return discord.SlashCommandCreate{Name: name, Description: "d", Options: options}
}

func (r *fixture) register() {
	admin := slash("admin")
	admin.DefaultMemberPermissions = json.NewNullablePtr(discord.PermissionManageGuild)
	admin.Contexts = []discord.InteractionContextType{discord.InteractionContextTypeGuild}
	admin.NameLocalizations = map[discord.Locale]string{discord.LocalePortugueseBR: "gestão"}
	r.ok(errOf(r.api.SetGlobalCommands(sf(r.AppID), []discord.ApplicationCommandCreate{
		admin, slash("slow"), slash("silent"), slash("twice"), slash("unsuited"),
		slash("long"), slash("late-private"), slash("bad-modal"),
		slash("report", discord.ApplicationCommandOptionSubCommand{Name: "match",
			Description: "d", Options: []discord.ApplicationCommandOption{
				discord.ApplicationCommandOptionUser{Name: "opponent", Description: "d", Required: true},
				discord.ApplicationCommandOptionString{Name: "board", Description: "d", Autocomplete: true},
				discord.ApplicationCommandOptionInt{Name: "score", Description: "d"},
				discord.ApplicationCommandOptionRole{Name: "role", Description: "d"},
				discord.ApplicationCommandOptionChannel{Name: "channel", Description: "d"},
				discord.ApplicationCommandOptionAttachment{Name: "proof", Description: "d"},
			}}),
	})))
}

func onCommand(e *events.ApplicationCommandInteractionCreate) {
	d, api := e.SlashCommandInteractionData(), e.Client().Rest()
	switch d.CommandPath() {
	case "/report/match":
		m := text(fmt.Sprint(*d.Member("opponent").Nick, " ", d.Int("score"),
			" ", d.Role("role").Name, " ", d.Channel("channel").Name,
			" ", d.Attachment("proof").Filename, " ", e.Locale().Code(),
			" ", e.AppPermissions().Has(discord.PermissionManageRoles)))
		m.Components = append(row(discord.NewSuccessButton("Approve", "yes"),
			discord.NewDangerButton("Dispute", "no"), discord.NewPrimaryButton("Later", "later")),
			discord.NewActionRow(discord.NewStringSelectMenu("pick", "Pick", discord.NewStringSelectMenuOption("One", "1"))))
		m.Files = []*discord.File{discord.NewFile("card.png", "A card", strings.NewReader("png"))}
		_ = e.CreateMessage(m)
	case "/admin":
		_ = e.CreateMessage(text("admin"))
	case "/slow", "/late-private":
		_ = e.DeferCreateMessage(d.CommandName() == "slow")
		_, _ = api.UpdateInteractionResponse(e.ApplicationID(), e.Token(),
			discord.MessageUpdate{Content: new("done"), AllowedMentions: nobody, Flags: new(discord.MessageFlagEphemeral)})
		_, _ = api.CreateFollowupMessage(e.ApplicationID(), e.Token(), text("more"))
	case "/twice":
		_ = e.CreateMessage(text("one"))
		time.Sleep(100 * time.Millisecond)
		_ = api.CreateInteractionResponse(e.ID(), e.Token(),
			discord.InteractionResponse{Type: discord.InteractionResponseTypeCreateMessage, Data: text("two")})
	case "/unsuited":
		_ = e.Respond(discord.InteractionResponseTypeDeferredUpdateMessage, nil)
	case "/long":
		_ = e.CreateMessage(text(strings.Repeat("x", 2001)))
	case "/bad-modal":
		_ = e.Modal(discord.ModalCreate{
			CustomID: "m", Title: "T", Components: row(discord.NewShortTextInput("a", "A"), discord.NewShortTextInput("b", "B")),
		})
	}
}

func onComponent(e *events.ComponentInteractionCreate) {
	switch e.Data.CustomID() {
	case "yes":
		_ = e.UpdateMessage(discord.MessageUpdate{
			Content: new("approved"), Components: &[]discord.ContainerComponent{}, AllowedMentions: nobody,
		})
	case "no":
		_ = e.Modal(discord.ModalCreate{
			CustomID: "why", Title: "Why?", Components: row(discord.NewShortTextInput("reason", "Reason")),
		})
	case "later":
		_ = e.DeferUpdateMessage()
		_, _ = e.Client().Rest().UpdateInteractionResponse(e.ApplicationID(), e.Token(),
			discord.MessageUpdate{Content: new("later"), AllowedMentions: nobody})
	case "pick":
		_ = e.CreateMessage(text(e.StringSelectMenuInteractionData().Values[0]))
	}
}

var listeners = []bot.EventListener{
	bot.NewListenerFunc(onCommand), bot.NewListenerFunc(onComponent),
	bot.NewListenerFunc(func(e *events.ModalSubmitInteractionCreate) { _ = e.CreateMessage(text(e.Data.Text("reason"))) }),
	bot.NewListenerFunc(func(e *events.AutocompleteInteractionCreate) {
		_ = e.AutocompleteResult([]discord.AutocompleteChoice{discord.AutocompleteChoiceString{
			Name: e.Data.String("board") + "der", Value: "7",
		}})
	}),
}

func byBothTransports(t *testing.T, test func(*fixture)) {
	t.Parallel()
	for _, transport := range []string{"gateway", "http"} {
		t.Run(transport, func(t *testing.T) {
			r := newFixture(t)
			r.register()
			r.connect(transport, listeners...)
			test(r)
		})
	}
}

func TestPeopleAct(t *testing.T) {
	byBothTransports(t, func(r *fixture) {
		bia := r.guild.AddMember("Bia")
		bia.SetNick("B")
		report := r.ana.Speaking("pt-BR").Run("report match", With("opponent", bia), With("score", 3),
			With("role", r.guild.AddRole("Red", 1, 0)), With("channel", r.guild.General),
			With("proof", r.Upload("p.png", []byte("p"))))
		r.equal(report.Text(), "B 3 Red general p.png pt-BR true")
		r.equal(string(report.Files[0].Data), "png")
		r.equal(r.ana.Autocomplete("report match", "board", "Lad"), []Choice{{Name: "Ladder", Value: "7"}})
		r.equal(bia.Choose(report.Message, "Pick", "One").Text(), "1")
		later := bia.Press(report.Message, "Later")
		r.equal([]any{later.Text(), later.Deferred, later.Updated}, []any{"later", true, true})
		r.equal(bia.Press(report.Message, "Approve").Edits, 2)
		r.equal(len(report.Current().Controls()), 0)
		r.equal(bia.Submit(bia.Press(report.Message, "no").Modal, With("Reason", "lag")).Text(), "lag")

		slow := r.ana.InDM().Run("slow")
		r.equal([]any{slow.Text(), slow.Private, slow.Deferred, slow.WaitForFollowUp().Text()}, []any{"done", true, true, "more"})
		r.equal(len(r.ana.DM().Messages()), 1)

		r.equal([]bool{r.ana.Run("admin").Hidden, r.guild.Owner.InDM().Run("admin").Hidden, r.guild.Owner.Run("admin").Hidden},
			[]bool{true, true, false})
		again := r.ana.Overridden().Run("admin")
		before := len(r.guild.General.Messages())
		if again.Redeliver() == 0 {
			r.Eventually("the second reply", func() bool {
				all := r.Requests("POST /interactions/*/*/callback")
				return all[len(all)-1].Status == 400
			})
		}
		r.equal(len(r.guild.General.Messages()), before)
		r.equal(r.NeverRun(), []string{"silent", "twice", "unsuited", "long", "late-private", "bad-modal"})
	})
}

func TestWrongAnswersAreViolations(t *testing.T) {
	byBothTransports(t, func(r *fixture) {
		r.ana.Run("twice")
		r.Eventually("the second answer", func() bool { return len(r.Violations()) > 0 })
		r.violated("40060")
		r.ana.Run("late-private").WaitForFollowUp()
		r.violated("ephemeral")

		unanswered := make(chan bool)
		for _, name := range []string{"silent", "unsuited", "long", "bad-modal"} {
			go func() { unanswered <- r.ana.Run(name).Unanswered }()
		}
		for range 4 {
			r.equal(<-unanswered, true)
		}
		all := strings.Join(r.TakeViolations(), "\n")
		for _, part := range []string{"/silent was not answered", "does not suit", "2000", "modal.row"} {
			if !strings.Contains(all, part) && (part != "2000" || !strings.Contains(all, "2,000")) {
				r.t.Errorf("no %q in %s", part, all)
			}
		}
	})
}

func TestSignatures(t *testing.T) {
	r := newFixture(t)
	r.connect("http")
	r.equal([]int{r.Ping(), r.PingWronglySigned(), r.PingStale(time.Hour)}, []int{200, 401, 200})

	careless := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer careless.Close()
	r.UseHTTP(careless.URL)
	r.PingWronglySigned()
	r.violated("wrong signature")
	r.Ping()
	r.violated("PING")
}

func TestGatewayReplaysWhatWasMissed(t *testing.T) {
	r := newFixture(t)
	r.SetHeartbeatInterval(time.Second)
	seen := make(chan string, 8)
	r.connect("gateway",
		bot.NewListenerFunc(func(e *events.GuildReady) { seen <- "ready " + e.Guild.Name }),
		bot.NewListenerFunc(func(e *events.GuildJoin) { seen <- "join " + e.Guild.Name }),
		bot.NewListenerFunc(func(*events.GuildLeave) { seen <- "leave" }),
		bot.NewListenerFunc(func(e *events.EntitlementCreate) { seen <- "bought " + e.SkuID.String() }),
		bot.NewListenerFunc(func(*events.EntitlementDelete) { seen <- "refunded" }))
	r.Eventually("a heartbeat", func() bool { return r.Heartbeats() > 0 })
	r.Down()
	other := r.AddGuild("Other", r.ana)
	other.AddBot()
	other.RemoveBot()
	r.AddEntitlement(r.ana, 9).Refund()
	r.Up()
	r.Eventually("five events", func() bool { return len(seen) == 5 })
	r.equal([]string{<-seen, <-seen, <-seen, <-seen, <-seen}, []string{"ready Club", "join Other", "leave", "bought 9", "refunded"})
	r.equal([]int{r.Identifies(), r.Resumes()}, []int{1, 1})
	r.EndSessions()
	r.Eventually("a new session", func() bool { return r.Identifies() == 2 })
}

func TestGatewayRefuses(t *testing.T) {
	r := newFixture(t)
	r.ok(r.client(r.Token+"x", gateway.IntentGuilds).OpenGateway(t.Context()))
	r.ok(r.client(r.Token, gateway.IntentGuildMembers).OpenGateway(t.Context()))
	r.Eventually("both to identify", func() bool { return r.Identifies() == 2 })
	r.equal(r.Connected(), false)
	r.violated("privileged")
}
