package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

const (
	keyScheme    = "key"
	schemaPrefix = "#/components/schemas/"
)

const introduction = `Leaderboards whose results settle exactly once, show how they were calculated, and can be undone exactly.

An admin makes an app key under "App keys" in a community's admin area. The operator makes one for the whole site with
"placar key create". Send it as "Authorization: Bearer KEY". Without one you are a visitor, who can read public
communities. With the scope "act", the header "Placar-Player: NICKNAME" or "Placar-Player: discord:ID" acts for a player,
and can then do only what both the key and the player may.

A game with no server ships a public key, signs each device in at POST /device-sessions, and sends the token that it gets.

Every write honours "Idempotency-Key": a repeat gets the first response, and a repeat with another body is refused.
A PATCH changes only the fields that it names, and null resets one.

Errors are RFC 9457 problems with a stable code, and a detail in the language of "Accept-Language". Over a key's rate limit,
600 requests a minute by default, the response is 429 with "Retry-After". Times are RFC 3339, and Discord ids are strings.`

func configuration() huma.Config {
	schemas := huma.NewMapRegistry(schemaPrefix, schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[huma.ErrorModel](), reflect.TypeFor[problem]())
	schemas.RegisterTypeAlias(reflect.TypeFor[score.Score](), reflect.TypeFor[decimal]())
	schemas.RegisterTypeAlias(reflect.TypeFor[standing.Type](), reflect.TypeFor[boardType]())
	schemas.RegisterTypeAlias(reflect.TypeFor[shop.Kind](), reflect.TypeFor[productKind]())
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "Placar API", Version: "1", Description: introduction},
			Components: &huma.Components{
				Schemas:         schemas,
				SecuritySchemes: map[string]*huma.SecurityScheme{keyScheme: {Type: "http", Scheme: "bearer"}},
			},
		},
		Formats:       map[string]huma.Format{"application/json": huma.DefaultJSONFormat, "json": huma.DefaultJSONFormat},
		DefaultFormat: "application/json",
		Transformers:  []huma.Transformer{rewordParameters},
	}
}

// schemaName drops the suffix that keeps an answer's type from hiding a
// feature's package, and tells apart the two kinds of settings.
func schemaName(t reflect.Type, hint string) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if name, ok := schemaNames[t]; ok {
		return name
	}
	return strings.TrimSuffix(huma.DefaultSchemaNamer(t, hint), "Answer")
}

// schemaNames has the schemas that are not called as their types are. Generated clients use these names.
var schemaNames = map[reflect.Type]string{
	reflect.TypeFor[board.Settings]():   "BoardSettings",
	reflect.TypeFor[bracket.Stage]():    "StageSettings",
	reflect.TypeFor[matchmaking.Plan](): "QueueChange",
	reflect.TypeFor[rating.Settings]():  "RatingSettings",
	reflect.TypeFor[NewPassword]():      "WithPassword",
	reflect.TypeFor[claimDecision]():    "ClaimVerdict",
	reflect.TypeFor[NewProduct]():       "Goods",
	reflect.TypeFor[NewAuction]():       "Lot",
	reflect.TypeFor[AdminReason]():      "Because",
	reflect.TypeFor[RequestDecision]():  "Verdict",
	reflect.TypeFor[cosmeticOnSale]():   "Ware",
	reflect.TypeFor[prestigeRequest]():  "Burn",
	reflect.TypeFor[daysToAfford]():     "Afforded",
	reflect.TypeFor[richestPlayer]():    "Rich",
	reflect.TypeFor[ratedPlayer]():      "Contender",
	reflect.TypeFor[operatorSwitches](): "Oversight",
}

// productKind describes a shop.Kind by those that are declared.
type productKind struct{}

func (productKind) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Enum: each(shop.Kinds(), func(k shop.Kind) any { return string(k) })}
}

// decimal describes a score.Score, which Go holds as an integer.
type decimal struct{}

func (decimal) Schema(huma.Registry) *huma.Schema { return &huma.Schema{Type: huma.TypeNumber} }

// boardType describes a standing.Type by those that are declared.
type boardType struct{}

func (boardType) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Enum: each(standing.Types(), func(t standing.Type) any { return string(t) })}
}

// The headers that huma does not see.
var (
	idempotencyParameter = &huma.Param{
		Name: idempotencyHeader, In: "header", Description: "Your name for this request, which makes it safe to repeat.",
		Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(MaxIdempotencyKey)},
	}
	playerParameter = &huma.Param{
		Name: playerHeader, In: "header", Description: "The player to act for: a nickname, discord:ID or external:ID.",
		Schema: &huma.Schema{Type: huma.TypeString},
	}
)

// described gives the description of a route that is registered.
func (s *server) described(r route) *huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	return operationsOf(s.huma.OpenAPI().Paths[path])[method]
}

// describeAnswer adds the type of a route's answer.
func (s *server) describeAnswer(r route, answer reflect.Type) {
	op := s.described(r)
	s.schemaSteps = append(s.schemaSteps, func(schemas huma.Registry) {
		op.Responses[strconv.Itoa(op.DefaultStatus)].Content["application/json"].Schema = schemas.Schema(answer, true, r.name+"Response")
	})
}

// describeWrite adds what huma does not see of a route: its body and its key.
func (s *server) describeWrite(r route, body reflect.Type) {
	op := s.described(r)
	op.Parameters = append(op.Parameters, idempotencyParameter)
	if body == reflect.TypeFor[nothing]() {
		return
	}
	if p, isPatch := reflect.TypeAssert[interface{ described() reflect.Type }](reflect.Zero(body)); isPatch {
		body = p.described()
	}
	s.schemaSteps = append(s.schemaSteps, func(schemas huma.Registry) {
		schema := schemas.Schema(body, true, "")
		op.RequestBody = &huma.RequestBody{
			Required: len(schemas.SchemaFromRef(schema.Ref).Required) > 0,
			Content:  map[string]*huma.MediaType{"application/json": {Schema: schema}},
		}
	})
}

func operationsOf(item *huma.PathItem) map[string]*huma.Operation {
	operations := map[string]*huma.Operation{}
	for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
		if op != nil {
			operations[op.Method] = op
		}
	}
	return operations
}

// publishDescription serves the description as JSON and as a page.
func (s *server) publishDescription() {
	for _, item := range s.huma.OpenAPI().Paths {
		for _, op := range operationsOf(item) {
			op.Parameters = append(op.Parameters, playerParameter)
		}
	}
	description := sync.OnceValue(s.addSchemas)
	s.publish("/openapi.json", "application/json", func() ([]byte, error) { return json.Marshal(description()) })
	// For generators that cannot read 3.1.
	s.publish("/openapi-3.0.json", "application/json", func() ([]byte, error) { return description().Downgrade() })
	s.publish("/docs", "text/html; charset=utf-8", func() ([]byte, error) { return referencePage(description()) })
	s.publish("/docs.css", "text/css; charset=utf-8", func() ([]byte, error) { return referenceStyle, nil })
}

// addSchemas completes the description. It changes nothing that a request reads.
func (s *server) addSchemas() *huma.OpenAPI {
	description := s.huma.OpenAPI()
	for _, step := range s.schemaSteps {
		step(description.Components.Schemas)
	}
	for _, schema := range description.Components.Schemas.Map() {
		for _, property := range schema.Properties {
			property.Nullable = property.Nullable && property.Type != huma.TypeArray
		}
	}
	return description
}

// publish serves a document that is made when it is first asked for.
func (s *server) publish(path, mediaType string, render func() ([]byte, error)) {
	rendered := sync.OnceValues(render)
	s.mux.HandleFunc("GET "+Prefix+path, func(w http.ResponseWriter, r *http.Request) {
		document, err := rendered()
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; frame-ancestors 'none'")
		_, _ = w.Write(document)
	})
}
