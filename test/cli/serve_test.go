package cli_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/demo"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// placar runs a command that must succeed, and gives its output.
func placar(t *testing.T, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "placar", arguments...)
	command.Stderr = t.Output()
	return strings.TrimSpace(string(Must(command.Output())(t)))
}

// start runs a server until the test ends, when it must stop cleanly. Each call
// of next gives the last word of a line that it printed.
func start(t *testing.T, arguments ...string) (next func() string) {
	t.Helper()
	server := exec.Command("placar", append(arguments, "--addr", "127.0.0.1:0")...)
	server.Stderr = t.Output()
	lines := bufio.NewReader(Must(server.StdoutPipe())(t))
	Check(t, server.Start())
	t.Cleanup(func() {
		Check(t, server.Process.Signal(os.Interrupt))
		Check(t, server.Wait())
	})
	return func() string {
		words := strings.Fields(Must(lines.ReadString('\n'))(t))
		return words[len(words)-1]
	}
}

func ask(method, url, key, body string) (string, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, url, response.Status, answer)
	}
	return strings.TrimSpace(string(answer)), err
}

func TestCommandsWriteBesideASaturatedServer(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		t.Setenv("PLACAR_DB", kind(t))
		board := start(t, "serve")() + "/api/v1/communities/club/boards/chess"
		key := placar(t, "key", "create", "--name", "Load", "--rate", "0")
		file := filepath.Join(t.TempDir(), "games.csv")
		importGame := func(n int) {
			Check(t, os.WriteFile(file, fmt.Appendf(nil, "winner,loser\nAna & Bia <%d>,Caio\n", n), 0o600))
			placar(t, "import", file, "--community", "club", "--board", "chess", "--teams", "no")
		}
		importGame(0)

		var load sync.WaitGroup
		var settled atomic.Int64
		loading, stop := context.WithCancel(t.Context())
		defer load.Wait()
		defer stop()
		for n := range 32 {
			load.Go(func() {
				for loading.Err() == nil {
					game := fmt.Sprintf(`{"seats":[{"name":"p%d","place":1},{"name":"p%d","place":2}]}`, n, n+1)
					if _, err := ask(http.MethodPost, board+"/results", key, game); err != nil {
						t.Error(err)
						return
					}
					settled.Add(1)
				}
			})
		}
		const imports = 5
		for n := 1; n < imports; n++ {
			importGame(n)
			placar(t, "key", "create", "--name", "Beside")
		}
		placar(t, "audit")
		stop()
		load.Wait()

		printed := placar(t, "standings", "--community", "club", "--board", "chess", "--format", "json")
		served := Must(ask(http.MethodGet, board+"/standings?limit=1000", key, ""))(t)
		if printed != served {
			t.Errorf("the command prints\n%s\nand the API answers\n%s", printed, served)
		}
		audit := strings.ReplaceAll(placar(t, "audit", "--lang", "en"), ",", "")
		if want := fmt.Sprintf("results: %d.", settled.Load()+imports); !strings.HasSuffix(audit, want) {
			t.Errorf("%s; want %s", audit, want)
		}
	})
}

func TestTheDemoServesAndLeavesNothing(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Cleanup(func() {
		if left := Must(os.ReadDir(scratch))(t); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	})
	next := start(t, "demo")
	site, adminPassword, playerPassword, reference, key := next(), next(), next(), next(), next()
	for name, password := range map[string]string{demo.Admin: adminPassword, demo.Player: playerPassword} {
		Must(ask(http.MethodPost, site+"/api/v1/sessions", "", fmt.Sprintf(`{"name":%q,"password":%q}`, name, password)))(t)
	}
	for url, want := range map[string]string{
		site + "/api/v1/communities/resenha/shop": `"status":"open"`,
		site + "/healthz":                         "ok",
		site + "/c/tabletop/b/chess":              "juniper",
		reference:                                 "Placar API",
		site + "/api/v1/communities/resenha/results?status=pending": "disputed",
	} {
		if got := Must(ask(http.MethodGet, url, key, ""))(t); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", url, want)
		}
	}
}

func TestTheFirstOperatorComesByALinkAndCanBeLetBackIn(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		t.Setenv("PLACAR_DB", kind(t))
		next := start(t, "serve")
		site, setup := next(), next()
		form := url.Values{"nickname": {"Boss"}, "email": {"boss@example.com"}, "password": {Password}}
		Check(t, Must(http.PostForm(setup, form))(t).Body.Close()) //nolint:bodyclose // it is closed

		_, token, _ := strings.Cut(placar(t, "account", "reset", "boss"), "/reset/")
		var session struct{ Token string }
		answer := Must(ask(http.MethodPut, site+"/api/v1/password-resets/"+token, "", `{"password":"quite another one"}`))(t)
		Check(t, json.Unmarshal([]byte(answer), &session))
		Must(ask(http.MethodPost, site+"/api/v1/communities", session.Token, `{"slug":"club","name":"Club"}`))(t)
		Equal(t, placar(t, "account", "appoint", "Boss"), "Boss is now an operator.")
	})
}
