// Package i18n translates what the program says in each reader's language.
//
// The catalogue is in locales/<language>/<area>.toml. Adding a language is
// adding a folder there.
package i18n

import "slices"

// A Message is something to say, not yet in any language. It can be stored as
// JSON and translated later, for whoever reads it.
type Message struct {
	ID   string `json:"id"`
	Args []Arg  `json:"args,omitempty"`
}

// An Arg fills the {{.Name}} of a message with exactly one of its values.
type Arg struct {
	Name    string   `json:"name"`
	Text    string   `json:"text,omitempty"`
	Number  *int64   `json:"number,omitempty"`
	Message *Message `json:"message,omitempty"`
}

// countArg is the argument that picks the plural form.
const countArg = "Count"

// M names a message. Its argument starts with a string literal, because a test
// reads the source to find messages that are missing or unused.
func M(id string) Message { return Message{ID: id} }

// With fills {{.name}} with text, as it is.
func (m Message) With(name, text string) Message {
	return m.add(Arg{Name: name, Text: text})
}

// Int fills {{.name}} with a number, grouped as the language groups digits.
func (m Message) Int(name string, number int) Message {
	return m.add(Arg{Name: name, Number: new(int64(number))})
}

// Count fills {{.Count}} and picks the plural form by it.
func (m Message) Count(number int) Message { return m.Int(countArg, number) }

// Nest fills {{.name}} with another message, in the same language.
func (m Message) Nest(name string, inner Message) Message {
	return m.add(Arg{Name: name, Message: &inner})
}

func (m Message) add(arg Arg) Message {
	m.Args = append(slices.Clip(m.Args), arg)
	return m
}
