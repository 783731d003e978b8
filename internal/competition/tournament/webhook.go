package tournament

import (
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/bracket"
)

// These are the data of webhooks' events, which other sites rely on.
type (
	entrantEvent struct {
		Place   int              `json:"place,omitempty"`
		Team    string           `json:"team,omitempty"`
		Players []webhook.Person `json:"players"`
	}
	fixtureEvent struct {
		Tournament string         `json:"tournament"`
		ID         id.Fixture     `json:"id"`
		Stage      int            `json:"stage"`
		Round      int            `json:"round"`
		Entrants   []entrantEvent `json:"entrants"`
	}
	finishEvent struct {
		Tournament string         `json:"tournament"`
		Placings   []entrantEvent `json:"placings"`
	}
)

func entrantEventOf(e Entrant, place int) entrantEvent {
	event := entrantEvent{Place: place, Team: e.Team}
	for _, p := range e.Players {
		event.Players = append(event.Players, webhook.PersonOf(p))
	}
	return event
}

func (t *loaded) sendReady(f fixture.Fixture) error {
	return webhook.Send(t.tx, t.Board.Access.Community, webhook.FixtureReady, func() (fixtureEvent, error) {
		err, event := t.name(), fixtureEvent{Tournament: t.Slug, ID: f.ID, Stage: f.Stage, Round: f.Round}
		for _, e := range t.sidesOf(f.Sides) {
			event.Entrants = append(event.Entrants, entrantEventOf(e, 0))
		}
		return event, err
	})
}

func (t *loaded) sendFinished(placings []bracket.Placing) error {
	return webhook.Send(t.tx, t.Board.Access.Community, webhook.TournamentFinished, func() (finishEvent, error) {
		err, event := t.name(), finishEvent{Tournament: t.Slug}
		for _, p := range placings {
			if p.Place <= MaxPrizePlace {
				event.Placings = append(event.Placings, entrantEventOf(t.entrants[p.Entrant-1], p.Place))
			}
		}
		return event, err
	})
}
