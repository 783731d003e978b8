package cli_test

import (
	"bytes"
	"context"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A mistake is what someone typed, variables first, and part of what they must be told in each language.
type mistake struct{ typed, english, portuguese string }

// A token has the form of a bot's.
const token = "MTIzNDU2Nzg5MDEyMzQ1Njc4.a.b"

var mistypings = []mistake{
	{"srve", "no command “srve”. Did you mean serve?", "o comando “srve”. Você quis dizer serve?"},
	{"key make", "no command “make”. See “placar key --help”", "o comando “make”. Veja “placar key --help”"},
	{"key", "Add a command: create, list, revoke, adopt, origins.", "Acrescente um comando: create, list, revoke, adopt, origins."},
	{"serve --port 80", "no flag --port here. See “placar serve --help”", "a opção --port aqui. Veja “placar serve --help”"},
	{"serve --adr :80", "Did you mean --addr?", "Você quis dizer --addr?"},
	{"serve -addr=:80", "no flag -addr here. Did you mean --addr?", "a opção -addr aqui. Você quis dizer --addr?"},
	{"demo --stripe-key sk_test_1", "no flag --stripe-key", "a opção --stripe-key"},
	{"serve 8080", "“8080” is an extra argument", "“8080” é um argumento a mais"},
	{"serve --addr", "Give --addr a value.", "Informe um valor para --addr."},
	{"standings", "Add --board SLUG, --community SLUG.", "Acrescente --board SLUG, --community SLUG."},
	{"backup", "Add <file>.", "Acrescente <file>."},
	{"battle INS000H12C1REEPS1S2I115151545", "Add <second>.", "Acrescente <second>."},
	{"completion dos", "one of: bash, zsh, fish.", "bash, zsh, fish."},
	{"audit --patience 10", "Give --patience a length of time", "Informe em --patience uma duração"},
	{"audit --patience=-1s", "Give --patience a length of time", "Informe em --patience uma duração"},
	{"serve --backup-every 7d", "such as 30s or 48h", "como 30s ou 48h"},
	{"serve --address-rate -1", "Give --address-rate a whole number", "Informe em --address-rate um número inteiro"},
	{"key create --name App --rate fast", "Give --rate a whole number", "Informe em --rate um número inteiro"},
	{"key revoke first", "Give <id> a whole number", "Informe em <id> um número inteiro"},
	{"PLACAR_PATIENCE=soon audit", "Give PLACAR_PATIENCE a length of time", "Informe em PLACAR_PATIENCE uma duração"},
	{"PLACAR_BACKUP_KEEP=all serve", "Give PLACAR_BACKUP_KEEP a whole number", "Informe em PLACAR_BACKUP_KEEP um número"},
	{
		"PLACAR_DRY_RUN=maybe import a.csv --community club",
		"Give PLACAR_DRY_RUN true or false.", "Informe true ou false em PLACAR_DRY_RUN.",
	},
	{"PLACAR_LANG=klingon audit", "“--lang” must be one of: en, pt-BR.", "en, pt-BR."},
}

var badSettings = []mistake{
	{"serve --addr 8080", "Give --addr as host:port", "Informe --addr como host:porta"},
	{"serve --addr=", "Give --addr as host:port", "Informe --addr como host:porta"},
	{"serve --addr 127.0.0.1:80800", "Give --addr as host:port", "Informe --addr como host:porta"},
	{"demo --addr http://127.0.0.1:8080", "Give --addr as host:port", "Informe --addr como host:porta"},
	{"serve --metrics-addr 9090", "Give --metrics-addr as host:port", "Informe --metrics-addr como host:porta"},
	{"serve --addr TAKEN", "pick another port with --addr", "outra porta com --addr"},
	{"demo --metrics-addr TAKEN", "pick another port with --metrics-addr", "outra porta com --metrics-addr"},
	{"serve --base-url placar.example", "Give --base-url a scheme", "Informe em --base-url um esquema"},
	{"serve --base-url https://placar.example/games", "with no path", "sem caminho"},
	{"serve --base-url https://:443", "Give --base-url a scheme", "Informe em --base-url um esquema"},
	{"serve --trusted-proxy nginx", "Give --trusted-proxy an IP address", "Informe em --trusted-proxy"},
	{"serve --webhook-allow 10.0.0.0/33", "such as 10.0.0.5", "como 10.0.0.5"},
	{"serve --address-rate 9999999", "from 0 to 1,000,000", "entre 0 e 1.000.000"},
	{"serve --smtp mail.example:587", "Write it as smtp://", "Escreva-o como smtp://"},
	{"serve --smtp smtp://ana:12/hunter2@mail.example --mail-from a@example.com", "percent-encoded", "codificados com %"},
	{
		"serve --smtp smtp://ana:hunter2@mail.example:465 --mail-from a@example.com",
		"smtps:// for port 465", "smtps:// para a porta 465",
	},
	{"serve --smtp smtp://mail.example", "Give --mail-from an address", "Informe em --mail-from"},
	{"serve --mail-from a@example.com", "nothing without --smtp", "nada sem --smtp"},
	{"serve --backup-every 1h --db postgres://TAKEN/placar", "keep them with --backup-folder", "guardá-los com --backup-folder"},
	{"serve --backup-folder kept --backup-every 5s", "at least a minute", "pelo menos um minuto"},
	{"serve --backup-folder kept --backup-keep 0", "from 1 to 10,000", "entre 1 e 10.000"},
	{"serve --backup-folder notes.txt/kept", "Check the path.", "Confira o caminho."},
	{"serve --discord-token hunter2", "PLACAR_DISCORD_TOKEN is not in the form", "PLACAR_DISCORD_TOKEN não está no formato"},
	{`serve --discord-token ` + token + `"`, "PLACAR_DISCORD_TOKEN is not in the form", "PLACAR_DISCORD_TOKEN não está no formato"},
	{"serve --discord-client-secret hunter2", "Set PLACAR_DISCORD_TOKEN", "Defina PLACAR_DISCORD_TOKEN"},
	{"serve --discord-app-id placar --discord-token " + token, "PLACAR_DISCORD_APP_ID is not", "PLACAR_DISCORD_APP_ID não"},
	{
		"serve --discord-public-key abcd --discord-token " + token,
		"PLACAR_DISCORD_PUBLIC_KEY is not", "PLACAR_DISCORD_PUBLIC_KEY não",
	},
	{
		"serve --discord-api-url TAKEN --discord-token " + token,
		"--discord-api-url is not an http", "--discord-api-url não é um endereço http",
	},
	{"discord check", "Set PLACAR_DISCORD_TOKEN", "Defina PLACAR_DISCORD_TOKEN"},
	{"serve --stripe-key pk_test_hunter2", "starts with sk_ or rk_", "começa com sk_ ou rk_"},
	{"serve --stripe-webhook-secret whsec_hunter2", "nothing without --stripe-key", "nada sem --stripe-key"},
	{"serve --stripe-key sk_test_1 --stripe-webhook-secret we_hunter2", "starts with whsec_", "começa com whsec_"},
	{
		"serve --stripe-key sk_test_1 --stripe-api-url TAKEN",
		"--stripe-api-url is not an http", "--stripe-api-url não é um endereço http",
	},
	{"key create --name App --scope all", "one of: read, results", "read, results"},
	{"import games.csv --community club --board chess", "Check the path.", "Confira o caminho."},
	{"restore notes.txt", "not a", "não é"},
	{"battle INS000H12C1REEPS1S2I115151545 INS000H12C1REEPS1S2I115151545 --gif .", "Name a file.", "Indique um arquivo."},
}

var badDatabases = []mistake{
	{"audit", "no database at placar.db", "banco de dados em placar.db"},
	{"PLACAR_DB= PLACAR_PATIENCE= audit", "no database at placar.db", "banco de dados em placar.db"},
	{"serve --db .", "Name Placar's file", "Indique o arquivo do Placar"},
	{"serve --db notes.txt", "Name Placar's file", "Indique o arquivo do Placar"},
	{"serve --db nowhere/placar.db", "Check the path.", "Confira o caminho."},
	{"serve --db notes.txt/placar.db", "Check the path.", "Confira o caminho."},
	{"serve --db cut.db", "“placar restore FILE --replace”", "“placar restore ARQUIVO --replace”"},
	{"serve --db newer.db", "Upgrade the program.", "Atualize o programa."},
	{"serve --db :memory:", "Give it a file's path", "Informe o caminho de um arquivo"},
	{"serve --db mysql://ana:hunter2@TAKEN/placar", "Give it a file's path", "Informe o caminho de um arquivo"},
	{"serve --db postgres:/ana:hunter2@TAKEN/placar", "Give it a file's path", "Informe o caminho de um arquivo"},
	{"serve --db postgres://ana:hunter2@TAKEN/placar?sslmode=maybe", "Give it a file's path", "Informe o caminho de um arquivo"},
	{
		"serve --db postgres://ana:hunter2@TAKEN/placar --patience 100ms",
		"Start it, or fix the host and port", "Inicie-o ou corrija o host e a porta",
	},
}

func TestAMistakeGetsOneLineThatSaysWhatToDo(t *testing.T) {
	folder := t.TempDir()
	newer := filepath.Join(folder, "newer.db")
	s := Open(t, newer, dbtest.NewClock())
	s.Tamper(fromTheFuture)
	Check(t, s.Close())
	Check(t, os.WriteFile(filepath.Join(folder, "cut.db"), Must(os.ReadFile(newer))(t)[:20_000], 0o600))
	Check(t, os.WriteFile(filepath.Join(folder, "notes.txt"), []byte("Buy more dice, and a new net for the table."), 0o600))

	for _, m := range mistypings {
		m.make(t, folder, 2)
	}
	for _, m := range append(badSettings, badDatabases...) {
		m.make(t, folder, 1)
	}
	Equal(t, len(Must(os.ReadDir(folder))(t)), 3)
}

const fromTheFuture = `INSERT INTO migrations (name, applied_at) VALUES ('9999_later.sql', 0)`

func TestSoDoesAMistakeAboutPostgreSQL(t *testing.T) {
	newer, foreign, folder := dbtest.Postgres(t), dbtest.Postgres(t), t.TempDir()
	Open(t, newer, dbtest.NewClock()).Tamper(fromTheFuture)
	other := Must(pgx.Connect(t.Context(), foreign))(t)
	defer other.Close(t.Context())
	Must(other.Exec(t.Context(), `CREATE TABLE migrations (version INTEGER)`))(t)
	with := func(change func(*url.URL)) string {
		location := Must(url.Parse(newer))(t)
		change(location)
		return "serve --db " + location.String()
	}
	for _, m := range []mistake{
		{"serve --db " + newer, "Upgrade the program.", "Atualize o programa."},
		{"serve --db " + foreign, "Give --db an empty one.", "Informe em --db um banco vazio."},
		{with(func(u *url.URL) {
			u.User = url.UserPassword("nobody", "hunter2")
		}), "does not let “nobody” in", "não deixa “nobody” entrar"},
		{with(func(u *url.URL) {
			u.Path = "/plcar"
		}), "no database “plcar”. Make it with createdb", "o banco “plcar”. Crie-o com createdb"},
		{
			"serve --db " + strings.Replace(newer, "search_path=", "search_path=no_", 1),
			"check any search_path", "confira o search_path",
		},
	} {
		m.make(t, folder, 1)
	}
}

// make runs a mistake in each language. TAKEN in it is a port that listens and never answers,
// which also stands in for Discord and Stripe.
func (m mistake) make(t *testing.T, folder string, status int) {
	t.Helper()
	taken := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer taken.Close()
	for locale, want := range map[string]string{"en_GB.UTF-8": m.english, "pt_BR.UTF-8": m.portuguese} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		var out, said bytes.Buffer
		command := exec.CommandContext(ctx, "placar")
		command.Dir, command.Stdout, command.Stderr = folder, &out, &said
		command.Env = append(os.Environ(), "LC_ALL="+locale, "PLACAR_ADDR=127.0.0.1:0",
			"PLACAR_DISCORD_API_URL=http://"+taken.Addr().String(), "PLACAR_STRIPE_API_URL=http://"+taken.Addr().String())
		for word := range strings.FieldsSeq(strings.ReplaceAll(m.typed, "TAKEN", taken.Addr().String())) {
			if strings.HasPrefix(word, "PLACAR_") {
				command.Env = append(command.Env, word)
			} else {
				command.Args = append(command.Args, word)
			}
		}
		_ = command.Run() // its status is compared
		cancel()
		line, rest, _ := strings.Cut(said.String(), "\n")
		t.Logf("placar %s\n%s", m.typed, line)
		if got := command.ProcessState.ExitCode(); got != status || out.Len()+len(rest) > 0 ||
			!strings.HasPrefix(line, "placar: ") || !strings.Contains(line, want) || strings.Contains(line, "hunter2") {
			t.Errorf("placar %s exits %d with\n%s%s\nwant %d, and one line with %q and no secret",
				m.typed, got, &out, &said, status, want)
		}
	}
}
