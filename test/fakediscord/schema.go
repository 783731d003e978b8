package fakediscord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const schemaVariable = "PLACAR_TEST_DISCORD_API"

// description is Discord's OpenAPI file. A schema is compiled when it is first needed.
type description struct {
	Paths map[string]map[string]json.RawMessage `json:"paths"`

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	compiled map[string]*jsonschema.Schema
}

type operation struct {
	Parameters []struct {
		Name, In string
		Schema   struct{ Type any }
	}
	RequestBody *struct{}
}

// loadDescription gives an empty description, which accepts everything, when no file is named.
var loadDescription = sync.OnceValues(func() (*description, error) {
	d := &description{compiler: jsonschema.NewCompiler(), compiled: map[string]*jsonschema.Schema{}}
	name := os.Getenv(schemaVariable)
	if name == "" {
		return d, nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, d); err != nil {
		return nil, err
	}
	return d, d.compiler.AddResource("urn:discord", document)
})

// checkSchema checks a request's query and JSON against the route, such as "GET /gateway".
func checkSchema(route string, query url.Values, payload []byte) *refusal {
	d, err := loadDescription()
	if err != nil {
		return invalid(schemaVariable + ": " + err.Error())
	}
	if d.Paths == nil {
		return nil
	}
	method, path, _ := strings.Cut(route, " ")
	method = strings.ToLower(method)
	var op operation
	if json.Unmarshal(d.Paths[path][method], &op) != nil {
		return invalid("the OpenAPI file has no " + route)
	}
	at := "/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + method
	for i, p := range op.Parameters {
		if p.In != "query" || !query.Has(p.Name) {
			continue
		}
		var value any = query.Get(p.Name)
		if p.Schema.Type == "integer" || p.Schema.Type == "boolean" {
			_ = json.Unmarshal([]byte(query.Get(p.Name)), &value) // what is not JSON stays text, and fails below
		}
		if err := d.validate(fmt.Sprintf("%s/parameters/%d/schema", at, i), value); err != nil {
			return invalid(p.Name + ": " + err.Error())
		}
	}
	if op.RequestBody == nil {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err == nil {
		normalise(value, "")
		err = d.validate(at+"/requestBody/content/application~1json/schema", value)
	}
	if err != nil {
		return invalid(fmt.Sprintf("OpenAPI: %.3000s", err))
	}
	return nil
}

func (d *description) validate(pointer string, value any) error {
	schema, err := d.schema(pointer)
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func (d *description) schema(pointer string) (schema *jsonschema.Schema, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.compiled[pointer] == nil {
		d.compiled[pointer], err = d.compiler.Compile("urn:discord#" + pointer)
	}
	return d.compiled[pointer], err
}

// normalise rewrites the two fields that the documentation types otherwise than the file does.
func normalise(value any, parent string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			normalise(item, parent)
		}
	case object:
		if text, ok := value["default_member_permissions"].(string); ok {
			value["default_member_permissions"] = json.Number(text)
		}
		if n, ok := value["id"].(json.Number); ok && parent == "attachments" {
			value["id"] = n.String()
		}
		for key, item := range value {
			normalise(item, key)
		}
	}
}
