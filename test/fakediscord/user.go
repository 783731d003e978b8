package fakediscord

import (
	"strings"
	"time"
)

// User is an account.
type User struct {
	ID   ID
	Name string // the display name; the username is this in lower case

	s         *Server
	bot       bool
	dmsClosed bool
	dm        *Channel
}

// Someone is a *User, a Person or a *Member.
type Someone interface{ user() *User }

func (u *User) user() *User { return u }

// AddUser makes an account that is a year old.
func (s *Server) AddUser(name string) *User { return s.AddUserAged(name, 365*24*time.Hour) }

// AddUserAged makes an account whose ID tells the given age.
func (s *Server) AddUserAged(name string, age time.Duration) *User {
	u := &User{Name: name, s: s}
	s.change(func() {
		u.ID = s.idAt(time.Now().Add(-age))
		u.dm = &Channel{ID: s.newID(), s: s, kind: channelDM, recipient: u}
		s.users[u.ID], s.channels[u.dm.ID] = u, u.dm
	})
	return u
}

// AddBotUser makes the account of some other bot.
func (s *Server) AddBotUser(name string) *User {
	u := s.AddUser(name)
	s.change(func() { u.bot = true })
	return u
}

// Mention is the markup that names the user.
func (u *User) Mention() string { return "<@" + u.ID.String() + ">" }

// DM is the user's private channel with the bot.
func (u *User) DM() *Channel { return u.dm }

// CloseDMs makes the bot's direct messages to the user fail with 50007.
func (u *User) CloseDMs() { u.s.change(func() { u.dmsClosed = true }) }

func (u *User) wire() object {
	return object{
		"id": u.ID, "username": strings.ToLower(strings.ReplaceAll(u.Name, " ", "_")), "global_name": u.Name,
		"discriminator": "0", "avatar": nil, "bot": u.bot, "public_flags": 0,
	}
}
