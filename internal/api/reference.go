package api

import (
	"bytes"
	"cmp"
	_ "embed" // for the page and its style
	"fmt"
	"html/template"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

var (
	//go:embed reference.html
	referenceTemplate string
	//go:embed reference.css
	referenceStyle []byte
)

// A reference is the description, laid out for reading.
type reference struct {
	Title        string
	Introduction []string
	Areas        []referenceArea
	Shapes       []referenceShape
}

type referenceArea struct {
	Name   string
	Routes []referenceRoute
}

type referenceRoute struct {
	*huma.Operation
	// Fields are those of the path and the query.
	Fields, BodyFields []referenceField
	Body, Answer       referenceType
}

type referenceShape struct {
	Name   string
	Fields []referenceField
}

type referenceField struct {
	Name, Description string
	Required          bool
	Type              referenceType
}

// A referenceType is plain words, followed by a link if it is or holds a shape.
type referenceType struct{ Words, Shape string }

func referencePage(description *huma.OpenAPI) ([]byte, error) {
	content := reference{Title: description.Info.Title, Introduction: strings.Split(description.Info.Description, "\n\n")}
	for _, tag := range description.Tags {
		content.Areas = append(content.Areas, referenceArea{tag.Name, routesTagged(description, tag.Name)})
	}
	schemas := description.Components.Schemas
	for _, name := range slices.Sorted(maps.Keys(schemas.Map())) {
		content.Shapes = append(content.Shapes, referenceShape{name, fieldsOf(schemas, name)})
	}
	layout, err := template.New("reference").Parse(referenceTemplate)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, content)
	return page.Bytes(), err
}

func routesTagged(description *huma.OpenAPI, tag string) (routes []referenceRoute) {
	for _, item := range description.Paths {
		for _, op := range operationsOf(item) {
			if op.Tags[0] == tag {
				routes = append(routes, routeOf(description.Components.Schemas, op))
			}
		}
	}
	slices.SortFunc(routes, func(a, b referenceRoute) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method))
	})
	return routes
}

func routeOf(schemas huma.Registry, op *huma.Operation) referenceRoute {
	r := referenceRoute{Operation: op}
	for _, p := range op.Parameters {
		if p.In != "header" { // the introduction covers those
			r.Fields = append(r.Fields, referenceField{p.Name, p.Description, p.Required, typeOf(p.Schema)})
		}
	}
	if op.RequestBody != nil {
		for _, content := range op.RequestBody.Content {
			if r.Body = typeOf(content.Schema); r.Body.Shape != "" {
				r.BodyFields = fieldsOf(schemas, r.Body.Shape)
			}
		}
	}
	for _, content := range op.Responses[fmt.Sprint(op.DefaultStatus)].Content {
		r.Answer = typeOf(content.Schema)
	}
	return r
}

// fieldsOf lists a shape's fields as they are declared, which keeps related ones together.
func fieldsOf(schemas huma.Registry, shape string) (fields []referenceField) {
	schema, declared := schemas.Map()[shape], map[string]int{}
	for i, field := range reflect.VisibleFields(schemas.TypeFromRef(schemaPrefix + shape)) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		declared[name] = i
	}
	for _, name := range slices.SortedFunc(maps.Keys(schema.Properties), func(a, b string) int {
		return cmp.Compare(declared[a], declared[b])
	}) {
		property := schema.Properties[name]
		fields = append(fields,
			referenceField{name, property.Description, slices.Contains(schema.Required, name), typeOf(property)})
	}
	return fields
}

func typeOf(schema *huma.Schema) referenceType {
	var choices []string
	for _, value := range schema.Enum {
		choices = append(choices, fmt.Sprint(value))
	}
	for _, alternative := range schema.OneOf {
		choices = append(choices, alternative.Type)
	}
	switch {
	case schema.Ref != "":
		return referenceType{Shape: path.Base(schema.Ref)}
	case schema.Items != nil:
		item := typeOf(schema.Items)
		return referenceType{"list of " + item.Words, item.Shape}
	case choices != nil:
		return referenceType{Words: strings.Join(choices, " | ")}
	case schema.Nullable:
		return referenceType{Words: schema.Type + " | null"}
	case schema.Type == huma.TypeString:
		return referenceType{Words: cmp.Or(schema.Format, schema.ContentEncoding, schema.Type)}
	default:
		return referenceType{Words: schema.Type}
	}
}
