package boardadmin

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// tagField names a field of a tag as board.Settings does in its refusals.
func tagField(row int, part string) string { return fmt.Sprintf("settings.tags[%d].%s", row, part) }

// tagRows counts the form's rows, of which the last may be blank.
func tagRows(form request.Form) (count int) {
	for count < tag.MaxTags && form.Has(tagField(count, "name")) {
		count++
	}
	return count
}

func writeTags(d board.Details) url.Values {
	values := url.Values{"split_by": {d.SplitBy}}
	for row, f := range append(slices.Clone(d.Settings.Tags), tag.Field{}) {
		values.Set(tagField(row, "name"), f.Name)
		values.Set(tagField(row, "values"), strings.Join(f.Choices, "\n"))
		values.Set(tagField(row, "seat"), adminui.Tick(f.OfSeat))
		values.Set(tagField(row, "required"), adminui.Tick(f.Required))
	}
	return values
}

// readTags leaves out a tag whose name was cleared, and gives the row of each that it keeps.
func readTags(form request.Form) (fields tag.Fields, rows []int) {
	for row := range tagRows(form) {
		f := tag.Field{
			Name: form.Text(tagField(row, "name")), OfSeat: form.Checked(tagField(row, "seat")), Required: form.Checked(tagField(row, "required")),
		}
		for line := range strings.Lines(form.Get(tagField(row, "values"))) {
			if value := strings.TrimSpace(line); value != "" {
				f.Choices = append(f.Choices, value)
			}
		}
		if f.Name != "" {
			fields, rows = append(fields, f), append(rows, row)
		}
	}
	return fields, rows
}

func showTags(v *request.Visit, b board.View) error {
	return renderTags(v, b, adminui.WithDigest(writeTags(b.Details)), request.Form{})
}

func renderTags(v *request.Visit, b board.View, asked, renaming request.Form) error {
	values := map[string][]tag.Tag{}
	for _, f := range b.AskedTags() {
		found, err := v.App.Boards.TagValues(v.Context(), v.Actor, b.Access.Slug, f.Name, "")
		if err != nil {
			return err
		}
		values[f.Name] = found
	}
	return v.RenderForm(request.Form{Refusal: cmp.Or(asked.Refusal, renaming.Refusal)}, tagsPage(b, asked, renaming, values))
}

func saveTags(v *request.Visit, b board.View) error {
	return v.Submit(func(form request.Form) error {
		edit := func(d *board.Details) {
			d.Settings.Tags, _ = readTags(form)
			d.SplitBy = form.Text("split_by")
		}
		wanted := b.Details
		edit(&wanted)
		if _, err := v.App.Boards.Update(v.Context(), v.Actor, b.Ref(), edit, adminui.Unchanged(form, writeTags, wanted)); err != nil {
			return err
		}
		return v.Done(adminui.BoardPath(b, "/tags"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		_, rows := readTags(form)
		for kept, row := range slices.Backward(rows) {
			form.Move(tagField(kept, "name"), tagField(row, "name"))
			form.Move(tagField(kept, "values"), tagField(row, "values"))
		}
		return renderTags(v, b, form, request.Form{})
	})
}

// renameTag asks first if it would merge two values, since that cannot be undone.
func renameTag(v *request.Visit, b board.View) error {
	return v.Submit(func(form request.Form) error {
		name, value, to := form.Get("name"), form.Get("value"), form.Get("to")
		var conditions []terms.Condition[tag.Renaming]
		if !form.Checked("merge") {
			conditions = append(conditions, board.NoMerge)
		}
		_, err := v.App.Boards.RenameTag(v.Context(), v.Actor, b.Access.Slug, name, value, to, conditions...)
		if errors.Is(err, board.ErrWouldMerge) {
			return v.Render(question(b, adminui.Question{
				Ask:         i18n.M("web.tags.merge_ask").With("Value", ui.Isolate(value)).With("To", ui.Isolate(to)),
				Consequence: i18n.M("web.tags.merge_hint"), Yes: i18n.M("web.tags.merge"), Back: adminui.BoardPath(b, "/tags"),
			}, adminui.Filled(url.Values{"name": {name}, "value": {value}, "to": {to}, "merge": {"on"}})))
		}
		if err != nil {
			return err
		}
		return v.Done(adminui.BoardPath(b, "/tags"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return renderTags(v, b, adminui.WithDigest(writeTags(b.Details)), form)
	})
}
