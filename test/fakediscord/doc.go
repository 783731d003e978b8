// Package fakediscord is a Discord for tests: REST, gateway, OAuth2 and CDN on one loopback address.
// It keeps state, enforces permissions, role order, size limits and rate limits, and fails on order.
// Its wire types are its own, so that it checks the client library too.
//
//	discord := fakediscord.New(t)
//	guild := discord.AddGuild("Chess Club", discord.Owner)
//	discordserver.AddBot()
//	champion := discordserver.AddRole("Champion", 1, 0)
//	ana, bia := discordserver.AddMember("Ana"), discordserver.AddMember("Bia")
//	startBot(t, discord.URL+"/api/v10", discord.Token)
//
//	report := ana.Run("report match", fakediscord.With("opponent", bia))
//	if reply := ana.Press(report.Message, "Approve"); !reply.Private {
//		t.Errorf("a refusal was shown to everyone: %s", reply.Text())
//	}
//	discord.Fail(1, "PUT /guilds/*/members/*/roles/*", fakediscord.ServerError(502))
//	bia.Speaking("pt-BR").Press(report.Message, "Approve")
//	discordserver.General.WaitForText("1. Ana")
//	ana.WaitForRole(champion)
//
// A mistake of the client is a violation: it is answered as Discord would answer it, and fails the
// test at cleanup. Refusals that a correct client can meet, such as a lost permission, are not.
// When PLACAR_TEST_DISCORD_API names Discord's OpenAPI file, requests are also checked against it.
package fakediscord
