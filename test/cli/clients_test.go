package cli_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/daemon"
	"github.com/placar/placar/test/dbtest"
)

// TestGeneratedClientsReportAndRead runs examples/clients with clients that are generated from a server's description.
func TestGeneratedClientsReportAndRead(t *testing.T) {
	root := Must(filepath.Abs("../.."))(t)
	modules := filepath.Join(root, "node_modules")
	if _, err := os.Stat(filepath.Join(modules, generatorJar)); err != nil {
		t.Skip(`run "npm ci" to get the generators of clients`)
	}
	node, python := daemon.Find(t, "node"), findPython(t)

	t.Setenv("PLACAR_DB", dbtest.SQLite(t))
	site, key, folder := start(t, "serve")(), placar(t, "key", "create", "--name", "Clients"), t.TempDir()
	t.Setenv("SITE", site)
	t.Setenv("KEY", key)
	Must(ask(http.MethodPost, site+"/api/v1/communities", key, `{"slug":"club","name":"Club"}`))(t)
	Must(ask(http.MethodPost, site+"/api/v1/communities/club/boards", key, `{"slug":"blitz","name":"Blitz","type":"elo"}`))(t)
	inputs := map[string]string{"package.json": `{"type": "module"}`}
	for _, name := range []string{"openapi.json", "openapi-3.0.json"} {
		inputs[name] = Must(ask(http.MethodGet, site+"/api/v1/"+name, "", ""))(t)
	}
	for _, path := range []string{"examples/clients/report.ts", "examples/clients/report.py", "package-lock.json"} {
		inputs[filepath.Base(path)] = string(Must(os.ReadFile(filepath.Join(root, path)))(t))
	}
	Check(t, os.CopyFS(folder, os.DirFS(generateClients(t, modules, inputs))))
	Check(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))

	Equal(t, runIn(t, folder, node, "report.js"), "1 Ana 1516\n2 Bia 1484\n")
	Equal(t, runIn(t, folder, python, "-B", "report.py"), "1 Ana 1531\n2 Bia 1469\n")
}

const generatorJar = "@openapitools/openapi-generator-cli/bin/openapi-generator.jar"

// generateClients gives a folder with some files, and the clients that are generated from them. That takes
// ten seconds, so the folder is kept in the user's cache, under a hash of all that went into it.
func generateClients(t *testing.T, modules string, inputs map[string]string) string {
	t.Helper()
	commands := [][]string{
		{"node", "node_modules/openapi-typescript/bin/cli.js", "openapi.json", "-o", "placar.d.ts"},
		{"node", "node_modules/typescript/bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "report.ts"},
		{
			"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", // which suit a program that runs once
			"-DapiDocs=false", "-DapiTests=false", "-DmodelDocs=false", "-DmodelTests=false", "-jar", "node_modules/" + generatorJar,
			"generate", "-i", "openapi-3.0.json", "-g", "python", "--package-name", "placar", "-p", "generateSourceCodeOnly=true",
		},
	}
	cache := filepath.Join(Must(os.UserCacheDir())(t), "placar-test-clients")
	kept := filepath.Join(cache, fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, commands, inputs))))
	if _, err := os.Stat(kept); err == nil {
		return kept
	}
	Check(t, os.MkdirAll(cache, 0o700))
	folder := Must(os.MkdirTemp(cache, "unfinished-"))(t) //nolint:usetesting // it is renamed, and so must be on the cache's disk
	defer os.RemoveAll(folder)
	for name, content := range inputs {
		daemon.Write(t, filepath.Join(folder, name), content)
	}
	Check(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))
	for _, command := range commands {
		runIn(t, folder, daemon.Find(t, command[0]), command[1:]...)
	}
	Check(t, os.Remove(filepath.Join(folder, "node_modules")))
	if err := os.Rename(folder, kept); !errors.Is(err, os.ErrExist) { // another run may have got there first
		Check(t, err)
	}
	return kept
}

func runIn(t *testing.T, folder, program string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, arguments, err, output)
	}
	return string(output)
}

// findPython finds one that has what the generated package imports, which the first on the PATH may lack.
func findPython(t *testing.T) string {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import urllib3, six, certifi, dateutil").Run() == nil {
			return python
		}
	}
	t.Skip("install Python 3 with urllib3, six, certifi and python-dateutil to run the generated client")
	return ""
}
