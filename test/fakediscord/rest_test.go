package fakediscord_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
	"github.com/disgoorg/snowflake/v2"

	. "github.com/placar/placar/test/fakediscord"
)

func TestClientReadsTheState(t *testing.T) {
	r := newFixture(t)
	id := sf(r.guild.ID)
	r.guild.AddEmoji("crown")
	r.guild.AddForum("ideas").Overwrite(r.ana.ID, 0, ViewChannel)
	r.guild.AddManagedRole("Booster", 2)
	r.AddRedirect("http://localhost/back")
	guild, err := r.api.GetGuild(id, false)
	r.ok(err)
	roles, err := r.api.GetRoles(id)
	r.ok(err)
	channels, err := r.api.GetGuildChannels(id)
	r.ok(err)
	emojis, err := r.api.GetEmojis(id)
	r.ok(err)
	app, err := r.api.GetCurrentApplication()
	r.ok(err)
	r.ok(errOf(r.api.GetBotApplicationInfo()))
	r.ok(errOf(r.api.GetGatewayBot()))
	r.ok(errOf(r.api.GetChannel(channels[1].ID())))
	r.equal([]any{guild.OwnerID, roles[2].Managed, channels[1].Type(), emojis[0].Name, app.Owner.ID, app.VerifyKey},
		[]any{sf(r.Owner.ID), true, discord.ChannelTypeGuildForum, "crown", sf(r.Owner.ID), r.PublicKey})
	_, _, application := r.raw("GET", "/api/v10/applications/@me", "")
	r.equal(strings.Contains(application, `"redirect_uris":["http://localhost/back"]`), true)
	r.equal(time.Since(sf(r.AddUserAged("New", 48*time.Hour).ID).Time()).Round(time.Hour), 48*time.Hour)

	bought := r.AddEntitlement(r.ana, 9)
	r.AddEntitlement(r.ana, 9).Refund()
	list, err := r.api.GetEntitlements(sf(r.AppID),
		rest.GetEntitlementsParams{UserID: sf(r.ana.ID), ExcludeDeleted: true, SkuIDs: []snowflake.ID{9}})
	r.ok(err)
	r.ok(r.api.ConsumeEntitlement(sf(r.AppID), list[0].ID))
	r.equal([]any{len(list), bought.Consumed()}, []any{1, true})
}

func TestRoleOrder(t *testing.T) {
	r := newFixture(t)
	r.LimitRoles(100, time.Second)
	give := func(role *Role) error {
		return r.api.AddMemberRole(sf(r.guild.ID), sf(r.ana.ID), sf(role.ID), rest.WithReason("leilão"))
	}
	tied := r.guild.AddRole("Tied and younger", 10, 0)
	r.ok(give(tied))
	r.ok(give(tied))
	r.ana.WaitForRole(tied)
	r.equal(r.guild.RoleChanges(), []RoleChange{{User: r.ana.ID, Role: tied.ID, Added: true, Reason: "leilão"}})
	r.ok(r.api.RemoveMemberRole(sf(r.guild.ID), sf(r.ana.ID), sf(tied.ID)))
	r.ana.WaitForNoRole(tied)
	r.refused(give(r.guild.AddManagedRole("Booster", 1)), 50013)
	r.refused(give(r.guild.Everyone), 50028)
	r.guild.BotRole().Revoke(ManageRoles)
	r.refused(give(tied), 50013)
	r.guild.RemoveBot()
	r.refused(give(tied), 10004)
	r.guild.AddBot()
	r.guild.BotRole().Grant(Administrator)
	r.refused(give(tied), 50013) // now the older of the two
	tied.Move(9)
	r.ok(give(tied))
	r.ana.Leave()
	r.refused(give(tied), 10007)
	r.ana.Rejoin()
	r.equal(r.ana.Has(tied), false)
	tied.Delete()
	r.refused(give(tied), 10011)
}

func TestMessages(t *testing.T) {
	r := newFixture(t)
	general, bia := r.guild.General, r.guild.AddMember("Bia")
	file := func(name string) []*discord.File {
		return []*discord.File{discord.NewFile(name, "alt", strings.NewReader(name))}
	}
	create := discord.MessageCreate{
		Content: r.ana.Mention() + bia.Mention() + "@everyone", Nonce: "n", EnforceNonce: true, Files: file("a.png"),
		AllowedMentions: &discord.AllowedMentions{Users: []snowflake.ID{sf(bia.ID)}},
	}
	sent, err := r.say(general, create)
	r.ok(err)
	r.ok(errOf(r.say(general, create)))
	listed, err := r.api.GetMessages(sf(general.ID), 0, 0, 0, 10)
	r.ok(err)
	r.equal(len(listed), 1)
	m := general.WaitForText("@everyone")
	r.equal(m.Pinged, Mentions{Users: []ID{bia.ID}})

	edit := func(u discord.MessageUpdate) error {
		u.AllowedMentions = nobody
		return errOf(r.api.UpdateMessage(sent.ChannelID, sent.ID, u))
	}
	r.ok(edit(discord.MessageUpdate{Files: []*discord.File{discord.NewFile("b.png", "", strings.NewReader("b"))}}))
	r.equal(len(m.Current().Files), 2)
	r.ok(edit(discord.MessageUpdate{Files: file("c.png")}))
	r.equal([]int{len(m.Current().Files), m.Current().Edits, m.Edits}, []int{1, 2, 0})
	r.refused(edit(discord.MessageUpdate{Attachments: &[]discord.AttachmentUpdate{discord.AttachmentKeep{ID: 5}}}), 50035)
	r.violated("neither an upload")
	m.Delete()
	r.refused(edit(discord.MessageUpdate{}), 10008)

	link := strings.TrimPrefix(m.Files[0].URL, r.URL)
	_, _, data := r.raw("GET", link, "")
	r.equal(data, "a.png")
	r.equal(r.status("GET", strings.Split(link, "?")[0], ""), 404)
	m.Files[0].Expire()
	r.equal(r.status("GET", link, ""), 404)
}

func TestChannelPermissions(t *testing.T) {
	r := newFixture(t)
	c := r.guild.General
	c.Overwrite(r.guild.ID, 0, ViewChannel)
	r.refused(errOf(r.say(c, text("x"))), 50001)
	c.Overwrite(r.guild.BotRole().ID, ViewChannel, EmbedLinks)
	r.ok(errOf(r.say(c, text("x"))))
	r.refused(errOf(r.say(c, discord.MessageCreate{Embeds: []discord.Embed{{Title: "x"}}})), 50013)
	c.Overwrite(r.Bot.ID, 0, SendMessages)
	r.refused(errOf(r.say(c, text("x"))), 50013)
	c.Delete()
	r.refused(errOf(r.say(c, text("x"))), 10003)
	r.refused(errOf(r.say(r.guild.AddForum("ideas"), text("x"))), 50008)

	dm, err := r.api.CreateDMChannel(sf(r.ana.ID))
	r.ok(err)
	r.ok(errOf(r.api.CreateMessage(dm.ID(), text("hello"))))
	r.ana.DM().WaitForText("hello")
	r.ana.CloseDMs()
	r.refused(errOf(r.api.CreateMessage(dm.ID(), text("hello"))), 50007)
	r.refused(errOf(r.say(r.AddUser("Stranger").DM(), text("x"))), 50278)
}

func TestRateLimits(t *testing.T) {
	r := newFixture(t)
	r.LimitMessages(1, time.Minute)
	path, body := "/api/v10/channels/"+r.guild.General.ID.String()+"/messages", `{"content":"x","allowed_mentions":{}}`
	status, header, _ := r.raw("POST", path, body)
	r.equal([]any{status, header.Get("X-RateLimit-Remaining")}, []any{200, "0"})
	status, header, _ = r.raw("POST", path, body)
	r.equal([]any{status, header.Get("X-RateLimit-Scope"), header.Get("Retry-After") != ""}, []any{429, "user", true})
	r.violated("rate limit of 1")
	r.ok(errOf(r.say(r.guild.AddChannel("other"), text("x"))))

	r.LimitGlobal(0, time.Minute)
	r.equal(r.status("GET", "/api/v10/users/@me", ""), 429)
	r.violated("global")
}

func TestFaults(t *testing.T) {
	r := newFixture(t)
	r.LimitMessages(100, time.Second)
	var hooked atomic.Int64
	r.OnRequest(func(Request) { hooked.Add(1) })
	const pattern = "POST /channels/*/messages"
	for i, c := range []struct {
		fault         Fault
		fails, posted bool
	}{
		{RateLimited(0), false, true}, {SharedRateLimit(time.Second), false, true}, {GlobalRateLimit(0), false, true},
		{ServerError(502), true, false}, {Refusal(400, 200000), true, false},
		{ServerErrorAfterApplying(500), true, true}, {DropAfterApplying(), true, true},
	} {
		before := len(r.guild.General.Messages())
		r.Fail(1, pattern, c.fault)
		_, err := r.say(r.guild.General, text("x"))
		r.equal([]any{i, err != nil, len(r.guild.General.Messages()) > before}, []any{i, c.fails, c.posted})
	}
	r.equal([]int{len(r.Requests(pattern)), int(hooked.Load()), r.FaultsLeft()}, []int{10, 10, 0})

	r.Fail(1, pattern, HangAfterApplying())
	ctx, giveUp := context.WithCancel(t.Context())
	done := make(chan error)
	// rest.WithCtx does not reach the HTTP request, so the context is put on it by hand.
	cancellable := func(c *rest.RequestConfig) { c.Request = c.Request.WithContext(ctx) }
	go func() { done <- errOf(r.api.CreateMessage(sf(r.guild.General.ID), text("hung"), cancellable)) }()
	r.guild.General.WaitForText("hung")
	giveUp()
	r.equal(<-done != nil, true)

	r.Down()
	r.equal(errOf(r.api.GetGateway()) != nil, true)
	r.Up()
	r.ok(errOf(r.api.GetGateway()))
}
