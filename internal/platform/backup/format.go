package backup

import (
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// The file of a backup, and of a community's archive, holds rows of the schema,
// alike from both kinds of database. It is gzip of JSON Lines:
//
//	{"placar":"backup","format":1,"schema":12,"made_at":"2026-06-15T12:00:00Z"}
//	{"table":"votes","columns":["result_id","player_id","stars"]}
//	[7,2,5]
//	{"sha256":"…"}
//
// Binary values are in base64, and the checksum is of all the lines before it.

// Format is the version of the layout above. The rows have the schema's.
const Format = 1

// A Kind is what a file is for.
type Kind string

// The kinds.
const (
	SiteFile    Kind = "backup"
	ArchiveFile Kind = "archive"
)

// A Header is a file's first line.
type Header struct {
	Kind   Kind `json:"placar"`
	Format int  `json:"format"`
	// Schema counts the migrations that the rows had had.
	Schema int       `json:"schema"`
	MadeAt time.Time `json:"made_at"`
}

// A heading is any later line that is not a row: the start of a table, or the end.
type heading struct {
	Table   string   `json:"table,omitempty"`
	Columns []string `json:"columns,omitempty"`
	LastID  int64    `json:"last_id,omitempty"`
	SHA256  string   `json:"sha256,omitempty"`
}

// The refusals of a file.
var (
	ErrDamaged   = apperr.Malformed("dump_damaged")
	errTruncated = apperr.Malformed("dump_truncated")
	ErrNewer     = apperr.Invalid("dump_newer")
)

func (k Kind) name() i18n.Message { return i18n.M("dump." + string(k)) }

func errForeign(want Kind) error { return apperr.Malformed("dump_foreign").Nest("Want", want.name()) }
