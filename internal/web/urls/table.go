package urls

import "net/url"

// Table is a Casual table's page.
func Table(code string) string { return "/tables/" + url.PathEscape(code) }

// TableInvite is Table for a friend, who is thereby invited to the site as well.
func TableInvite(code, host string) string { return With(Table(code), url.Values{"ref": {host}}) }
