package command

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// A Call is one interaction, and who made it.
type Call struct {
	Localizer
	// ID is the interaction's.
	ID string
	// Server and Channel are where it was made.
	Server, Channel string
	// CanPost reports whether the bot could keep a message up to date in the channel.
	CanPost bool
	Visitor guildsync.Visitor
	Player  player.Player
	// Access is to the server's community, which is zero if it has none.
	Access community.Access
	Actor  actor.Actor
	// Began is by the program's clock.
	Began time.Time
	// InPrivate marks a press on a message that only the presser sees.
	InPrivate bool
	// Args are the parts of a control's id after its name, and Picked what was chosen in a menu.
	Args, Picked []string
	// Values holds a command's options and a form's fields, as text.
	Values map[string]string
	// Named holds those whom the call names, by Discord id, and Attachments their addresses.
	Named       map[string]Named
	Attachments map[string]string

	Origin Origin
	// resumed is the ID of the call whose preview this one confirms, and confirmed what that showed.
	resumed   string
	confirmed terms.Digest
}

// An Origin names the handler of a call: a command by its path, or else a control.
type Origin struct{ Command, Control string }

// Named is someone whom a call names.
type Named struct {
	Name string
	Bot  bool
	// Player is zero for a bot, and for one who is not in the server.
	Player player.Player
}

// A Reply is a handler's answer: a new message, private unless it says otherwise.
type Reply struct {
	client.Message
	Public bool
	// Update replaces the message whose control was used.
	Update bool
	Modal  *discord.ModalCreate
	// Post, unless its kind is empty, is the post that the message is.
	Post Post
}

// A Post names a post in the call's channel.
type Post struct {
	Kind    guild.PostKind
	Subject int64
}

// Tell is a private reply of one sentence.
func (v Localizer) Tell(m i18n.Message, rows ...Row) (Reply, error) {
	return Reply{Message: client.Message{Content: v.Say(m), Rows: rows}}, nil
}

// Show is a private message that takes the place of the private one whose control was used, if there is one.
func (c *Call) Show(m client.Message) (Reply, error) {
	return Reply{Message: m, Update: c.InPrivate}, nil
}

// Public is the voice for what everyone sees.
func (c *Call) Public() Localizer { return c.In(c.Access.Language) }

// Here is the voice for the message whose control was used.
func (c *Call) Here() Localizer {
	if c.InPrivate {
		return c.Localizer
	}
	return c.Public()
}

// Once is the context for the call's one operation, which Discord may send twice.
func (c *Call) Once() context.Context { return c.OnceFor(cmp.Or(c.resumed, c.ID)) }

// OnceFor is Once for a button that must work only once however often it is
// pressed. Its id holds a key: the ID of the call that made it.
func (c *Call) OnceFor(key string) context.Context {
	return db.Once(c.Context, db.Request{Sender: "discord:" + c.Visitor.ID, Key: key, Input: []byte(strings.Join(c.Args, ":"))})
}

// ErrStale refuses a control that the bot would not have made, or no longer does.
var ErrStale = apperr.Conflict("control_stale")

// ErrCannotPost refuses what needs Call.CanPost.
var ErrCannotPost = apperr.Conflict("cannot_post_here")

// Arg is one of Args, or empty.
func (c *Call) Arg(i int) string {
	if i >= len(c.Args) {
		return ""
	}
	return c.Args[i]
}

// Parse reads a number, which is zero if it is not one. A feature then says that it knows no such thing.
func Parse[T ~int | ~int64](s string) T {
	number, _ := strconv.ParseInt(s, 10, 64)
	return T(number)
}

// Choice is the one value picked in a menu, or empty.
func (c *Call) Choice() string { return cmp.Or(c.Picked...) }

// Text is an option or a field, or empty.
func (c *Call) Text(name string) string { return strings.TrimSpace(c.Values[name]) }

// Int is a number, or fallback if it was left out.
func (c *Call) Int(name string, fallback int) int {
	if c.Text(name) == "" {
		return fallback
	}
	return Parse[int](c.Text(name))
}

// Switch is a yes or no, or fallback if it was left out.
func (c *Call) Switch(name string, fallback bool) bool {
	return c.Text(name) == "true" || c.Text(name) == "" && fallback
}

// Who is the person in an option, who may have left the server, or else the caller.
func (c *Call) Who(name string) (community.Who, error) {
	user := cmp.Or(c.Text(name), c.Visitor.ID)
	if c.Named[user].Bot {
		return community.Who{}, errBot.With("Name", c.Named[user].Name)
	}
	return community.Who{DiscordID: user}, nil
}

var errBot = apperr.Invalid("bot_named")

// PlayerInServer is a person whom the call names, who must be in the server.
func (c *Call) PlayerInServer(user string) (player.Player, error) {
	switch named := c.Named[user]; {
	case user == c.Visitor.ID:
		return c.Player, nil
	case named.Bot:
		return named.Player, errBot.With("Name", named.Name)
	case named.Player.ID == 0:
		return named.Player, apperr.Invalid("named_not_in_server").With("Name", cmp.Or(named.Name, text.Quote(user)))
	default:
		return named.Player, nil
	}
}

// Picture downloads an attachment at once, since its address expires. It is nil if there is none.
func (c *Call) Picture(name string) ([]byte, error) {
	if c.Text(name) == "" {
		return nil, nil
	}
	return c.Client.Download(c.Context, c.Attachments[c.Text(name)])
}

// Ref names a board of the call's community.
func (c *Call) Ref(slug string) board.Ref { return board.Ref{Community: c.Access.Slug, Board: slug} }
