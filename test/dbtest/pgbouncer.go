package dbtest

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/placar/placar/test/daemon"
)

// PgBouncer makes databases as Postgres does, each behind a PgBouncer of its own in a pool mode.
func PgBouncer(mode string) Kind {
	return func(tb testing.TB) string {
		tb.Helper()
		program := daemon.Find(tb, "pgbouncer")
		server, err := pgx.ParseConfig(Postgres(tb))
		if err != nil {
			tb.Fatal(err)
		}
		folder, port := daemon.Folder(tb), daemon.FreePort(tb)
		// The schema stands in for a database, so each session is given it at its start and after a reset.
		inSchema := "SET search_path TO " + server.RuntimeParams["search_path"]
		daemon.Write(tb, folder+"/users", fmt.Sprintf("%q %q\n", server.User, server.Password))
		daemon.Write(tb, folder+"/pgbouncer.ini", fmt.Sprintf(`
[databases]
placar = host=%s port=%d dbname=%s connect_query='%s'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = trust
auth_file = %s/users
pool_mode = %s
server_reset_query = DEALLOCATE ALL
server_round_robin = 1
`, server.Host, server.Port, server.Database, inSchema, port, folder, mode))
		args := []string{folder + "/pgbouncer.ini"}
		if os.Geteuid() == 0 {
			args = append(args, "--user", "nobody") // it refuses to run as root
		}
		daemon.Start(tb, port, exec.Command(program, args...))
		location := url.URL{Scheme: "postgres", User: url.User(server.User), Host: "127.0.0.1:" + port, Path: "placar"}
		return location.String()
	}
}
