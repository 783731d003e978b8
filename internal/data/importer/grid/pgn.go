package grid

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
)

var (
	pgnHeader = []string{"Date", "Time", "White", "Black", "Result", "Event", "Round"}
	pgnTag    = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:\\.|.)*?)"\s*\]`)
	pgnEnd    = regexp.MustCompile(`^(?:1-0|0-1|1/2-1/2|½-½|\*)`)
	pgnEscape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// A pgnGame is the tags of a game, by their names in lower case.
type pgnGame struct {
	line  int
	tags  map[string]string
	moves bool
	end   string // the mark that closes the moves
}

// fromPGN makes a record of each game's tags. It reads the moves only to find where they end.
func fromPGN(content, encoding string) (Grid, error) {
	content = strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\r", "\n")
	var games recordBuffer
	lines, game := lineCounter{content: content}, pgnGame{tags: map[string]string{}}
	for rest := content; ; {
		if rest = strings.TrimLeft(rest, " \t\n\x1a"+byteOrderMark); rest == "" {
			break
		}
		switch rest[0] {
		case '{':
			_, rest, _ = strings.Cut(rest, "}")
		case ';', '%':
			_, rest, _ = strings.Cut(rest, "\n")
		case '[':
			tag := pgnTag.FindStringSubmatch(startOf(rest))
			if tag == nil {
				return Grid{}, damagedAt("PGN", lines.at(len(content)-len(rest)))
			}
			name := strings.ToLower(tag[1])
			if _, again := game.tags[name]; again || game.moves {
				if err := games.add(game.line, game.cells()); err != nil {
					return Grid{}, err
				}
				game = pgnGame{tags: map[string]string{}}
			}
			game.line = cmp.Or(game.line, lines.at(len(content)-len(rest)))
			game.tags[name], rest = pgnEscape.Replace(tag[2]), rest[len(tag[0]):]
		default:
			rest = game.skipMove(rest)
		}
	}
	if game.end == "" && (game.moves || game.tags["result"] == "") {
		return Grid{}, errTruncated("PGN")
	}
	format := i18n.M("sheet.reading.pgn").With("Encoding", encoding)
	return Grid{Records: games.withHeader(pgnHeader), Format: format}, games.add(game.line, game.cells())
}

func (g *pgnGame) skipMove(rest string) string {
	length := strings.IndexAny(rest, " \t\n{;[")
	if length < 0 {
		length = len(rest)
	}
	if g.moves = true; strings.IndexByte("01*\xc2", rest[0]) >= 0 {
		g.end = cmp.Or(pgnEnd.FindString(rest[:length]), g.end)
	}
	return rest[length:]
}

// cells prefers the moment in UTC, which servers add, to the local one.
func (g *pgnGame) cells() []string {
	known := func(name string) string {
		if value := g.tags[name]; !strings.HasPrefix(value, "?") {
			return value
		}
		return ""
	}
	date, clock := cmp.Or(known("date"), known("utcdate"), known("eventdate")), known("time")
	if known("utcdate") != "" && known("utctime") != "" {
		date, clock = known("utcdate"), known("utctime")+"Z"
	}
	if strings.Contains(clock, "?") {
		clock = ""
	}
	return []string{date, clock, known("white"), known("black"), cmp.Or(known("result"), g.end), known("event"), known("round")}
}
