package invites

import (
	"github.com/placar/placar/internal/web/components/inviteui"
	"github.com/placar/placar/internal/web/components/qr"
	"github.com/placar/placar/internal/web/request"
)

func sendCode(v *request.Visit) error { return qr.Send(v, inviteui.OwnLink(v)) }
