package ui

import (
	"cmp"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/web/request"
)

// A Field is one control of a form. It shows the form's value of its Name, and
// the form's refusal if that is at its Name.
type Field struct {
	Name        string
	Label, Hint i18n.Message
	// ID is needed only where a page has two fields of one name.
	ID string
	// Type is that of an input; text if empty.
	Type         string
	Autocomplete string
	Required     bool
	MaxLength    int
	// Attributes holds any others, such as min, inputmode or accept.
	Attributes templ.Attributes
}

// A Choice is one option of a select or of radio cards.
type Choice struct {
	Value, Label, Hint string
	// Disabled greys it out. Its hint then says why.
	Disabled bool
}

func (f Field) id() string { return cmp.Or(f.ID, "field-"+f.Name) }

func (f Field) refused(form request.Form) bool {
	return form.Refusal != nil && form.Refusal.Field == f.Name
}

// kept is what was typed, except where a page must not or cannot send it back.
func (f Field) kept(form request.Form) string {
	if f.Type == "password" || f.Type == "file" {
		return ""
	}
	return text.Safe(form.Get(f.Name))
}

func (f Field) attributes(form request.Form) templ.Attributes {
	attributes := templ.Attributes{"id": f.id(), "name": f.Name, "required": f.Required}
	var notes []string
	if f.Hint.ID != "" {
		notes = append(notes, f.id()+"-hint")
	}
	if f.refused(form) {
		notes = append(notes, f.id()+"-error")
		attributes["aria-invalid"], attributes["autofocus"] = "true", true
	}
	if notes != nil {
		attributes["aria-describedby"] = strings.Join(notes, " ")
	}
	if f.Autocomplete != "" {
		attributes["autocomplete"] = f.Autocomplete
	}
	if f.MaxLength > 0 {
		attributes["maxlength"] = f.MaxLength
	}
	return attributes
}
