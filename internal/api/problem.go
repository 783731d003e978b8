package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

const problemType = "application/problem+json"

// A problem is an error as RFC 9457 has it.
type problem struct {
	Type   string `json:"type" doc:"Always about:blank; tell problems apart by their code."`
	Title  string `json:"title" doc:"The name of the HTTP status."`
	Status int    `json:"status" doc:"The HTTP status."`
	Code   string `json:"code" doc:"The cause, for programs. It never changes."`
	Detail string `json:"detail" doc:"The cause and what to do, for people, in the language of Accept-Language."`
	Field  string `json:"field,omitempty" doc:"The input that is wrong, such as seats[1].score."`

	BadRows   []badRow         `json:"bad_rows,omitempty" doc:"The first 1,000 bad rows of a refused import."`
	Columns   []fileColumn     `json:"columns,omitempty" doc:"The columns of a file that could not be read, for map to name."`
	Questions []importQuestion `json:"questions,omitempty" doc:"All that is unsettled in a refused import, with answers."`
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return problemType }

var errWrongMethod = apperr.Malformed("method_not_allowed")

// explain describes an error for the caller, and sets the headers that go with it.
// One that is no refusal goes to the log instead.
func (s *server) explain(w http.ResponseWriter, r *http.Request, err error) *problem {
	if errors.Is(err, actor.ErrSignIn) {
		err = errKeyMissing // the API has nowhere to sign in
	}
	httpserver.LogError(s.Log, r, err)
	refusal, refused := apperr.From(err)
	if !refused {
		refusal = &apperr.Error{Code: "internal", Message: i18n.M("gate.unexpected")}
	}
	p := problemOf(w, r, refusal)
	if bad, ok := errors.AsType[*importer.BadRowsError](err); ok {
		p.BadRows = badRowsOf(bad.Problems, httpserver.Language(r))
	}
	if unread, ok := errors.AsType[*sheet.UnreadError](err); ok {
		p.Columns = each(unread.Columns, fileColumnOf)
	}
	if unsettled, ok := errors.AsType[*importer.QuestionsError](err); ok {
		p.Questions = importQuestionsOf(unsettled, httpserver.Language(r))
	}
	return p
}

func problemOf(w http.ResponseWriter, r *http.Request, refusal *apperr.Error) *problem {
	status, language := httpserver.Status(refusal.Kind), httpserver.Language(r)
	switch {
	case errors.Is(refusal, errWrongMethod):
		status = http.StatusMethodNotAllowed
	case status == http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Language", string(language))
	return &problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: refusal.Code, Detail: language.SayWith(i18n.AsParameter, refusal.Message), Field: refusal.Field,
	}
}

// refuse answers with a problem where huma has no part.
func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := s.explain(w, r, err)
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) //nolint:errchkjson // fails only if the caller has gone
}

// rewordParameters replaces huma's own errors. It reads no body, so each is
// about a parameter that is missing or not of its type.
func rewordParameters(ctx huma.Context, _ string, answer any) (any, error) {
	failure, failed := answer.(*huma.ErrorModel)
	if !failed || len(failure.Errors) == 0 {
		return answer, nil
	}
	_, name, _ := strings.Cut(failure.Errors[0].Location, ".")
	refusal := apperr.Invalid("field_missing")
	for _, parameter := range ctx.Operation().Parameters {
		if parameter.Name == name && failure.Errors[0].Value != "" {
			refusal = apperr.Invalid("field_type").Nest("Type", i18n.M("api.type."+parameter.Schema.Type))
		}
	}
	c := callOf(ctx.Context())
	return problemOf(c.answer, c.request, refusal.With("Field", name).At(name)), nil
}
