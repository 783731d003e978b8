//go:build unix

package cli_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A reply is what someone types once the terminal shows a prompt.
type reply struct{ prompt, typed string }

// importInATerminal gives all that the terminal showed, and whether the command succeeded.
func importInATerminal(t *testing.T, rows string, replies ...reply) (shown string, succeeded bool) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "games.csv")
	Check(t, os.WriteFile(file, []byte(rows), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // which ends a command that waits for more
	defer cancel()
	command := exec.CommandContext(ctx, "placar", "import", file, "--db", dbtest.SQLite(t), "--community", "club", "--board", "night")
	terminal := Must(pty.Start(command))(t)
	defer terminal.Close()

	letters := bufio.NewScanner(terminal)
	for letters.Split(bufio.ScanRunes); letters.Scan(); {
		if shown += letters.Text(); len(replies) > 0 && strings.HasSuffix(shown, replies[0].prompt) {
			Must(terminal.WriteString(replies[0].typed + "\n"))(t)
			replies = replies[1:]
		}
	}
	if len(replies) > 0 {
		t.Errorf("it never asked %q:\n%s", replies[0].prompt, shown)
	}
	return shown, command.Wait() == nil
}

func TestAnImportAsksInATerminal(t *testing.T) {
	const choose, columns, scores = "or nothing to stop:", "by number:", "Ana,Bia,Caio\n50,62,48\n"
	for name, c := range map[string]struct {
		rows     string
		replies  []reply
		succeeds bool
		want     string
	}{
		"one question after another": {
			"date,opponent,result\n01/02/2026,Bari,2-1\n", []reply{{choose, "1"}, {"in every game:", "Ajax"}, {choose, "2"}},
			true, "Ajax beat Bari 2–1 on 2 Jan 2026",
		},
		"which score wins":      {scores, []reply{{choose, "2"}}, true, "The lowest score wins."},
		"again after a mistake": {scores, []reply{{choose, "9"}, {choose, "yes"}, {choose, "1"}}, true, "The highest score wins ("},
		"naming the columns, where no answer is right": {
			"n,a,b,c,d,e\n1,Ana,Bia,7,3,9\n2,Bia,Caio,2,5,1\n3,Caio,Ana,4,8,6\n",
			[]reply{
				{choose, "0"}, {choose, "2"}, {columns, "2"}, {columns, "b"}, {choose, "1"},
				{columns, "7"}, {columns, "6"}, {columns, "4"}, {choose, "1"},
			},
			true, "Caio beat Bia 2–1",
		},
		"or where there is none": {
			"a,b,c,d,e\nAna,Bia,Caio,Duda,Ana\nEva,Gil,Hugo,Iva,Q\n",
			[]reply{{choose, "0"}, {choose, "1"}, {columns, "1-2"}, {columns, "3, 4"}, {choose, "1"}},
			true, "Eva & Gil beat Hugo & Iva",
		},
		"once more, after seeing their games": {
			"Ana,Bia\nBia,Caio\nCaio,Ana\n",
			[]reply{
				{choose, "0"}, {choose, "1"}, {columns, "1"}, {columns, "2"},
				{choose, "0"}, {choose, "1"}, {columns, "2"}, {columns, "1"}, {choose, "1"},
			},
			true, "Bia beat Ana",
		},
		"and nothing is stored before that": {
			"Ana,Bia\nBia,Caio\nCaio,Ana\n", []reply{{choose, "0"}, {choose, "1"}, {columns, "1"}, {columns, "2"}, {choose, ""}},
			false, "Nothing was imported.",
		},
		"each only once, and with the draws kept": {
			"a,b,draw\nAna,Bia,no\nBia,Caio,yes\nCaio,Ana,no\n",
			[]reply{{choose, "0"}, {choose, "1"}, {columns, "1"}, {columns, "1"}, {columns, "2"}, {choose, "1"}},
			true, "Bia drew with Caio",
		},
		"with all that was answered, and how many games that makes": {
			"Ana,Bia\nBia,Caio\nCaio,Caio\nCaio,Ana\nAna,Caio\n",
			[]reply{{choose, "0"}, {choose, "1"}, {columns, "1"}, {columns, "2"}, {choose, "1"}, {choose, "1"}},
			true, "Import 4 games like this  (--map winner=1 --map loser=2 --skip-bad-rows)",
		},
		"but not which score wins, if no row is good": {
			"game,player,score" + strings.Repeat("\n1,Ana,50\n1,Ana,40", 4), []reply{{choose, ""}}, false, "named twice",
		},
		"what a word means": {
			"p1,p2,result\nAna,Bia,2-1\nBia,Caio,Even\nAna,Caio,0-1\nAna,Duda,Even\nDuda,Bia,1-0\n", []reply{{choose, "2"}},
			true, "Bia drew with Caio",
		},
		"until nothing is typed": {scores, []reply{{choose, ""}}, false, "Nothing was imported."},
	} {
		t.Run(name, func(t *testing.T) {
			if shown, succeeded := importInATerminal(t, c.rows, c.replies...); succeeded != c.succeeds || !strings.Contains(shown, c.want) {
				t.Errorf("succeeded: %v, and showed:\n%s", succeeded, shown)
			}
		})
	}
}
