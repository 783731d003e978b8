package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/urls"
)

func nameField(seat int, label i18n.Message) ui.Field {
	return memberui.NameField(seatField(seat, "name"), label)
}

func wholeField(seat int, part string, label i18n.Message) ui.Field {
	return ui.Field{
		Name: seatField(seat, part), Label: label, Autocomplete: "off", Attributes: templ.Attributes{"inputmode": "numeric"},
	}
}

// scoreField keeps the whole keyboard where a minus sign or a colon may be needed.
func (s reportForm) scoreField(seat int) ui.Field {
	field := ui.Field{Name: seatField(seat, "score"), Label: i18n.M("web.report.score"), Autocomplete: "off"}
	switch {
	case s.Board.Type.Timed():
		field.Label, field.Attributes = i18n.M("web.report.time"), templ.Attributes{"placeholder": "1:23.456"}
	case s.Board.Type.Sums():
		field.Label = i18n.M("web.report.points")
	default:
		field.Attributes = templ.Attributes{"inputmode": "decimal"}
	}
	return field
}

func (s reportForm) duelScoreField(seat int, label i18n.Message) ui.Field {
	field := s.scoreField(seat)
	field.Label = label
	return field
}

func (s reportForm) scoresHint() i18n.Message {
	if s.asksSets() {
		return i18n.M("web.report.or_sets")
	}
	if s.Board.LowestWins() {
		return i18n.M("web.report.or_scores_lowest")
	}
	return i18n.M("web.report.or_scores")
}

func pictureField(label i18n.Message, required bool) ui.Field {
	return ui.Field{
		Name: "picture", Type: "file", Label: label,
		Hint:     i18n.M("web.report.picture_hint").Int("Megabytes", upload.MaxBytes/1_000_000),
		Required: required, Attributes: templ.Attributes{"accept": "image/png,image/jpeg,image/webp,image/gif"},
	}
}

func modeChoices(ctx context.Context) (choices []ui.Choice) {
	for _, mode := range result.Modes() {
		choices = append(choices, ui.Choice{Value: string(mode), Label: ui.Say(ctx, mode.Name())})
	}
	return choices
}

func outcomeChoices(ctx context.Context) (choices []ui.Choice) {
	for _, outcome := range []match.Outcome{match.Won, match.Drawn, match.Lost} {
		choices = append(choices,
			ui.Choice{Value: string(outcome), Label: ui.Say(ctx, i18n.M("web.report.outcome_"+string(outcome)))})
	}
	return choices
}

// visible lists the fields that show a refusal themselves.
func (s reportForm) visible() []string {
	fields := append(tagParts(s.tagFields().OfResult()), "outcome", "played_at", "picture", s.noteField())
	if s.asksSets() {
		fields = append(fields, "sets")
	}
	if s.asksShootOut() {
		fields = append(fields, "shootout")
	}
	for seat := range s.seats() {
		for _, part := range tagParts(s.tagFields().OfSeats()) {
			fields = append(fields, seatField(seat, part))
		}
		for _, part := range typedParts() {
			if field := seatField(seat, part); s.shows(seat, part) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (s reportForm) shows(seat int, part string) bool {
	switch {
	case part == "score" && !s.isPicture():
		return s.asksScore(seat)
	case s.isDuel():
		return part == "name" && seat == 1
	case s.isPicture():
		return part == "name" && s.Board.Access.May(community.ApproveAny)
	case part == "place":
		return s.Board.Type.Placed() || s.asksSets()
	default:
		return part == "name" || s.Board.Type.Versus()
	}
}

// needs reports whether any of some folded fields is filled in or refused.
func (s reportForm) needs(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		return s.Text(field) != "" || s.Refusal != nil && s.Refusal.Field == field
	})
}

func (s reportForm) needsMoreOf(seat int) bool {
	return s.needs(seatField(seat, "team"), seatField(seat, "monopolies"), seatField(seat, "eliminated"), seatField(seat, "forfeited"))
}

func (s reportForm) needsMore() bool {
	return s.needs("played_at", "neutral", "note", "picture", "shootout") || s.LostPicture ||
		s.isDuel() && s.needs(seatField(0, "forfeited"), seatField(1, "forfeited")) ||
		cmp.Or(s.Get("mode"), string(result.Standard)) != string(result.Standard)
}

func (s reportForm) title() i18n.Message {
	switch {
	case s.Editing != nil:
		return i18n.M("web.report.edit_title")
	case s.isPicture():
		return i18n.M("web.report.picture_title")
	default:
		return i18n.M("web.report.title")
	}
}

// consequence says what sending the form will do.
func (s reportForm) consequence() i18n.Message {
	switch {
	case s.Editing != nil && s.Editing.Status == result.Pending:
		return i18n.M("web.report.waits_again")
	case s.Editing != nil:
		return i18n.M("web.report.resettles")
	case s.Board.Access.May(community.Moderate):
		return i18n.M("web.report.by_moderator")
	case s.Board.Access.May(community.ApproveAny):
		return i18n.M("web.report.by_referee")
	case s.Board.Settings.Approval == board.ByOpponent && s.Board.Type.Placed() && !s.isDuel():
		return i18n.M("web.report.approval_sides").Nest("Rule", s.Board.Settings.Quorum.Rule())
	default:
		return i18n.M("web.report.approval_" + string(s.Board.Settings.Approval))
	}
}

func (s reportForm) breadcrumbs(ctx context.Context) []ui.Link {
	trail := []ui.Link{
		{Label: s.Board.Access.Name, Path: urls.Community(s.Board.Access.Slug)},
		{Label: s.Board.Name, Path: urls.Board(s.Board.Ref())},
	}
	if s.Editing != nil {
		trail = append(trail, ui.Link{Label: ui.Say(ctx, i18n.M("web.feed.receipt")), Path: urls.Result(s.Editing.ID)})
	}
	return trail
}
