package fakediscord

import (
	"slices"
	"strings"
)

// Person is a user in a channel, who acts through a Discord client. Each act waits for the bot's
// final answer. An act that no client would allow, such as an unknown option, ends the test.
type Person struct {
	*User

	channel    *Channel
	locale     string
	overridden bool
}

// In is the user in a channel, in English.
func (u *User) In(c *Channel) Person { return Person{User: u, channel: c, locale: "en-US"} }

// InDM is the user in their private channel with the bot, in English.
func (u *User) InDM() Person { return u.In(u.dm) }

// In is the same person in another channel.
func (p Person) In(c *Channel) Person {
	p.channel = c
	return p
}

// InDM is the same person in their private channel with the bot.
func (p Person) InDM() Person { return p.In(p.dm) }

// Speaking is the same person with their client in another locale, such as "pt-BR".
func (p Person) Speaking(locale string) Person {
	p.locale = locale
	return p
}

// Overridden is the same person with every command on offer: a manager has overridden
// default_member_permissions, or the client's list is older than the command's contexts.
func (p Person) Overridden() Person {
	p.overridden = true
	return p
}

// Run runs a slash command by its full name, such as "board create".
func (p Person) Run(name string, options ...Option) Reply {
	p.s.t.Helper()
	return p.command(&interaction{kind: interactionCommand, what: "/" + name}, name, options)
}

// Autocomplete types text into one option of a command, with others already filled in.
func (p Person) Autocomplete(name, option, typed string, others ...Option) []Choice {
	p.s.t.Helper()
	options := append(slices.Clone(others), Option{name: option, value: typed, focused: true})
	return p.command(&interaction{kind: interactionAutocomplete, what: "autocomplete of /" + name}, name, options).Choices
}

func (p Person) command(i *interaction, name string, options []Option) Reply {
	s := p.s
	s.t.Helper()
	s.Eventually("the bot to register its commands", func() bool { return s.CommandPuts() > 0 })
	var data object
	p.check(i.what, func(r *rules) {
		cmd, path, ok := s.lookUp(name)
		if !r.require(ok, name, "is not a registered command") || !p.offered(cmd) {
			return
		}
		found := resolved{}
		list := p.options(i, path[len(path)-1], options, found, r)
		for _, d := range slices.Backward(path[1:]) {
			list = []object{{"name": d.Name, "type": d.Type, "options": list}}
		}
		data = object{"id": cmd.ID, "name": cmd.Name, "type": commandSlash, "options": list, "resolved": found}
		s.ran[name] = s.ran[name] || i.kind == interactionCommand
	})
	if data == nil {
		i.by = p
		return Reply{Hidden: true, i: i}
	}
	return p.interact(i, data)
}

func (p Person) offered(c command) bool {
	if p.overridden {
		return true
	}
	if p.channel.guild == nil {
		return slices.Contains(c.Contexts, 1) || c.Contexts == nil && *c.DMPermission
	}
	if c.Contexts != nil && !slices.Contains(c.Contexts, 0) {
		return false
	}
	held := p.channel.permissions(p.ID)
	return c.Permissions == nil || held.has(Administrator) || *c.Permissions != 0 && held.has(*c.Permissions)
}

// check ends the test if the act is not one that a client allows.
func (p Person) check(what string, f func(*rules)) {
	p.s.t.Helper()
	var r rules
	p.s.change(func() {
		r.require(p.channel.permissions(p.ID).has(ViewChannel), "#"+p.channel.Name, "is out of their sight")
		f(&r)
	})
	if len(r.broken) > 0 {
		p.s.t.Fatalf("fakediscord: %s cannot do %s: %s", p.Name, what, strings.Join(r.broken, "; "))
	}
}

// Press presses a button, by its label or custom ID, on this copy of a message, however stale.
func (p Person) Press(m Message, button string) Reply {
	p.s.t.Helper()
	return p.use(m, button, func(c Component, _ object, r *rules) {
		r.require(c.Type == componentButton && c.CustomID != "", button, "is not a button that reaches the bot")
	})
}

// Choose picks in a select, named by its placeholder or custom ID. A pick is an option's label or
// value, or in the other kinds of select a Someone, a *Role or a *Channel.
func (p Person) Choose(m Message, menu string, picks ...any) Reply {
	p.s.t.Helper()
	return p.use(m, menu, func(c Component, data object, r *rules) {
		r.require(c.Type != componentButton, menu, "is not a select")
		least, most := c.picks()
		r.count("picks", len(picks), least, most)
		found := resolved{}
		data["resolved"], data["values"] = found, each(picks, func(pick any) string {
			if c.Type != componentSelect {
				id, kind := found.add(m.Channel, p.ID, pick)
				r.require(kind != 0, menu, "does not offer %v", pick)
				return id.String()
			}
			at := slices.IndexFunc(c.Options, func(o SelectOption) bool { return pick == o.Label || pick == o.Value })
			if !r.require(at >= 0, menu, "does not offer %v", pick) {
				return ""
			}
			return c.Options[at].Value
		})
	})
}

func (p Person) use(m Message, name string, fill func(Component, object, *rules)) Reply {
	p.s.t.Helper()
	c, ok := m.Control(name)
	if !ok {
		p.s.t.Fatalf("fakediscord: no %q among %q on the message %q", name,
			each(m.Controls(), func(c Component) string { return c.Label + c.Placeholder }), m.Text())
	}
	p = p.In(m.Channel)
	data := object{"custom_id": c.CustomID, "component_type": c.Type}
	p.check(name, func(r *rules) {
		r.require(!c.Disabled, name, "is disabled")
		r.require(!m.Private || m.viewer == p.User, name, "is on someone else's private message")
		fill(c, data, r)
	})
	return p.interact(&interaction{kind: interactionComponent, what: "use of " + name, source: &m}, data)
}

// Submit sends a modal. Each field names an input by its label or custom ID; the rest stay as they are.
func (p Person) Submit(modal *Modal, fields ...Option) Reply {
	p.s.t.Helper()
	if modal == nil {
		p.s.t.Fatalf("fakediscord: the bot opened no modal")
		return Reply{}
	}
	p = p.In(modal.from.by.channel)
	var rows []object
	p.check(modal.Title, func(r *rules) {
		used := 0
		for _, input := range modal.Inputs() {
			text := input.Value
			for _, field := range fields {
				if field.name == input.Label || field.name == input.CustomID {
					text = field.text()
					used++
				}
			}
			if text != "" || input.Required == nil || *input.Required {
				r.length(input.Label, text, max(1, input.MinLength), input.longest())
			}
			rows = append(rows, object{"type": componentRow, "components": []object{
				{"type": componentTextInput, "custom_id": input.CustomID, "value": text},
			}})
		}
		r.require(used == len(fields), "fields", "not all are among %q", each(modal.Inputs(), func(c Component) string {
			return c.Label
		}))
	})
	return p.interact(&interaction{kind: interactionModal, what: "modal " + modal.Title, source: modal.from.source},
		object{"custom_id": modal.CustomID, "components": rows})
}
