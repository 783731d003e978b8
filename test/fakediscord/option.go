package fakediscord

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// Option is a value for an option of a command or an input of a modal.
type Option struct {
	name    string
	value   any
	focused bool
}

// With names a value: a string, a number, a bool, a Someone, a *Role, a *Channel or an *Attachment.
func With(name string, value any) Option { return Option{name: name, value: value} }

func (o Option) text() string { return fmt.Sprint(o.value) }

// resolved holds the things that options point at, by kind and ID.
type resolved map[string]map[ID]object

func (r resolved) put(kind string, id ID, wire object) {
	if r[kind] == nil {
		r[kind] = map[ID]object{}
	}
	r[kind][id] = wire
}

// add resolves a value, and returns its ID and its type of option: 0 if it is no such thing.
func (r resolved) add(in *Channel, invoker ID, value any) (ID, int) {
	switch v := value.(type) {
	case Someone:
		u := v.user()
		r.put("users", u.ID, u.wire())
		if in.guild != nil && in.guild.members[u.ID] != nil {
			member := in.guild.members[u.ID].wire()
			delete(member, "user")
			member["permissions"] = in.permissions(u.ID)
			r.put("members", u.ID, member)
		}
		return u.ID, optionUser
	case *Role:
		r.put("roles", v.ID, v.wire())
		return v.ID, optionRole
	case *Channel:
		r.put("channels", v.ID, object{"id": v.ID, "name": v.Name, "type": v.kind, "permissions": v.permissions(invoker)})
		return v.ID, optionChannel
	case *Attachment:
		r.put("attachments", v.ID, v.wire())
		return v.ID, optionAttachment
	}
	return 0, 0
}

func (p Person) options(i *interaction, leaf declaration, options []Option, found resolved, r *rules) []object {
	names := each(options, func(o Option) string { return o.name })
	r.unique("options", names)
	for _, d := range leaf.Options {
		r.require(!d.Required || i.kind == interactionAutocomplete || slices.Contains(names, d.Name), d.Name, "is required")
	}
	return each(options, func(o Option) object {
		d, ok := leaf.option(o.name)
		wire := object{"name": o.name, "type": d.Type, "value": o.value}
		switch {
		case !r.require(ok, o.name, "is not among %q", each(leaf.Options, func(d declaration) string { return d.Name })):
		case o.focused:
			r.require(d.Autocomplete, o.name, "has no autocomplete")
			wire["focused"], i.focused = true, d.Type
		case d.Type <= optionBoolean || d.Type == optionNumber:
			r.scalar(d, o)
		default:
			id, kind := found.add(p.channel, p.ID, o.value)
			r.require(kind == d.Type || d.Type == optionMentionable &&
				(kind == optionUser || kind == optionRole), o.name, "takes no %T", o.value)
			if c, ok := o.value.(*Channel); ok && len(d.ChannelTypes) > 0 {
				r.require(slices.Contains(d.ChannelTypes, c.kind), o.name, "takes no channel of type %d", c.kind)
			}
			wire["value"] = id
		}
		return wire
	})
}

func (r *rules) scalar(d declaration, o Option) {
	r.require(len(d.Choices) == 0 || slices.ContainsFunc(d.Choices, func(c choice) bool { return c.text() == o.text() }),
		o.name, "%q is not among %q", o.text(), each(d.Choices, choice.text))
	switch v := reflect.ValueOf(o.value); {
	case d.Type == optionBoolean && v.Kind() == reflect.Bool:
	case d.Type == optionString && v.Kind() == reflect.String:
		r.length(o.name, v.String(), max(1, orElse(d.MinLength, 1)), orElse(d.MaxLength, 6000))
	case d.Type == optionInteger && v.CanInt(), d.Type == optionNumber && (v.CanInt() || v.CanFloat()):
		n := v.Convert(reflect.TypeFor[float64]()).Float()
		r.require(math.Abs(n) < 1<<53 && n >= orElse(d.MinValue, n) && n <= orElse(d.MaxValue, n),
			o.name, "%v is out of range", o.value)
	default:
		r.require(false, o.name, "takes no %T", o.value)
	}
}

func orElse[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
