// Package audit works out afresh everything that is derived, and compares it
// with what is stored.
package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/journey"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
)

// MaxFindings is how many findings a report spells out.
const MaxFindings = 100

// A Report is what an audit looked at and found.
type Report struct {
	Boards, Results int
	// Problems counts everything wrong, and Findings says where the first ones are.
	Problems int
	Findings []i18n.Message
}

func (r *Report) add(finding i18n.Message) {
	if r.Problems++; r.Problems <= MaxFindings {
		r.Findings = append(r.Findings, finding)
	}
}

// Service holds the audit.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Run audits one snapshot of the whole site, and so works beside a busy server.
func (s *Service) Run(ctx context.Context, by actor.Actor) (Report, error) {
	if err := by.RequireOperator(actor.Read); err != nil {
		return Report{}, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) (report Report, err error) {
		if err := task.RequireNone(tx); err != nil {
			return report, err
		}
		boards, err := db.Column[id.Board](tx, `
			SELECT b.id FROM boards b JOIN communities c ON c.id = b.community_id WHERE NOT b.hidden AND NOT c.hidden ORDER BY b.id`)
		if err != nil {
			return report, err
		}
		for _, b := range boards {
			if err := report.board(tx, by, b); err != nil {
				return report, err
			}
		}
		invited, err := referral.PaidPlayers(tx)
		if err != nil {
			return report, err
		}
		if err := xp.Audit(tx, invited, report.add); err != nil {
			return report, err
		}
		if err := report.money(tx); err != nil {
			return report, err
		}
		if err := matchmaking.Audit(tx, report.add); err != nil {
			return report, err
		}
		return report, tournament.Audit(tx, report.add)
	})
}

func (r *Report) board(tx *db.Tx, by actor.Actor, boardID id.Board) error {
	b, err := board.OpenByID(tx, by, boardID, community.SeeLog)
	if err != nil {
		return err
	}
	found := func(finding i18n.Message) {
		r.add(i18n.M("audit.on_board").With("Community", b.Access.Slug).With("Board", b.Slug).Nest("Finding", finding))
	}
	if !b.HoldsSplits() {
		r.Boards++
	}
	if b.From != nil {
		return board.Audit(tx, b, found)
	}
	results, err := result.Audit(tx, b, found)
	if err != nil {
		return err
	}
	r.Results += results
	return board.Audit(tx, b, found)
}

func (r *Report) money(tx *db.Tx) error {
	halfDeleted, err := db.Column[id.Community](tx, `SELECT id FROM communities WHERE hidden`)
	if err != nil {
		return err
	}
	type finding struct {
		in   id.Community
		who  id.Player
		what i18n.Message
	}
	// Names are looked up afterwards, since an audit may report while it is still reading rows.
	var findings []finding
	err = auditWallets(tx, func(c id.Community, who id.Player, what i18n.Message) {
		if !slices.Contains(halfDeleted, c) {
			findings = append(findings, finding{c, who, what})
		}
	})
	if err != nil {
		return err
	}
	for _, f := range findings {
		// A finding is worth more than the names in it.
		a, _ := community.AuthorizeByID(tx, actor.Timer(), f.in, community.See)
		a.Slug = cmp.Or(a.Slug, community.GameSlug)
		people, _ := community.People(tx, f.in, []id.Player{f.who})
		r.add(i18n.M("audit.in_economy").
			With("Place", strings.TrimSuffix(a.Slug+"/"+people[f.who].Name, "/")).Nest("Finding", f.what))
	}
	return billing.Audit(tx, r.add)
}

func auditWallets(tx *db.Tx, found func(id.Community, id.Player, i18n.Message)) error {
	sums, err := ledger.Audit(tx, found)
	inGame := func(who id.Player, finding i18n.Message) { found(wallet.Currency, who, finding) }
	if err != nil {
		return err
	}
	if err := currency.Audit(tx, found); err != nil {
		return err
	}
	if err := shop.Audit(tx, sums, found); err != nil {
		return err
	}
	for _, audit := range []func(*db.Tx, func(id.Player, i18n.Message)) error{
		wallet.Audit, wallet.AuditRewards, collection.Audit, collection.AuditAlbums, market.Audit, duel.Audit, casual.Audit, journey.Audit,
	} {
		if err := audit(tx, inGame); err != nil {
			return err
		}
	}
	return nil
}
