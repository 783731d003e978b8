package api_test

import (
	"fmt"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/auth"
	. "github.com/placar/placar/test/apptest"
)

// manageAccess is the part of the tour that takes an owner in person.
func (c *apiClient) manageAccess(t *testing.T) {
	t.Helper()
	ctx, confirm := t.Context(), `{"current_password":"`+Password+`"}`
	inbox := c.ReceiveMail("")
	owner, session := c.SignUp("keeper", "")
	Check(t, c.Accounts.Appoint(ctx, c.Operator, "keeper"))
	const vault = "/communities/vault"
	owner.Operator = true
	Must(c.Communities.Create(ctx, owner, "vault", community.Settings{Name: "Vault", MembersOnly: true}))(t)
	key := Must(c.Keys.Create(ctx, c.Operator, auth.KeyDraft{Name: "App", Community: "vault"}))(t)
	siteKey := Must(c.Keys.Create(ctx, c.Operator, auth.KeyDraft{Name: "Site"}))(t)
	hook := Must(c.Webhooks.Create(ctx, c.Operator, "vault", "https://hooks.example/", nil))(t)
	Must(c.Communities.ReplaceJoinLink(ctx, c.Operator, "vault", true))(t)
	c.Link(owner, auth.Identity{DiscordID: "123456789012345679", Username: "keeper"})
	_, friend := c.SignUp("friend", "keeper")
	c.run(t,
		step{ask: fmt.Sprintf("POST %s/keys/%d/adopt", vault, key.ID), key: session, status: 204},
		step{ask: fmt.Sprintf("POST /keys/%d/adopt", siteKey.ID), key: session, status: 204},
		step{ask: fmt.Sprintf("POST %s/webhooks/%d/adopt", vault, hook.ID), key: session, status: 204},
		step{ask: "POST " + vault + "/join-link/adopt", key: session, status: 204},
		step{ask: "GET " + vault + "/keys", status: 200, want: has(`keys.0.made_by="keeper"`, `keys.0.needs_adopting=false`)},
		step{ask: "GET /me/inviter-communities", key: friend, status: 200, want: has(`inviter="keeper"`, `can_ask=true`)},
		step{ask: "POST /me/inviter-communities", key: friend, status: 204},
		step{ask: "POST /me/email-confirmation", key: session, status: 204})
	c.run(t,
		step{
			ask: "PUT /me/email-confirmation", key: session,
			body: `{"token":"` + inbox.Token("keeper", auth.ConfirmPath) + `"}`, status: 204,
		},
		step{ask: "GET /me/account", key: session, status: 200, want: has(`email_confirmed=true`, `discord="keeper"`)},
		step{ask: "DELETE " + vault, key: session, body: confirm, status: 204, final: true},
		step{ask: "DELETE /me/discord", key: session, body: confirm, status: 200, want: has(`account.discord=absent`), final: true},
		step{ask: "PUT /password-resets", key: visitor, status: 200,
			body: `{"token":"` + Must(c.Accounts.ResetToken(ctx, c.Operator, "keeper"))(t) + `","password":"quite another one"}`})
}
