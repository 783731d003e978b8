package api_test

import (
	"log/slog"
	"testing"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

// inDiscord starts a community in a fake server, and runs it through the API.
func (c *apiClient) inDiscord(t *testing.T) {
	t.Helper()
	fake := fakediscord.New(t)
	g := fake.AddGuild("Guild", fake.Owner)
	g.AddBot()
	high, event := g.AddRole("High", 20, 0), g.AddChannel("news")
	connection := Must(client.New(client.Config{Token: fake.Token, APIURL: fake.URL}, slog.Default()))(t)
	c.Connect(func(to *app.Connections) { to.Discord = connection })
	owner := guildsync.Visitor{
		Member: discordserver.Member{ID: fake.Owner.ID.String(), Username: "owner"}, Permissions: discordserver.Administrator,
	}
	Must(c.GuildSync.GetStarted(t.Context(), owner, guildsync.Start{
		Server: g.ID.String(), Channel: g.General.ID.String(), BoardName: "Ladder", BoardType: standing.Elo, OwnsBot: true,
	}))(t)
	const discord, posts = "/communities/guild/discord", "/communities/guild/boards/ladder/posts"
	c.key = c.issue(t, auth.KeyDraft{}) // the tour has revoked its own
	c.run(t,
		step{ask: "GET " + club + "/discord", status: 409, want: has(`code="server_missing"`)},
		step{
			ask: "PATCH " + discord, body: `{"review_channel":"5"}`, status: 422,
			want: refusal("channel_unusable", "review_channel"),
		},
		step{
			ask: "PATCH " + discord, body: `{"review_channel":"` + event.ID.String() + `"}`,
			status: 200, want: has(`home_channel="` + g.General.ID.String() + `"`),
		},
		step{ask: "POST " + posts, body: `{"channel":"` + event.ID.String() + `","picture":true}`, status: 204},
		step{ask: "DELETE " + posts + "/" + g.General.ID.String(), status: 204},
		step{
			ask: "GET " + discord, status: 200,
			want: has(`roles.0.name="High"`, `roles.0.obstacle="role_above_bot"`, `posts.#=1`, `posts.0.picture=true`),
		},
		step{ask: "POST /communities/guild/products", body: `{"kind":"role","name":"High","price":1,"value":"` +
			high.ID.String() + `"}`, status: 409, want: refusal("role_above_bot", "value")},
	)
}
