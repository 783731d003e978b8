package api_test

import (
	"testing"

	"github.com/placar/placar/internal/identity/auth"
	. "github.com/placar/placar/test/apptest"
)

func joining() []step {
	return []step{
		{ask: "POST " + club + "/join", as: "bia", status: 200, want: has(`status="waiting"`)},
		{
			ask: "GET /me/notices", as: "ana", status: 200,
			want: has(`notices.0.text="bia asks to join Club."`, `notices.0.seen=false`),
		},
		{ask: "POST /me/notices/1000/seen", as: "ana", status: 204},
		{ask: "GET /me/notices", as: "ana", status: 200, want: has(`notices.0.seen=true`)},
		{ask: "POST " + club + "/members/2/admission", body: `{"grant":false}`, status: 200, want: has(`status="left"`)},
		{ask: "POST " + club + "/join-link", status: 200},
		{ask: "GET " + club + "/join-link", status: 200},
		{ask: "POST /join-links/{token}", as: "bia", status: 200, want: has(`community="club"`, `status="active"`)},
		{ask: "DELETE " + club + "/join-link", status: 200, want: has(`code=null`)},
		{ask: "POST /join-links/{token}", as: "bia", status: 404, want: refusal("join_link_dead", "")},
		{
			ask: "GET " + club + "/merges/suggestions", status: 200,
			want: has(`suggestions.0.guest.name="AC/DC"`, `suggestions.0.member=absent`),
		},
		{ask: "POST " + club + "/claims", as: "bia", body: `{"guest_id":3}`, status: 204},
		{ask: "GET " + club + "/claims", status: 200, want: has(`claims.0.player.name="bia"`)},
		{ask: "POST " + club + "/claims/answer", body: `{"guest_id":3,"player_id":2,"grant":true}`, status: 204},
		{ask: "POST " + club + "/leave", as: "bia", status: 204},

		{
			ask: "POST /communities", as: "bia", body: `{"slug":"mine","name":"Mine"}`,
			status: 403, want: refusal("creation_closed", ""),
		},
		{ask: "POST /community-requests", as: "bia", body: `{"slug":"mine","name":"Mine"}`, status: 201},
		{ask: "GET /community-requests", status: 200, want: has(`requests.0.nickname="bia"`)},
		{ask: "POST /community-requests/1/answer", body: `{"grant":true}`, status: 204},
		{ask: "PATCH /communities/mine/oversight", body: `{"grants_xp":false}`, status: 200, want: has(`grants_xp=false`)},
		{ask: "PATCH /site", body: `{"about":"Ours"}`, status: 200},
		{ask: "POST /site/live", status: 204},
		{ask: "GET /site/status", status: 200, want: has(`outgoing_held=false`, `last_backup_at=absent`)},
		{ask: "GET /site", key: visitor, status: 200, want: has(`about="Ours"`, `matches_per_day=30`)},
	}
}

// accounts needs a site that sends mail.
func (c *apiClient) accounts(t *testing.T) []step {
	t.Helper()
	c.ReceiveMail("")
	const me, password, signIn = "{token}", `"password":"` + Password + `"`, "POST /sessions"
	return []step{
		{
			ask: "POST /accounts", key: visitor,
			body: `{"nickname":"dora","email":"dora@example.com","invited_by":"ANA",` + password + `}`, status: 201,
		},
		{
			ask: "GET /players/dora", key: visitor, status: 200,
			want: has(`xp=0`, `level=1`, `rank="Ranked"`, `cards=[]`, `invited_by="ana"`),
		},
		{ask: "POST " + chess + "/results",
			body: `{"seats":[{"nickname":"dora","place":1,"monopolies":1},{"name":"Guest","place":2}]}`, status: 201, want: has(
				`seats.0.xp.total=230`, `seats.0.xp.invites=200`, `seats.0.xp.before=0`,
				`seats.1.xp.total=70`, `seats.0.payout.total=0`)},
		{
			ask: "GET /players/dora", headers: map[string]string{"Accept-Language": "pt-BR"},
			status: 200, want: has(`rank="Aspirante"`, `cards.#=1`, `next_milestone=5`),
		},
		{ask: "GET /me/xp", key: me, status: 200, want: has(`awards.0.lines.0.reason="won"`)},
		{
			ask: "GET /me/missions", key: me, status: 200,
			want: has(`missions.#=3`, `missions.1.count=1`, `ends_at="2026-06-16T00:00:00Z"`),
		},
		{ask: "GET /me/invites", as: "ana", status: 200, want: has(`played=1`, `invitees.0.nickname="dora"`)},
		{ask: "GET /ranks?limit=1", key: visitor, status: 200, want: has(`players.0.nickname="dora"`, `more=true`)},

		{ask: "PATCH /me/account", key: me, body: `{"language":"pt-BR"}`, status: 200, want: has(`nickname="dora"`)},
		{ask: "GET /me/account", key: me, status: 200, want: has(`language="pt-BR"`)},
		{ask: "GET /me/account", as: "dora", status: 403, want: refusal("in_person_only", "")},
		{
			ask: "PUT /me/password", key: me,
			body: `{"current_password":"` + Password + `",` + password + `}`, status: 200, final: true,
		},
		{ask: "DELETE /me/sessions/1", key: me, status: 204},
		{ask: "GET /me/sessions", key: me, status: 200, want: has(`sessions.#=1`)},
		{ask: "DELETE /me/sessions", key: me, status: 204, final: true},
		{ask: "GET /me/sessions", key: me, status: 401, want: refusal("session_over", "")},
		{ask: "POST /password-resets", key: visitor, body: `{"name":"nobody@example.com"}`, status: 204},
		{ask: "PUT /players/dora/suspension", body: `{"suspended":true}`, status: 200},
		{ask: signIn, key: visitor, body: `{"name":"dora",` + password + `}`, status: 403, want: refusal("player_suspended", "")},
		{ask: "GET /players?search=OR", status: 200, want: has(`players.0.suspended=true`)},
		{ask: "PUT /players/dora/suspension", body: `{"suspended":false}`, status: 200},
		{ask: signIn, key: visitor, body: `{"name":"dora@example.com",` + password + `}`, status: 201},
		{ask: "POST /players/dora/reset-link", key: me, status: 403, want: refusal("operator_only", "")},
		{ask: "DELETE /me/account", key: me, body: `{"current_password":"` + Password + `"}`, status: 204, final: true},
		{ask: "GET /players/dora", status: 404},
	}
}

// resetByHand is the part of the tour that takes the operator in person.
func (c *apiClient) resetByHand(t *testing.T) {
	t.Helper()
	setup := Must(c.Accounts.SetupToken(t.Context(), c.Operator))(t)
	boss := Must(c.Accounts.Setup(t.Context(), setup,
		auth.AccountDraft{Nickname: "boss", Email: "boss@example.com", Password: Password}, auth.Client{}))(t)
	reset := step{
		ask: "PUT /password-resets/{token}", key: visitor, body: `{"password":"quite another one"}`,
		status: 200, want: has(`account.nickname="boss"`),
	}
	c.run(t, step{ask: "POST /players/boss/reset-link", key: boss.Token, status: 201}, reset)
}
