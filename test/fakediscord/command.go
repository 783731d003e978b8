package fakediscord

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

const (
	commandSlash = 1

	optionSubcommand  = 1
	optionGroup       = 2
	optionString      = 3
	optionInteger     = 4
	optionBoolean     = 5
	optionUser        = 6
	optionChannel     = 7
	optionRole        = 8
	optionMentionable = 9
	optionNumber      = 10
	optionAttachment  = 11
)

// declaration is what a command, a group, a subcommand and an option have in common.
type declaration struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []declaration     `json:"options,omitempty"`
	Required     bool              `json:"required,omitempty"`
	Autocomplete bool              `json:"autocomplete,omitempty"`
	Choices      []choice          `json:"choices,omitempty"`
	ChannelTypes []int             `json:"channel_types,omitempty"`
	MinValue     *float64          `json:"min_value,omitempty"`
	MaxValue     *float64          `json:"max_value,omitempty"`
	MinLength    *int              `json:"min_length,omitempty"`
	MaxLength    *int              `json:"max_length,omitempty"`
}

type choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value json.RawMessage   `json:"value"`
}

// text is the value without the quotes of a string.
func (c choice) text() (text string) {
	if json.Unmarshal(c.Value, &text) != nil {
		return string(c.Value)
	}
	return text
}

type command struct {
	declaration
	ID               ID           `json:"id"`
	AppID            ID           `json:"application_id"`
	Version          ID           `json:"version"`
	Permissions      *Permissions `json:"default_member_permissions"`
	DMPermission     *bool        `json:"dm_permission"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
	NSFW             bool         `json:"nsfw"`
}

func (d declaration) branches() bool {
	return len(d.Options) > 0 && d.Options[0].Type <= optionGroup
}

func (d declaration) option(name string) (declaration, bool) {
	if i := slices.IndexFunc(d.Options, func(o declaration) bool { return o.Name == name }); i >= 0 {
		return d.Options[i], true
	}
	return declaration{}, false
}

func (d declaration) fullNames() (names []string) {
	if !d.branches() {
		return []string{d.Name}
	}
	for _, o := range d.Options {
		names = append(names, each(o.fullNames(), func(rest string) string { return d.Name + " " + rest })...)
	}
	return names
}

func (d declaration) untranslated() declaration {
	d.Names, d.Descriptions = nil, nil
	d.Options = each(d.Options, declaration.untranslated)
	d.Choices = each(d.Choices, func(c choice) choice { return choice{Name: c.Name, Value: c.Value} })
	return d
}

// stored is the declaration as Discord keeps it: without the translations that equal the default.
func (d declaration) stored() declaration {
	dropEqual := func(translations map[string]string, byDefault string) {
		maps.DeleteFunc(translations, func(_, translated string) bool { return translated == byDefault })
	}
	dropEqual(d.Names, d.Name)
	dropEqual(d.Descriptions, d.Description)
	for _, c := range d.Choices {
		dropEqual(c.Names, c.Name)
	}
	d.Options = each(d.Options, declaration.stored)
	return d
}

// Commands lists the full names of the registered slash commands, such as "board create".
func (s *Server) Commands() (names []string) {
	s.change(func() {
		for _, c := range s.commands {
			if c.Type == commandSlash {
				names = append(names, c.fullNames()...)
			}
		}
	})
	return names
}

// NeverRun lists the registered slash commands that no one has run.
func (s *Server) NeverRun() []string {
	return slices.DeleteFunc(s.Commands(), func(name string) bool { return read(s, func() bool { return s.ran[name] }) })
}

// CommandPuts counts how often the list of commands was replaced.
func (s *Server) CommandPuts() int { return read(s, func() int { return s.commandPuts }) }

func (s *Server) listCommands(c *call) (any, *refusal) {
	return each(s.commands, func(cmd command) command {
		if !c.flag("with_localizations") {
			cmd.declaration = cmd.untranslated()
		}
		return cmd
	}), nil
}

func (s *Server) putCommands(c *call) (any, *refusal) {
	commands := []command{}
	if refused := c.decode(&commands); refused != nil {
		return nil, refused
	}
	for i := range commands {
		cmd := &commands[i]
		cmd.Type, cmd.AppID, cmd.ID, cmd.Version = max(cmd.Type, commandSlash), s.AppID, s.newID(), s.newID()
		if cmd.DMPermission == nil {
			cmd.DMPermission = new(true)
		}
		if cmd.IntegrationTypes == nil {
			cmd.IntegrationTypes = []int{0}
		}
		if old, ok := s.command(cmd.Type, cmd.Name); ok {
			cmd.ID = old.ID
		}
	}
	var r rules
	r.commands(commands)
	if refused := r.refusal(); refused != nil {
		return nil, refused
	}
	for i := range commands {
		commands[i].declaration = commands[i].stored()
	}
	s.commands = commands
	s.commandPuts++
	return commands, nil
}

func (s *Server) command(kind int, name string) (command, bool) {
	if i := slices.IndexFunc(s.commands, func(c command) bool { return c.Type == kind && c.Name == name }); i >= 0 {
		return s.commands[i], true
	}
	return command{}, false
}

// lookUp finds a slash command by its full name, and the declarations from it down to the leaf.
func (s *Server) lookUp(fullName string) (command, []declaration, bool) {
	words := strings.Split(fullName, " ")
	cmd, ok := s.command(commandSlash, words[0])
	if !ok || !slices.Contains(cmd.fullNames(), fullName) {
		return cmd, nil, false
	}
	path := []declaration{cmd.declaration}
	for i, word := range words[1:] {
		next, _ := path[i].option(word)
		path = append(path, next)
	}
	return cmd, path, true
}
