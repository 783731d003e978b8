package cli

import (
	"strings"

	"github.com/alecthomas/kong"
)

// examples are shown in the help of the command that each runs.
const examples = `placar demo --addr 127.0.0.1:3000
placar serve
placar serve --domain club.example
placar serve --lan
placar serve --db postgres://placar@localhost/placar --base-url https://placar.example.com --trusted-proxy 127.0.0.1
placar import games.csv --community club --board ladder --dry-run
placar import games.xlsx --community club --board ladder --map winner=Champion --date-order dmy
placar import mee6.json --community club --keep levels
placar imports list --community club
placar imports undo 3 --community club
placar standings --community club --board ladder --format csv
placar export standings --community club --board ladder -o standings.xlsx
placar export results --community club --board ladder --format json
placar export fixtures --community club --tournament friday-cup -o fixtures.xlsx
placar export statement --community club --player Ana
placar archive export club.placar --community club
placar archive import club.placar --db new.db
placar key create --name Overlay --community club --scope read
placar key create --name Game --community club --public --origin https://game.example
placar key origins 4 --community club --origin https://game.example --origin http://localhost:8000
placar game create --community my-game --board scores --at-once --max-score 1000 --origin http://localhost:8000
placar key list --community club
placar key revoke 2 --community club
placar key adopt 3 --community club
placar account reset ana
placar account appoint ana
placar discord check --base-url https://placar.example.com
placar audit --db placar.db
placar backup site.backup
placar restore site.backup --db new.db
placar restore site.backup --replace
placar live
placar battle INS000H12C1REEPS1S2I115151545 CUR001F03G2ETFER3000002011502 --seed 7 --gif battle.gif
placar version
placar completion bash`

// showExamples gives each command its own examples, and those of the commands under it.
func showExamples(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(visited kong.Visitable, next kong.Next) error {
		if command, is := visited.(*kong.Node); is && command.Type == kong.CommandNode {
			for example := range strings.SplitSeq(examples, "\n") {
				if strings.HasPrefix(example+" ", command.FullPath()+" ") {
					command.Detail += "\n\t" + example
				}
			}
			command.Detail = "Examples:\n" + command.Detail
		}
		return next(nil)
	})
}
