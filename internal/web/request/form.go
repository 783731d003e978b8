package request

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/pagination"
)

// MaxFormBytes is the limit of a form, apart from a file in it.
const MaxFormBytes = 1 << 20

// ErrUnreadable refuses a form that no page of the site would have sent.
var ErrUnreadable = apperr.Malformed("form_unreadable")

// A Form is what was typed, and why it was refused. Package ui's fields read
// both, so a page rendered again with it loses nothing.
type Form struct {
	url.Values
	Refusal *apperr.Error
	// FileName is that of the file that came with it.
	FileName  string
	fileField string
	// Language is the one in which its numbers were typed.
	Language i18n.Language
}

// Query reads a form from the address.
func (v *Visit) Query() Form { return Form{Values: v.Request.URL.Query(), Language: v.Language} }

// A postedBody is a request's body, which is read once.
type postedBody struct {
	form Form
	file []byte
	err  error
}

// Form reads a posted form.
func (v *Visit) Form() (Form, error) {
	form, _, err := v.Upload()
	return form, err
}

// Upload reads a posted form and its file, which is nil if none was chosen: see Route.WithFile.
// After a refusal the form holds the fields that came before the file.
func (v *Visit) Upload() (form Form, file []byte, err error) {
	if v.posted == nil {
		form, file, err = v.readBody()
		v.posted = &postedBody{form, file, err}
	}
	form = v.posted.form
	form.Values, form.Language = maps.Clone(form.Values), v.Language
	return form, v.posted.file, v.posted.err
}

func (v *Visit) readBody() (form Form, file []byte, err error) {
	maxBytes := v.Route.MaxFileBytes
	if maxBytes == 0 || !strings.HasPrefix(v.Request.Header.Get("Content-Type"), "multipart/") {
		v.Request.Body = http.MaxBytesReader(v.Writer, v.Request.Body, MaxFormBytes)
		err = v.Request.ParseForm()
		return Form{Values: v.Request.PostForm}, nil, unreadable(err, MaxFormBytes)
	}
	form.Values = url.Values{}
	v.Request.Body = http.MaxBytesReader(v.Writer, v.Request.Body, int64(maxBytes)+MaxFormBytes)
	parts, err := v.Request.MultipartReader()
	if err != nil {
		return form, nil, unreadable(err, maxBytes)
	}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return form, file, nil
		}
		if err != nil {
			return form, nil, unreadable(err, maxBytes)
		}
		content, err := io.ReadAll(part)
		switch {
		case err != nil:
			return form, nil, apperr.At(part.FormName(), unreadable(err, maxBytes))
		case part.FileName() != "":
			file, form.FileName, form.fileField = content, part.FileName(), part.FormName()
		default:
			form.Add(part.FormName(), string(content))
		}
	}
}

func unreadable(err error, maxBytes int) error {
	if err == nil || errors.Is(err, limiter.ErrBusy) {
		return err
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return apperr.TooLarge("form_too_large").Int("Megabytes", maxBytes/1_000_000)
	}
	return ErrUnreadable
}

// Refuse keeps an error that the visitor can mend or wait out, and gives back any other.
func (f *Form) Refuse(err error) error {
	refusal, ok := Refusal(err)
	if !ok || errors.Is(err, actor.ErrSignIn) {
		return err
	}
	f.Refusal = refusal
	return nil
}

// Move puts a refusal of what an operation calls from at the form's field to.
// A ui.Field describes a refusal at its name with its own label.
func (f *Form) Move(from, to string) {
	if f.Refusal != nil && f.Refusal.Field == from {
		f.Refusal = f.Refusal.At(to)
	}
}

// Text is a field without its outer spaces.
func (f Form) Text(name string) string { return strings.TrimSpace(f.Get(name)) }

// Checked reports whether a checkbox was ticked.
func (f Form) Checked(name string) bool { return f.Get(name) != "" }

// Int reads a whole number from least to most, which is fallback if it was left out.
func (f Form) Int(name string, fallback, least, most int) (int, error) {
	if f.Text(name) == "" {
		return fallback, nil
	}
	whole, err := number.Whole(f.Language, name, f.Text(name))
	if err != nil {
		return 0, err
	}
	return whole, apperr.CheckRange(name, whole, least, most)
}

// FormID reads the id in a hidden field or a button.
func FormID[ID ~int64](f Form, name string) (ID, error) {
	number, err := strconv.ParseInt(f.Get(name), 10, 64)
	if err != nil || number < 1 {
		return 0, ErrUnreadable
	}
	return ID(number), nil
}

// Page reads the field "page", which counts pages of a size from one.
func (f Form) Page(size int) (pagination.Request, error) {
	number, err := f.Int("page", 1, 1, pagination.MaxOffset/size)
	return pagination.Request{Limit: size, Offset: (number - 1) * size}, err
}
