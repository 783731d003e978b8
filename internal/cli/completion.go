package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Run prints a script that leaves the work to completeCommand, and so is never out of date.
func (flags *completionCommand) Run(c *console) error {
	script := "complete -o default -C 'placar complete --' placar"
	switch flags.Shell {
	case "zsh":
		script = "autoload -U +X compinit bashcompinit && compinit && bashcompinit\n" + script
	case "fish":
		script = "complete -c placar -a '(env COMP_LINE=(commandline -cp) placar complete)'"
	}
	_, err := fmt.Fprintln(c.out, script)
	return err
}

type completeCommand struct {
	Line  string   `env:"COMP_LINE"`
	Point int      `env:"COMP_POINT" default:"-1"`
	Words []string `arg:"" optional:"" help:"Extra arguments that bash passes. They are ignored."`
}

// Run prints what could follow the line. Where it prints nothing, the shell offers files.
func (flags *completeCommand) Run(parsed *kong.Context, c *console) error {
	line := []rune(flags.Line)
	if flags.Point >= 0 {
		line = line[:min(flags.Point, len(line))]
	}
	words := strings.Split("placar "+string(line), " ")
	typed := words[len(words)-1]
	for _, choice := range choices(parsed.Model.Node, words[:len(words)-1], strings.HasPrefix(typed, "-")) {
		if choice != "" && strings.HasPrefix(choice, typed) {
			fmt.Fprintln(c.out, choice)
		}
	}
	return nil
}

func choices(command *kong.Node, before []string, ofFlags bool) (all []string) {
	for _, word := range before {
		if i := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			command = command.Children[i]
		}
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		if before[len(before)-1] == "--"+flag.Name && !flag.IsBool() {
			return values(flag)
		}
		if ofFlags {
			all = append(all, "--"+flag.Name)
		}
	}
	for _, child := range command.Children {
		if !child.Hidden {
			all = append(all, child.Name)
		}
	}
	for _, argument := range command.Positional {
		all = append(all, argument.EnumSlice()...)
	}
	return all
}

// values are those that a flag's help lists, as in dmy|mdy. Capitals, as in FILE|URL, stand for anything.
func values(flag *kong.Flag) []string {
	if listed := flag.PlaceHolder; strings.Contains(listed, "|") && listed != strings.ToUpper(listed) {
		return strings.Split(listed, "|")
	}
	return nil
}
