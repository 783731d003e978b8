package db

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A postgresPool is the connections of the readers, or of the writers.
type postgresPool struct {
	*pgxpool.Pool
	// begin starts a transaction.
	begin string
}

type poolSettings struct {
	size  int32
	begin string
	// idle is how long a transaction may do nothing, so that a frozen server lets go of its locks.
	lockWait, idle time.Duration
}

func (s poolSettings) parameters() map[string]string {
	return map[string]string{
		"jit": "off", // compiling costs more than any query here
		// So does planning. As on SQLite, each query is written to have one good plan, by index, whatever its arguments.
		"plan_cache_mode":  "force_generic_plan",
		"random_page_cost": "1.1",
		// A plan outlives the size of its tables, and one that was made for a small table would read all of a large one.
		"enable_seqscan": "off",

		"statement_timeout":                   "30min",
		"lock_timeout":                        strconv.FormatInt(s.lockWait.Milliseconds(), 10),
		"idle_in_transaction_session_timeout": strconv.FormatInt(s.idle.Milliseconds(), 10),
	}
}

// newPostgresPool makes a pool. A pooler such as PgBouncer refuses parameters at start-up, and may give each
// transaction another session. So behind one, each transaction sets the parameters, and no statement has a name.
func newPostgresPool(ctx context.Context, base *pgxpool.Config, pooled bool, s poolSettings) (postgresPool, error) {
	config := base.Copy()
	config.MaxConns = s.size
	if pooled {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
		for name, value := range s.parameters() {
			s.begin += fmt.Sprintf("; SET LOCAL %s = '%s'", name, value)
		}
	} else {
		maps.Copy(config.ConnConfig.RuntimeParams, s.parameters())
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	return postgresPool{pool, s.begin}, err
}

// behindPooler connects once, to see whether a pooler answers for the server: one gives each client a made-up
// process id. Treating every server as pooled would have it plan each statement every time.
func behindPooler(ctx context.Context, server *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, server)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	var pid uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	return pid != conn.PgConn().PID(), err
}
