// Package boardui has the parts of a board that other pages show.
package boardui
