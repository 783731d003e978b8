package cli_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

// The commands of these pages are measurements, which take minutes.
var measurements = []string{"balance.md", "performance.md", "reliability.md"}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// Each page's blocks run in order in one shell, after its part of testdata/manual.txtar.
func TestTheManualsCommandsRun(t *testing.T) {
	for _, program := range []string{"bash", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the manual's commands need %s", program)
		}
	}
	root := Must(filepath.Abs("../.."))(t)
	for _, page := range append(Must(filepath.Glob(root+"/docs/*.md"))(t), root+"/README.md") {
		var commands strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(string(Must(os.ReadFile(page))(t)), -1) {
			commands.WriteString(block[1])
		}
		if name := filepath.Base(page); commands.Len() > 0 && !slices.Contains(measurements, name) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				runPage(t, root, name, commands.String())
			})
		}
	}
}

func runPage(t *testing.T, root, name, commands string) {
	folder := t.TempDir()
	for _, file := range Must(txtar.ParseFile("testdata/manual.txtar"))(t).Files {
		Check(t, os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600))
	}
	other := dbtest.SQLite
	if os.Getenv("PLACAR_TEST_POSTGRES") != "" {
		other = dbtest.Postgres
	}
	discord := fakediscord.New(t)
	commands = strings.NewReplacer(
		"http://127.0.0.1:8080", "$SITE", "127.0.0.1:9090", freeAddress(t),
		"postgres://…", "'"+other(t)+"'", "TOKEN=…", "TOKEN="+discord.Token,
	).Replace(commands)

	shell := exec.CommandContext(t.Context(), "bash", "-c",
		"source shell; if [ -f "+name+" ]; then source "+name+"; fi; set -x\n"+commands)
	shell.Dir, shell.Stderr = folder, t.Output()
	shell.Env = append(os.Environ(), "ROOT="+root, "PLACAR_ADDR=127.0.0.1:0", "PLACAR_DISCORD_API_URL="+discord.URL+"/api/v10")
	Check(t, shell.Run())
}

func freeAddress(t *testing.T) string {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return listener.Addr().String()
}
