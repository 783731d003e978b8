// Package schema holds the migrations: one template for both databases, run in
// the order of their names, and append-only once released.
//
// Times are milliseconds since 1970 in UTC, and scores are thousandths.
package schema

import "embed"

// Migrations is what db.Open takes.
//
//go:embed *.sql
var Migrations embed.FS
