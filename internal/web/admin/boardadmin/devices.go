package boardadmin

import (
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

// The fields of a board's trust of devices.
const (
	devicesAtOnce  = "settings.devices.at_once"
	devicesMin     = "settings.devices.min_score"
	devicesMax     = "settings.devices.max_score"
	devicesPerHour = "settings.devices.per_hour"
)

// asksAboutDevices keeps the fields from a club that has no game.
func asksAboutDevices(ctx context.Context, b board.View) bool {
	if b.Settings.Devices != (board.DeviceTrust{}) {
		return true
	}
	found, _ := request.From(ctx).App.Keys.AnyPublic(ctx, b.Access) // without the fields, nothing is lost
	return found && b.From == nil && !b.Type.Placed() && !b.Type.Gallery()
}

func (w writer) devices(t standing.Type, trust board.DeviceTrust) {
	w.Set(devicesAtOnce, adminui.Tick(trust.AtOnce))
	w.whole(devicesPerHour, trust.PerHour)
	for name, bound := range map[string]*score.Score{devicesMin: trust.MinScore, devicesMax: trust.MaxScore} {
		if bound != nil {
			w.Set(name, board.Board{Type: t}.TypeScore(w.language, *bound))
		}
	}
}

func (r *reader) devices(t standing.Type) board.DeviceTrust {
	bound := func(name string) *score.Score {
		typed, err := board.Board{Type: t}.ParseBound(r.Language, r.Text(name))
		r.refuse(name, err)
		return typed
	}
	return board.DeviceTrust{
		AtOnce: r.Checked(devicesAtOnce), MinScore: bound(devicesMin), MaxScore: bound(devicesMax),
		PerHour: r.whole(devicesPerHour, board.MaxDeviceReports),
	}
}
