// Package exportui has the links that download data.
package exportui

const (
	// OwnPath is the address of a player's own data.
	OwnPath = "/settings/data"
	// StatementPath follows a community's address.
	StatementPath = "/shop/statement/export"
	// AdminPath follows the address of a community's admin area.
	AdminPath = "/export"
	// ArchivePath does too.
	ArchivePath = AdminPath + "/archive"
)
