package result

import (
	"encoding/json"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/score"
)

// These are the data of webhooks' events, which other sites rely on.
type (
	resultEvent struct {
		ID       id.Result         `json:"id"`
		Revision int               `json:"revision"`
		Board    string            `json:"board"`
		PlayedAt time.Time         `json:"played_at"`
		Tags     map[string]string `json:"tags,omitempty"`
		Sets     string            `json:"sets,omitempty"`
		ShootOut string            `json:"shootout,omitempty"`
		Seats    []seatEvent       `json:"seats"`

		ExternalID string          `json:"external_id,omitempty"`
		Metadata   json.RawMessage `json:"metadata,omitempty"`
	}
	seatEvent struct {
		webhook.Person
		Side      int               `json:"side"`
		Place     int               `json:"place,omitempty"`
		Score     *score.Score      `json:"score,omitempty"`
		Forfeited bool              `json:"forfeited,omitempty"`
		Before    *float64          `json:"before,omitempty"`
		After     float64           `json:"after"`
		Tags      map[string]string `json:"tags,omitempty"`
		Metadata  json.RawMessage   `json:"metadata,omitempty"`
	}
	levelEvent struct {
		webhook.Person
		Level  int         `json:"level"`
		XP     leveling.XP `json:"xp"`
		Result id.Result   `json:"result_id"`
	}
)

// sendSettlementWebhook tells webhooks of a result's latest settlement, or of its reversal.
func sendSettlementWebhook(tx *db.Tx, b *board.Locked, r *Result, event webhook.Event) error {
	return webhook.Send(tx, b.Access.Community, event, func() (resultEvent, error) {
		s := r.Settlement()
		people, err := community.People(tx, b.Community, r.playersNamed())
		data := resultEvent{
			ID: r.ID, Revision: s.Revision, Board: b.Slug, PlayedAt: s.PlayedAt, Tags: r.Tags.Map(), Sets: r.Sets, ShootOut: r.ShootOut,
			ExternalID: r.ExternalID, Metadata: json.RawMessage(r.Metadata),
		}
		for i, f := range s.Seats {
			data.Seats = append(data.Seats, seatEvent{
				webhook.PersonOf(people[f.Player]), f.Side, f.Place, f.Score, f.Forfeited, f.Before, f.After,
				r.Seats[i].Tags.Map(), json.RawMessage(r.Seats[i].Metadata),
			})
		}
		return data, err
	})
}

// sendLevelWebhooks tells webhooks of awards that reached a level.
func sendLevelWebhooks(tx *db.Tx, b *board.Locked, awards []xp.Award) (err error) {
	for _, a := range awards {
		err = webhook.Send(tx, b.Access.Community, webhook.LevelGained, func() (levelEvent, error) {
			people, err := community.People(tx, b.Community, []id.Player{a.Player})
			return levelEvent{webhook.PersonOf(people[a.Player]), leveling.Level(a.After()), a.After(), a.Result}, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
