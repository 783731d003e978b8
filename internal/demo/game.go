package demo

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// GameOrigin is where the browser game of examples/ is served, for the demo's public key.
const GameOrigin = "http://localhost:8000"

// addGame makes the community and the board that the example game uses, with the scores of a few devices.
// One score is past the board's bounds, and waits for a moderator.
func (s *Site) addGame(ctx context.Context) error {
	by, ref := actor.CommandLine(), board.Ref{Community: "my-game", Board: "scores"}
	if _, err := s.Communities.Create(ctx, by, ref.Community, community.Settings{
		Name: "Ten Targets", Description: "A browser game with no server of its own. Its players are devices.",
	}); err != nil {
		return err
	}
	settings := board.Settings{Devices: board.DeviceTrust{AtOnce: true, MaxScore: new(1000 * score.One)}}
	if _, err := s.Boards.Create(ctx, by, ref, standing.Highscore, board.Details{Name: "High scores", Settings: settings}); err != nil {
		return err
	}
	key, err := s.Keys.Create(ctx, by, auth.KeyDraft{
		Name: "Ten Targets", Community: ref.Community, Public: true, Origins: []string{GameOrigin},
	})
	if err != nil {
		return err
	}
	s.PublicKey = key.Secret
	for _, points := range []score.Score{612, 540, 705, 433, 99_999} {
		in, err := s.Accounts.SignInDevice(ctx, actor.Actor{Key: &key.Key.Key}, auth.DeviceDraft{ID: secret.New()}, auth.Client{})
		if err != nil {
			return err
		}
		draft := result.Draft{Seats: []result.DraftSeat{{Claim: match.Claim{Score: new(points * score.One)}}}}
		if _, err := s.Results.Report(ctx, actor.Actor{Player: in.Player.ID, Key: &key.Key.Key}, ref, draft); err != nil {
			return err
		}
	}
	return nil
}
