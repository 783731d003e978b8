// Package bracketui shows tournaments: their fixtures, brackets and tables.
package bracketui
