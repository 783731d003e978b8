// Package actor says who is asking. The site, the API, the bot and the commands make an Actor, and every operation
// takes one and decides for itself what that actor may do.
package actor

import (
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// An Actor is a visitor (the zero value), a player, an app, an app acting for a
// player, or the program itself.
type Actor struct {
	Player   id.Player
	Operator bool
	Key      *Key
	// Program names the part of the program that acts with an operator's rights.
	Program string
}

// A Key is what an app may do.
type Key struct {
	ID   id.Key
	Name string
	// Community is the only one that the key reaches; zero for the whole site.
	Community id.Community
	// Scopes is empty for all of them, those of later versions included.
	Scopes []Scope
	// Rate is in requests a minute; zero is unlimited.
	Rate int
	// Public marks a key that ships inside a game, and so is known to anyone. It has no scope at all. With a player,
	// the actor is one of that player's devices.
	Public bool
	// Origins are the websites that may call the API with a public key.
	Origins []string
}

// CommandLine is whoever runs a command, and so holds the database anyway.
func CommandLine() Actor { return Actor{Operator: true, Program: "command_line"} }

// Timer is a job that runs when its time comes.
func Timer() Actor { return Actor{Operator: true, Program: "timer"} }

// Payment is the crediting of real money.
func Payment() Actor { return Actor{Operator: true, Program: "payment"} }

// Linking is the merge that follows when a player links their Discord account.
func Linking() Actor { return Actor{Operator: true, Program: "linking"} }

// Game is the site's own game, which records what is played in it.
func Game() Actor { return Actor{Operator: true, Program: "house"} }

// Automatic reports whether the program acts by itself, with nobody at the controls.
func (a Actor) Automatic() bool { return a.Program != "" && a != CommandLine() }

// A Scope is a part of the API that a key may use.
type Scope string

// The scopes.
const (
	Read        Scope = "read"
	Results     Scope = "results"
	Boards      Scope = "boards"
	Members     Scope = "members"
	Communities Scope = "communities"
	Keys        Scope = "keys"
	Act         Scope = "act"
	Economy     Scope = "economy"
	Rewbs       Scope = "rewbs"
)

// Scopes lists the scopes.
func Scopes() []Scope {
	return []Scope{Read, Results, Boards, Members, Communities, Keys, Act, Economy, Rewbs}
}

// Name says what the scope allows.
func (s Scope) Name() i18n.Message { return i18n.M("scope." + string(s)) }

// The refusals of an actor for what they are.
var (
	ErrSignIn       = apperr.Unauthenticated("sign_in_required")
	ErrOperatorOnly = apperr.Forbidden("operator_only")
	ErrOutOfReach   = apperr.Forbidden("key_out_of_reach")
	ErrInPersonOnly = apperr.Forbidden("in_person_only")
	ErrNotAPlayer   = apperr.Forbidden("player_required")
	ErrPublicKey    = apperr.Forbidden("public_key_limited")
)

// Anonymous reports whether the actor is a visitor.
func (a Actor) Anonymous() bool { return a.Player == 0 && a.Key == nil && !a.Operator }

// Public reports whether the actor is a public key, or a device that has signed in with one.
func (a Actor) Public() bool { return a.Key != nil && a.Key.Public }

// IsDevice reports whether the actor is a device.
func (a Actor) IsDevice() bool { return a.Public() && a.Player != 0 }

// RequireScope refuses an actor whose key lacks the scope.
func (a Actor) RequireScope(scope Scope) error {
	if a.Public() {
		return ErrPublicKey
	}
	if a.Key == nil || len(a.Key.Scopes) == 0 || slices.Contains(a.Key.Scopes, scope) {
		return nil
	}
	return apperr.Forbidden("scope_missing").With("Scope", string(scope))
}

// Reaches reports whether no key keeps the actor out of a community. Zero
// stands for the site as a whole.
func (a Actor) Reaches(community id.Community) bool {
	return a.Key == nil || a.Key.Community == 0 || a.Key.Community == community
}

// RunsSite reports whether the actor is the operator, or an app of the operator's.
func (a Actor) RunsSite() bool {
	return a.Operator || a.Key != nil && a.Player == 0 && a.Reaches(0)
}

// RequireOperator refuses everyone but those who run the site.
func (a Actor) RequireOperator(scope Scope) error {
	switch {
	case a.Anonymous():
		return ErrSignIn
	case !a.RunsSite():
		return ErrOperatorOnly
	default:
		return a.RequireScope(scope)
	}
}

// RequirePlayer refuses everyone but a player, in person or through an app of
// the whole site: what is a player's own is not for one community's app.
func (a Actor) RequirePlayer(scope Scope) error { return a.RequirePlayerIn(0, scope) }

// RequirePlayerIn is RequirePlayer for what concerns only one community.
func (a Actor) RequirePlayerIn(community id.Community, scope Scope) error {
	switch {
	case a.Anonymous():
		return ErrSignIn
	case a.Player == 0:
		return ErrNotAPlayer
	case !a.Reaches(community):
		return ErrOutOfReach
	default:
		return a.RequireScope(scope)
	}
}

// A Signature is how an actor is recorded beside what they did.
type Signature struct {
	Player id.Player
	// Through names the app or the part of the program, if there was one.
	Through string
	// Name is the player's, filled in when the record is read.
	Name string
}

// Sign gives the actor's signature.
func (a Actor) Sign() Signature {
	switch {
	case a.Key != nil:
		return Signature{Player: a.Player, Through: a.Key.Name}
	case a.Program != "":
		return Signature{Through: programMark + a.Program}
	default:
		return Signature{Player: a.Player}
	}
}

// programMark cannot start the name of an app, which is trimmed.
const programMark = " "

// Message describes the signature.
func (s Signature) Message() i18n.Message {
	switch {
	case s.Through == "":
		return i18n.M("actor.player").With("Name", s.Name)
	case s.Player != 0:
		return i18n.M("actor.through").With("Name", s.Name).With("App", s.Through)
	case s.Through[:1] == programMark:
		return i18n.M("actor.program." + s.Through[1:])
	default:
		return i18n.M("actor.app").With("App", s.Through)
	}
}
