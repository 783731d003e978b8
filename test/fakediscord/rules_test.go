package fakediscord_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/snowflake/v2"

	. "github.com/placar/placar/test/fakediscord"
)

func TestMessageRules(t *testing.T) {
	r := newFixture(t)
	r.LimitMessages(100, 1)
	x := func(n int) string { return strings.Repeat("é", n) }
	button := discord.NewPrimaryButton("b", "b")
	var sixRows []discord.ContainerComponent
	for i := range 6 {
		sixRows = append(sixRows, row(button.WithCustomID(fmt.Sprint(i)))...)
	}
	option := discord.NewStringSelectMenuOption("a", "a")
	for part, m := range map[string]discord.MessageCreate{
		"content":           {Content: x(2001)},
		"empty message":     {},
		"characters in all": {Embeds: []discord.Embed{{Description: x(3000)}, {Description: x(3001)}}},
		"field.value":       {Embeds: []discord.Embed{{Fields: []discord.EmbedField{{Name: "n"}}}}},
		"no attachment":     {Embeds: []discord.Embed{{Image: &discord.EmbedResource{URL: "attachment://a.png"}}}},
		"components: has 6": {Components: sixRows},
		`"b" is used twice`: {Components: row(button, button)},
		`"a" is used twice`: {Components: row(discord.NewStringSelectMenu("s", "", option, option))},
		"alone":             {Components: row(button, discord.NewStringSelectMenu("s", "", option))},
		"well formed":       {Components: row(discord.NewLinkButton("l", "/shop"))},
		"nonce":             {Content: "x", Nonce: x(26)},
		"ephemeral":         {Content: "x", Flags: discord.MessageFlagEphemeral},
		"parsed and listed": {Content: "x", AllowedMentions: &discord.AllowedMentions{
			Parse: []discord.AllowedMentionType{"users"}, Users: []snowflake.ID{1},
		}},
		"40005": {Files: []*discord.File{discord.NewFile("a", "", strings.NewReader(x(5<<20+1)))}},
	} {
		r.equal(errOf(r.say(r.guild.General, m)) != nil, true)
		r.violated(part)
	}
	r.ok(errOf(r.say(r.guild.General,
		discord.MessageCreate{Content: x(2000), Embeds: []discord.Embed{{Description: x(3000)}, {Description: x(3000)}}})))
	r.equal(len(r.guild.General.Messages()), 1)

	r.ok(errOf(r.api.CreateMessage(sf(r.guild.General.ID), discord.MessageCreate{Content: "x"})))
	r.violated("allowed_mentions")
	r.equal(r.status("GET", "/api/v10/users/@me", "", "User-Agent", "Go"), 403)
	r.violated("User-Agent")
	r.equal(r.status("GET", "/api/users/@me", ""), 404)
	r.violated("unknown route")
	r.equal(r.status("GET", "/api/v10/users/@me", "", "Authorization", "Bot wrong"), 401)
}

func TestCommandRules(t *testing.T) {
	r := newFixture(t)
	optional := discord.ApplicationCommandOptionString{Name: "a", Description: "d"}
	required := discord.ApplicationCommandOptionString{Name: "b", Description: "d", Required: true}
	clashing, unknown, both, big := optional, optional, optional, optional
	clashing.NameLocalizations = map[discord.Locale]string{"pt-BR": "b"}
	unknown.NameLocalizations = map[discord.Locale]string{"pt": "c"}
	big.Choices = slices.Repeat([]discord.ApplicationCommandOptionChoiceString{{
		Name: strings.Repeat("n", 100), Value: strings.Repeat("v", 100),
	}}, 25)
	both.Choices, both.Autocomplete = big.Choices, true
	bigToo := big
	bigToo.Name = "c"
	for part, command := range map[string]discord.SlashCommandCreate{
		"valid name": slash("Big"), "follows an optional": slash("c", optional, required), "twice": slash("c", optional, optional),
		"clashes": slash("c", required, clashing), "not a locale": slash("c", unknown),
		"both": slash("c", both), "8000": slash("c", big, bigToo),
		"mixes": slash("c", discord.ApplicationCommandOptionSubCommand{Name: "s", Description: "d"}, optional),
	} {
		r.refused(errOf(r.api.SetGlobalCommands(sf(r.AppID), []discord.ApplicationCommandCreate{command})), 50035)
		r.violated(part)
	}
	r.register()
	plain, err := r.api.GetGlobalCommands(sf(r.AppID), false)
	r.ok(err)
	r.register()
	translated, err := r.api.GetGlobalCommands(sf(r.AppID), true)
	r.ok(err)
	r.equal([]any{
		r.CommandPuts(), len(plain[0].NameLocalizations()), translated[0].NameLocalizations()["pt-BR"], translated[0].ID(),
	},
		[]any{2, 0, "gestão", plain[0].ID()})
}

func TestOpenAPIFile(t *testing.T) {
	if os.Getenv("PLACAR_TEST_DISCORD_API") == "" {
		t.Skip("set PLACAR_TEST_DISCORD_API to Discord's OpenAPI file")
	}
	r := newFixture(t)
	r.equal(r.status("POST", "/api/v10/channels/"+r.guild.General.ID.String()+"/messages", `{"content":"x","tts":"yes"}`), 400)
	r.violated("OpenAPI")
	r.equal(r.status("GET", "/api/v10/users/@me/guilds?with_counts=maybe", ""), 400)
	r.violated("with_counts")
}

// failures keeps what the fake reports, and its cleanup, from the real test.
type failures struct {
	testing.TB
	cleanup func()
	errors  int
}

func (f *failures) Cleanup(cleanup func()) { f.cleanup = cleanup }
func (f *failures) Errorf(string, ...any)  { f.errors++ }
func (f *failures) Fatalf(format string, args ...any) {
	panic(fmt.Sprintf(format, args...))
}

func TestViolationsFailTheTest(t *testing.T) {
	f := &failures{TB: t}
	r := &fixture{Server: New(f), t: t}
	r.status("GET", "/api/v10/nowhere", "")
	f.cleanup()
	r.equal(f.errors, 1)
}

func TestImpossibleActsEndTheTest(t *testing.T) {
	f := &failures{TB: t}
	r := &fixture{Server: New(f), t: t}
	defer f.cleanup()
	r.api = r.client(r.Token, 0).Rest()
	r.register()
	ana := r.AddGuild("Club", r.Owner).AddMember("Ana")
	for part, act := range map[string]func(){
		"not a registered": func() { ana.Run("report") },
		"is required":      func() { ana.Run("report match") },
		"takes no string":  func() { ana.Run("report match", With("opponent", "Bia")) },
		"is not among":     func() { ana.Run("slow", With("speed", 1)) },
		`no "Approve"`:     func() { ana.Press(Message{}, "Approve") },
	} {
		func() {
			defer func() { r.equal(strings.Contains(fmt.Sprint(recover()), part), true) }()
			act()
		}()
	}
}
