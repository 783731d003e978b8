package api

import (
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/pagination"
)

// Paging picks part of a list. Like every embedded set of parameters it is
// exported, because huma fills it in by reflection.
type Paging struct {
	Limit  int `query:"limit" doc:"How many to return: 25 by default, and at most 1000."`
	Offset int `query:"offset" doc:"How many to skip."`
}

func (p Paging) request() pagination.Request { return pagination.Request(p) }

// Continuation ends a page of a list.
type Continuation struct {
	More bool `json:"more" doc:"Whether the list goes on after this page."`
}

// each converts a list, and never gives nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// list never gives nil either.
func list[T any](items []T) []T { return append([]T{}, items...) }

// orNull is nil for the zero value.
func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func timeOrNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// A Person is a player as a community shows them.
type Person struct {
	PlayerID   id.Player `json:"player_id" doc:"The same in every community."`
	Name       string    `json:"name" doc:"What this community calls the player."`
	Nickname   *string   `json:"nickname" doc:"Null for a guest."`
	Regular    bool      `json:"regular,omitempty" doc:"True for a regular, a computer opponent, which must be labelled as a bot."`
	Emoji      string    `json:"emoji,omitempty" doc:"Worn beside the name, in place of a medal."`
	Color      string    `json:"color,omitempty" doc:"The name's colour, as #rrggbb."`
	Prestige   int       `json:"prestige,omitempty" doc:"Shown as a star and this number."`
	ExternalID string    `json:"external_id,omitempty" doc:"Your game's id for them. Only in seats, standings and members, for apps and moderators."`
}

// personIn is personOf with what only some readers are shown.
func personIn(a community.Access, p community.Person) Person {
	person := personOf(p)
	if a.SeesExternalIDs() {
		person.ExternalID = p.ExternalID
	}
	return person
}

func personOf(p community.Person) Person {
	return Person{
		PlayerID: p.ID, Name: p.Name, Nickname: orNull(p.Nickname),
		Regular: p.Regular, Emoji: p.Emoji, Color: p.Color, Prestige: p.Prestige,
	}
}

func personOrNull(p community.Person) *Person {
	if p.ID == 0 {
		return nil
	}
	return new(personOf(p))
}

// Who names a player in a body.
type Who struct {
	Name        string    `json:"name,omitempty" doc:"A member of the community, or else a new guest. Give one of name, nickname, discord_id, external_id and player_id."`
	Nickname    string    `json:"nickname,omitempty" doc:"A player of the site, who becomes a member."`
	DiscordID   string    `json:"discord_id,omitempty" doc:"A Discord account, which becomes a player and a member."`
	ExternalID  string    `json:"external_id,omitempty" doc:"Your game's own id for a member, or else for a new guest."`
	Username    string    `json:"username,omitempty" doc:"With discord_id: what a new player's nickname is made from."`
	DisplayName string    `json:"display_name,omitempty" doc:"With discord_id or external_id: the name to show in this community."`
	PlayerID    id.Player `json:"player_id,omitempty" doc:"A member, by id."`
}

func (w Who) who() community.Who {
	return community.Who{
		ID: w.PlayerID, Name: w.Name, Nickname: w.Nickname, DiscordID: w.DiscordID, ExternalID: w.ExternalID,
		Username: w.Username, DisplayName: w.DisplayName,
	}
}

type signature struct {
	PlayerID id.Player `json:"player_id,omitempty" doc:"The player who did it, if one did."`
	Name     string    `json:"name,omitempty" doc:"That player's name."`
	Through  string    `json:"through,omitempty" doc:"The name of the app that did it, or command_line or timer."`
}

func signatureOf(s actor.Signature) signature {
	return signature{PlayerID: s.Player, Name: s.Name, Through: strings.TrimSpace(s.Through)}
}
