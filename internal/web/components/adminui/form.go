package adminui

import (
	"context"
	"errors"
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// PerPage is the length of a page of any list.
const PerPage = 50

// Filled is a form that holds values.
func Filled(values url.Values) request.Form { return request.Form{Values: values} }

// Tick is the value of a checkbox.
func Tick(ticked bool) string {
	if ticked {
		return "on"
	}
	return ""
}

// ReadImport reads a form whose file is to be imported.
func ReadImport(v *request.Visit) (request.Form, []byte, error) {
	form, file, err := v.Upload()
	if apperr.Code(err) == "form_too_large" {
		err = importer.ErrUploadTooLarge.At("file")
	}
	return form, file, err
}

// Conclude ends an action that has no fields to mend. It goes back to a page
// which says that the action was done, or what had changed in the meantime.
func Conclude(v *request.Visit, path string, done i18n.Message, err error) error {
	if err == nil {
		return v.Done(path, done)
	}
	if refusal, ok := request.Refusal(err); ok && (refusal.Kind == apperr.KindConflict || refusal.Kind == apperr.KindNotFound) {
		return v.Done(path, refusal.Message)
	}
	return err
}

// Slug is a form's address, which is made from its name if it was left empty.
func Slug(form request.Form) (string, error) {
	if form.Text("slug") != "" {
		return form.Text("slug"), nil
	}
	if _, err := text.Line("name", form.Get("name"), request.MaxFormBytes); err != nil {
		return "", err
	}
	slug := text.Slug(form.Get("name"))
	if slug == "" {
		return "", apperr.Invalid("slug_needed").At("slug")
	}

	form.Set("slug", slug)
	return slug, nil
}

// WithListQuery carries the search and the page of this address to another, so that an
// action on a row of a list comes back to the same rows.
func WithListQuery(ctx context.Context, path string) string {
	return BackToList(request.From(ctx), path)
}

// BackToList is WithListQuery for a handler.
func BackToList(v *request.Visit, path string) string { return urls.With(path, v.Query().Values) }

// Number writes an id for an address or a field.
func Number[ID ~int64 | ~int](number ID) string { return strconv.FormatInt(int64(number), 10) }

// FindMember finds the member whose nickname, or else whose name, is in a field.
func FindMember(v *request.Visit, a community.Access, form request.Form, field string) (community.Member, error) {
	name, err := text.Line(field, form.Get(field), community.MaxMemberName)
	if err != nil {
		return community.Member{}, err
	}
	m, err := v.App.Communities.Member(v.Context(), v.Actor, a.Slug, community.Who{Nickname: name})
	if errors.Is(err, community.ErrNotAMember) {
		m, err = v.App.Communities.Member(v.Context(), v.Actor, a.Slug, community.Who{Name: name})
	}
	if errors.Is(err, community.ErrNotAMember) {
		err = apperr.Invalid("member_not_added").With("Name", name)
	}
	return m, apperr.At(field, err)
}
