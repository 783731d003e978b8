package matchmaking_test

import (
	"context"
	"maps"
	"testing"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/jobs"
	. "github.com/placar/placar/test/apptest"
)

// A slowDiscord has voice channels, named by their ids, and lets something else happen while it makes each.
type slowDiscord struct {
	matchmaking.Discord
	voice     map[string]string
	meanwhile func()
}

func (d *slowDiscord) VoiceChannels(context.Context, string) (map[string]string, error) {
	return maps.Clone(d.voice), nil
}

func (d *slowDiscord) CreateVoice(_ context.Context, _, name string) (string, error) {
	d.voice[name] = name
	d.meanwhile()
	return name, nil
}

func (d *slowDiscord) DeleteChannel(_ context.Context, channel string) error {
	delete(d.voice, channel)
	return nil
}

func TestAMatchThatEndsWhileItsRoomsAreMadeLeavesNone(t *testing.T) {
	withQueue(t, matchmaking.Settings{Voice: true, ReadyCheck: new(false)}, func(t *testing.T, c club) {
		c.Tamper(`UPDATE communities SET discord_server = '1'`)
		c.join("Ana Bia")
		made := 0
		discord := &slowDiscord{voice: map[string]string{}, meanwhile: func() {
			made++
			c.Clock.Advance(matchmaking.PlayTime)
			Check(t, c.Jobs.RunDue(t.Context()))
		}}
		Check(t, jobs.NewRunner(c.DB, map[jobs.Kind]jobs.Handler{matchmaking.RoomsJob: c.Matches.Rooms(discord)}).RunDue(t.Context()))
		Equal(t, []int{made, len(discord.voice)}, []int{2, 0})
	})
}
