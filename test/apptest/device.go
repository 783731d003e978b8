package apptest

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
)

// Device signs a new device in to a community, with a public key of its own.
func (s *Site) Device(slug, nickname string) actor.Actor {
	s.tb.Helper()
	ctx := s.tb.Context()
	key := Must(s.Keys.Create(ctx, s.Operator, auth.KeyDraft{Name: "Game", Community: slug, Public: true}))(s.tb)
	draft := auth.DeviceDraft{ID: "the device of " + nickname, Nickname: nickname}
	in := Must(s.Accounts.SignInDevice(ctx, Must(s.Keys.Authenticate(ctx, key.Secret, ""))(s.tb), draft, auth.Client{}))(s.tb)
	return Must(s.Keys.Authenticate(ctx, in.Token, ""))(s.tb)
}
