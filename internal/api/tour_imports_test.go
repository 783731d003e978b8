package api_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer"
)

func (c *apiClient) bringHistory(t *testing.T) {
	t.Helper()
	imports := "/communities/" + c.Community("old") + "/imports"
	const file, mapped = "date,champion,other\n2026-01-02,Ana,Bia\nsomeday,Ana,Bia\n",
		"?board=chess&map=winner%3Dchampion&map=loser%3D3"
	c.run(t, []step{
		{
			ask: "POST " + imports + "?board=chess", body: file, status: 422,
			want: has(`code="sheet_layout_unknown"`, `columns.0.field="date"`, `columns.1.examples.0="Ana"`),
		},
		{
			ask: "POST " + imports + mapped, body: file, status: 422,
			want: has(`code="bad_rows"`, `field="skip_bad_rows"`, `bad_rows.0.line=3`, `bad_rows.0.column="date"`,
				`questions.0.answers.0.query="skip_bad_rows=true"`),
		},
		{
			ask: "POST " + imports + mapped + "&skip_bad_rows=true&dry_run=true", body: file, status: 200,
			want: has(`id=absent`, `results=1`, `columns.2.field="loser"`, `bad_rows.#=1`),
		},
		{
			ask:    "POST " + imports + mapped + "&skip_bad_rows=true&dry_run=true",
			body:   file + strings.Repeat("never,Ana,Bia\n", 1000),
			status: 200, want: has(`bad_rows.#=1000`, `bad_row_count=1001`),
		},
		{ask: "GET " + imports, status: 200, want: has(`imports.#=0`)},
		{
			ask:  "POST " + imports + mapped + "&skip_bad_rows=true&file_name=old.csv",
			body: file, status: 200, want: has(`results=1`),
		},
		{ask: "POST " + imports + mapped + "&skip_bad_rows=true", body: file, status: 200, want: has(`results=0`, `repeated=1`)},
		{
			ask: "POST " + imports + mapped, body: "date,champion,other\n2026-01-02,Bia,Ana", status: 409,
			want: has(`code="import_differs"`, `questions.0.changes.#=1`, `questions.0.answers.0.query="corrections=apply"`),
		},
		{
			ask: "POST " + imports + mapped + "&corrections=apply", body: "date,champion,other\n2026-01-02,Bia,Ana", status: 200,
			want: has(`results=0`, `changed=1`, `id=absent`, `warnings.#=1`),
		},
		{
			ask: "POST " + imports, body: strings.Repeat("a", importer.MaxUploadBytes+1),
			status: 413, want: has(`code="upload_too_large"`),
		},
		{ask: "GET " + imports + "/progress", status: 200, want: has(`running=false`)},
	}...)
	made := c.run(t, step{ask: "GET " + imports, status: 200, want: has(`imports.#=1`)}).at("imports.0.id")
	c.run(t, step{
		ask: "POST " + imports + "/" + made + "/undo", status: 200,
		want: has(`file_name="old.csv"`, `board="chess"`, `note="Any corrections that it made to earlier results stay."`),
	})
}
