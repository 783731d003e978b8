package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/core/actor"
)

// An area is a group of routes under one heading of the description.
type area struct {
	*server
	tag string
}

func (s *server) area(tag string) area {
	description := s.huma.OpenAPI()
	description.Tags = append(description.Tags, &huma.Tag{Name: tag})
	return area{s, tag}
}

// A route declares an operation.
type route struct {
	// pattern is a method and a path, such as "GET /communities".
	pattern string
	// name is what generated clients call the operation.
	name    string
	summary string
	// scope is what a key needs, unless it reads what is public.
	scope actor.Scope
	// status is that of success: 200 by default, or 204 for an answer of nothing.
	status int
}

// These stand in a route for a scope.
const (
	anyone   actor.Scope = "none"
	inPerson actor.Scope = "none; it takes a session's token, and no key"
)

// nothing stands for no parameters, no body or no answer.
type nothing = struct{}

// reply is how huma takes an answer. It is not told the type, which describeAnswer adds when someone asks.
type reply struct{ Body any }

// read adds a route without a body. Its parameters are the tagged fields of In.
func read[In, Answer any](a area, r route, handle func(context.Context, actor.Actor, In) (Answer, error)) {
	if reflect.TypeFor[Answer]() == reflect.TypeFor[nothing]() {
		register(a, a.operation(r), handle, func(Answer) *nothing { return nil })
		return
	}
	op := a.operation(r)
	if op.Method == http.MethodGet && r.scope == actor.Read && strings.HasPrefix(op.Path, boardPath) {
		allowConditional(&op)
	}
	register(a, op, handle, func(answer Answer) *reply { return &reply{answer} })
	a.describeAnswer(r, reflect.TypeFor[Answer]())
}

// write adds a route that changes something, by calling one writing operation.
// It may come without a body if Body has no required field.
func write[In, Body, Answer any](a area, r route, handle func(context.Context, actor.Actor, In, Body) (Answer, error)) {
	_, takesPicture := reflect.TypeFor[Body]().FieldByName("Picture")
	read(a, r, func(ctx context.Context, by actor.Actor, in In) (answer Answer, err error) {
		c := callOf(ctx)
		if by.Anonymous() && r.scope != anyone {
			return answer, errKeyMissing // the operation would not have them, so spare reading the body
		}
		content, err := c.content(takesPicture)
		if err != nil {
			return answer, err
		}
		var body Body
		if err := decode(content, &body); err != nil {
			return answer, err
		}
		if ctx, err = c.once(ctx, content); err != nil {
			return answer, err
		}
		return handle(ctx, by, in, body)
	})
	a.describeWrite(r, reflect.TypeFor[Body]())
}

func register[In, Answer, Output any](a area, op huma.Operation,
	handle func(context.Context, actor.Actor, In) (Answer, error), wrap func(Answer) *Output) {
	known := parametersOf(reflect.TypeFor[In]())
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Output, error) {
		c := callOf(ctx)
		if err := known.check(c.request.URL.RawQuery); err != nil {
			return nil, a.explain(c.answer, c.request, err)
		}
		answer, err := handle(ctx, c.by, *in)
		if err != nil {
			return nil, a.explain(c.answer, c.request, err)
		}
		return wrap(answer), nil
	})
}

// communityIn is the slug in a path, if it has one.
func communityIn(path string) string {
	_, rest, _ := strings.Cut(path, "/communities/")
	slug, _, _ := strings.Cut(rest, "/")
	return slug
}

func (a area) operation(r route) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	op := huma.Operation{
		OperationID: r.name, Method: method, Path: path, Summary: r.summary, Tags: []string{a.tag}, DefaultStatus: r.status,
		Description: "Scope: " + string(r.scope) + ".",
		Security:    []map[string][]string{{keyScheme: {}}},
	}
	if method == http.MethodGet && r.scope == actor.Read || r.scope == anyone {
		op.Security = append(op.Security, map[string][]string{})
	}
	return op
}
