package db

import (
	"cmp"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/placar/placar/internal/platform/fault"
)

// postgresRefusals are what PostgreSQL says to a URL or a database that is not right, by SQLSTATE.
var postgresRefusals = map[string]*fault.Error{
	"28000": fault.Unauthenticated("postgres_login"),  // invalid_authorization_specification
	"28P01": fault.Unauthenticated("postgres_login"),  // invalid_password
	"3D000": fault.NotFound("postgres_no_database"),   // invalid_catalog_name
	"3F000": fault.Forbidden("postgres_no_privilege"), // invalid_schema_name
	"42501": fault.Forbidden("postgres_no_privilege"), // insufficient_privilege
	"42703": fault.Invalid("postgres_foreign"),        // undefined_column
	"42P07": fault.Invalid("postgres_foreign"),        // duplicate_table
}

// named fills in all of the URL that a refusal may quote.
func (e *postgresEngine) named(refusal *fault.Error) *fault.Error {
	server := e.server
	return refusal.With("Server", net.JoinHostPort(server.Host, strconv.Itoa(int(server.Port)))).
		With("User", server.User).With("Database", cmp.Or(server.Database, server.User))
}

func (e *postgresEngine) explain(err error) error {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok && postgresRefusals[cause.Code] != nil {
		return e.named(postgresRefusals[cause.Code])
	}
	return err
}

// explainConnecting has a word for every failure. The driver's own takes a line for each attempt.
func (e *postgresEngine) explainConnecting(err error) error {
	cause, answered := errors.AsType[*pgconn.PgError](err)
	switch words := err.Error(); {
	case answered && postgresRefusals[cause.Code] != nil:
		return e.explain(err)
	case answered:
		return e.named(fault.Unavailable("postgres_refused")).With("Cause", cause.Message)
	case strings.Contains(words, "refused TLS"), strings.Contains(words, "x509:"):
		return e.named(fault.Unavailable("postgres_tls"))
	default:
		return e.named(fault.Unavailable("postgres_silent"))
	}
}
