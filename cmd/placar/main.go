// Placar hosts a game community's leaderboards. See docs/commands.md.
package main

import (
	"os"

	"github.com/placar/placar/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }
