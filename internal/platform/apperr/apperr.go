// Package apperr describes the errors that a user can cause or mend. Each has a
// stable code and a message, "error.<code>" in the catalogue, that says what to
// do. Any other error is a defect or an outage: handlers log it and apologise.
package apperr

import (
	"errors"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Kind tells a handler how to answer, such as with which HTTP status.
type Kind int

// The kinds of error.
const (
	KindMalformed Kind = iota + 1
	KindInvalid
	KindUnauthenticated
	KindForbidden
	KindNotFound
	KindConflict
	KindTooLarge
	KindThrottled
	KindUnavailable
)

// An Error is a refusal. Its methods return copies, so one can be declared
// once and filled in where it happens.
type Error struct {
	Kind    Kind
	Code    string
	Field   string // the input at fault, if there is one
	Message i18n.Message
}

func newError(kind Kind, code string) *Error {
	return &Error{Kind: kind, Code: code, Message: i18n.Message{ID: "error." + code}}
}

// Malformed refuses input that cannot be read at all.
func Malformed(code string) *Error { return newError(KindMalformed, code) }

// Invalid refuses input that breaks a rule.
func Invalid(code string) *Error { return newError(KindInvalid, code) }

// Unauthenticated refuses someone who has not shown who they are.
func Unauthenticated(code string) *Error { return newError(KindUnauthenticated, code) }

// Forbidden refuses someone who lacks the right.
func Forbidden(code string) *Error { return newError(KindForbidden, code) }

// NotFound says that what was named does not exist.
func NotFound(code string) *Error { return newError(KindNotFound, code) }

// Conflict refuses what the present state does not allow.
func Conflict(code string) *Error { return newError(KindConflict, code) }

// TooLarge refuses an upload or body for its size.
func TooLarge(code string) *Error { return newError(KindTooLarge, code) }

// Throttled refuses someone who asks too often.
func Throttled(code string) *Error { return newError(KindThrottled, code) }

// Unavailable says that the program cannot do it now.
func Unavailable(code string) *Error { return newError(KindUnavailable, code) }

// With fills {{.name}} in the message with text.
func (e Error) With(name, text string) *Error {
	e.Message = e.Message.With(name, text)
	return &e
}

// Int fills {{.name}} in the message with a number.
func (e Error) Int(name string, number int) *Error {
	e.Message = e.Message.Int(name, number)
	return &e
}

// Nest fills {{.name}} in the message with another message.
func (e Error) Nest(name string, inner i18n.Message) *Error {
	e.Message = e.Message.Nest(name, inner)
	return &e
}

// At names the input at fault, as the API spells it: "seats[1].score".
func (e Error) At(field string) *Error {
	e.Field = field
	return &e
}

func (e Error) Error() string { return i18n.English.Say(e.Message) }

// Is makes errors.Is compare codes.
func (e Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// From finds the refusal in err, if it holds one.
func From(err error) (*Error, bool) { return errors.AsType[*Error](err) }

// Split tells a refusal, which a page can show in place of what would be refused, from any other error.
func Split(err error) (*Error, error) {
	if refusal, ok := From(err); ok {
		return refusal, nil
	}
	return nil, err
}

// Code is the code of the refusal in err, or "" if it holds none.
func Code(err error) string {
	if refusal, ok := From(err); ok {
		return refusal.Code
	}
	return ""
}

// At names the input at fault if err is a refusal, and passes on any other.
func At(field string, err error) error {
	if refusal, ok := From(err); ok {
		return refusal.At(field)
	}
	return err
}
