// Package previewui shows what an operation would move, before it is done.
package previewui

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// askField is in a form that asks to see what would move first.
const askField = "preview"

// Of previews an operation for a page that asks whether to do it.
func Of(v *request.Visit, operation preview.Operation) (preview.Preview, error) {
	httpserver.AllowLongWork(v.Writer)
	return v.App.Previews.Of(v.Context(), operation)
}

// Interpose answers a form that has Ask with a question, which sends the form again without it.
// It reports false if the form does not ask or nothing would move, and the caller then does the operation.
func Interpose(v *request.Visit, form request.Form, q adminui.Question, operation preview.Operation) (answered bool, err error) {
	if !form.Checked(askField) {
		return false, nil
	}
	p, err := Of(v, operation)
	if err != nil || p.Empty() {
		return false, err
	}
	return true, v.Render(questionPage(form, q, p))
}

// resent lists the fields that the question sends again.
func resent(form request.Form) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(form.Values)), func(name string) bool {
		return name == askField || name == request.OnceField
	})
}

// roleNames names Discord roles, and asks Discord only if a preview has any.
func roleNames(ctx context.Context, a community.Access) func(id string) string {
	survey := sync.OnceValue(func() *guild.Survey { return adminui.Survey(ctx, a) })
	return func(id string) string {
		if in := survey(); in != nil {
			if role, found := in.Role(id); found {
				return ui.Isolate(role.Name)
			}
		}
		return id
	}
}

func describe(ctx context.Context, c preview.PlayerChange, roleName func(id string) string) string {
	var parts []string
	for _, part := range c.Describe(ui.Language(ctx), roleName) {
		parts = append(parts, ui.Say(ctx, part))
	}
	return strings.Join(parts, " · ")
}
