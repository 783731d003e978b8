package api

import (
	"bytes"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
)

// metadata is any JSON. It stays text, so that the order of its keys and the digits of its numbers are kept.
type metadata string

func (m *metadata) UnmarshalJSON(content []byte) error {
	var compact bytes.Buffer
	err := json.Compact(&compact, content)
	*m = metadata(compact.String())
	return err
}

func (m metadata) MarshalJSON() ([]byte, error) { return []byte(m), nil }

func (metadata) Schema(huma.Registry) *huma.Schema { return &huma.Schema{} }
