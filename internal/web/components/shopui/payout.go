package shopui

import (
	"context"

	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/web/components/ui"
)

// A step is one line of a payout, and how it comes from the stored numbers.
type step struct {
	Name, Working i18n.Message
	Amount        money.Amount
}

func stepsOf(ctx context.Context, a currency.Breakdown) []step {
	steps := []step{{i18n.M("web.payout.base"), i18n.M("web.payout.base_how"), a.Lines.Base}}
	if a.Performance.Position == 0 {
		steps = append(steps,
			step{i18n.M("web.payout.outcome"), withPerformance(ctx, i18n.M("web.payout.outcome_how"), a), a.Lines.Outcome},
			step{i18n.M("web.payout.upset"), withPerformance(ctx, upset(a.Performance), a), a.Lines.Upset},
			step{i18n.M("web.payout.streak"), streak(ctx, a), a.Lines.Streak})
	} else {
		steps = append(steps,
			step{i18n.M("web.payout.position"), withPerformance(ctx, i18n.M("web.payout.position_how"), a), a.Lines.Position})
	}
	room := i18n.M("web.payout.cap_how").
		Int("Cap", int(a.Rates.DailyCap)).Int("Earned", int(a.Past.Earned)).Int("Room", int(max(0, a.Rates.DailyCap-a.Past.Earned)))
	return append(steps, step{i18n.M("web.payout.repeat"), repeat(ctx, a), a.Lines.Repeat},
		step{i18n.M("web.payout.cap"), room, a.Lines.Cap})
}

func withPerformance(ctx context.Context, working i18n.Message, a currency.Breakdown) i18n.Message {
	return working.Int("Pool", int(a.Rates.Pool)).
		With("Score", percent(ctx, a.Performance.Score)).With("Expected", percent(ctx, a.Performance.Expected)).
		Int("Position", a.Performance.Position).Int("Players", a.Performance.Players)
}

func upset(performance payout.Performance) i18n.Message {
	if performance.Score <= performance.Expected {
		return i18n.M("web.payout.upset_none")
	}
	return i18n.M("web.payout.upset_how")
}

func streak(ctx context.Context, a currency.Breakdown) i18n.Message {
	rate := a.Rates.StreakRate(a.Past.Wins)
	working := i18n.M("web.payout.streak_how").Count(a.Past.Wins)
	if a.Past.Wins == 0 {
		return i18n.M("web.payout.streak_none")
	}
	if rate == a.Rates.StreakCap {
		working = i18n.M("web.payout.streak_most")
	}
	return working.Int("Subtotal", int(a.Lines.Subtotal())).With("Rate", percent(ctx, rate))
}

func repeat(ctx context.Context, a currency.Breakdown) i18n.Message {
	meeting := i18n.M("web.payout.meeting").Int("Days", payout.RepeatDays)
	if a.Performance.Position > 0 {
		meeting = i18n.M("web.payout.entry")
	}
	before := a.Lines.Subtotal() + a.Lines.Streak
	return i18n.M("web.payout.repeat_how").Nest("Meeting", meeting.Int("Number", a.Past.Meetings)).
		Int("Before", int(before)).With("Factor", percent(ctx, payout.RepeatFactor(a.Past.Meetings))).
		Int("After", int(before+a.Lines.Repeat))
}

func percent(ctx context.Context, basisPoints int) string {
	return ui.Decimal(ctx, 100*float64(basisPoints)/payout.HundredPercent, 0, 2) + "%"
}
