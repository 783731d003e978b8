package db

import (
	"cmp"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/placar/placar/internal/platform/apperr"
)

// postgresRefusals are what PostgreSQL says to a URL or a database that is not right, by SQLSTATE.
var postgresRefusals = map[string]*apperr.Error{
	"28000": apperr.Unauthenticated("postgres_login"),  // invalid_authorization_specification
	"28P01": apperr.Unauthenticated("postgres_login"),  // invalid_password
	"3D000": apperr.NotFound("postgres_no_database"),   // invalid_catalog_name
	"3F000": apperr.Forbidden("postgres_no_privilege"), // invalid_schema_name
	"42501": apperr.Forbidden("postgres_no_privilege"), // insufficient_privilege
	"42703": apperr.Invalid("postgres_foreign"),        // undefined_column
	"42P07": apperr.Invalid("postgres_foreign"),        // duplicate_table
}

// named fills in all of the URL that a refusal may quote.
func (e *postgresEngine) named(refusal *apperr.Error) *apperr.Error {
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
		return e.named(apperr.Unavailable("postgres_refused")).With("Cause", cause.Message)
	case strings.Contains(words, "refused TLS"), strings.Contains(words, "x509:"):
		return e.named(apperr.Unavailable("postgres_tls"))
	default:
		return e.named(apperr.Unavailable("postgres_silent"))
	}
}
