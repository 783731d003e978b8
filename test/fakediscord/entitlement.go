package fakediscord

import (
	"slices"
	"strings"
)

// Entitlement is a user's purchase of a consumable SKU.
type Entitlement struct {
	ID, SKU ID

	user              *User
	consumed, deleted bool
}

// AddEntitlement records a purchase and sends ENTITLEMENT_CREATE.
func (s *Server) AddEntitlement(who Someone, sku ID) *Entitlement {
	e := &Entitlement{SKU: sku, user: who.user()}
	s.change(func() {
		e.ID, s.entitlements = s.newID(), append(s.entitlements, e)
		s.dispatch(0, "ENTITLEMENT_CREATE", e.wire())
	})
	return e
}

// Refund deletes the entitlement and sends ENTITLEMENT_DELETE.
func (e *Entitlement) Refund() {
	e.user.s.change(func() {
		e.deleted = true
		e.user.s.dispatch(0, "ENTITLEMENT_DELETE", e.wire())
	})
}

// Consumed reports whether the bot has consumed the entitlement.
func (e *Entitlement) Consumed() bool { return read(e.user.s, func() bool { return e.consumed }) }

func (e *Entitlement) wire() object {
	return object{
		"id": e.ID, "sku_id": e.SKU, "application_id": e.user.s.AppID, "user_id": e.user.ID, "type": 1,
		"consumed": e.consumed, "deleted": e.deleted, "starts_at": nil, "ends_at": nil,
	}
}

func (s *Server) listEntitlements(c *call) (any, *refusal) {
	user, skus := parseID(c.query("user_id")), c.query("sku_ids")
	withDeleted := c.query("exclude_deleted") != "" && !c.flag("exclude_deleted")
	matching := slices.DeleteFunc(slices.Clone(s.entitlements), func(e *Entitlement) bool {
		return e.deleted && !withDeleted || user != 0 && e.user.ID != user ||
			skus != "" && !slices.Contains(strings.Split(skus, ","), e.SKU.String())
	})
	// No order is promised, so it differs from one request to the next.
	if s.newestFirst = !s.newestFirst; s.newestFirst {
		slices.Reverse(matching)
	}
	matching, refused := page(c, matching, func(e *Entitlement) ID { return e.ID }, 100, 100, false)
	return each(matching, (*Entitlement).wire), refused
}

func (s *Server) consume(c *call) (any, *refusal) {
	e := first(s.entitlements, func(e *Entitlement) bool { return e.ID == c.id("entitlement_id") && !e.deleted })
	if e == nil {
		return nil, refuse(404, 10029, "Unknown Entitlement")
	}
	if !e.consumed {
		e.consumed = true
		s.dispatch(0, "ENTITLEMENT_UPDATE", e.wire())
	}
	return nil, nil
}
