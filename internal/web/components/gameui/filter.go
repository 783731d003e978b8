package gameui

import (
	"context"
	"fmt"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
)

type named interface{ Name() i18n.Message }

// Choices are the options of a select, after one for none of them unless that has no label.
func Choices[T named](ctx context.Context, none i18n.Message, all []T) (choices []ui.Choice) {
	if none.ID != "" {
		choices = append(choices, ui.Choice{Label: ui.Say(ctx, none)})
	}
	for _, one := range all {
		choices = append(choices, ui.Choice{Value: fmt.Sprint(one), Label: ui.Say(ctx, one.Name())})
	}
	return choices
}

// Numeric is a field for a whole number.
func Numeric(name string, label i18n.Message) ui.Field {
	return ui.Field{Name: name, Label: label, Attributes: templ.Attributes{"inputmode": "numeric"}}
}
