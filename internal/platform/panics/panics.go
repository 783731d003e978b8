// Package panics keeps a defect in one piece of background work from ending the whole program.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Catch runs work, and returns a panic in it as an error that holds the stack.
func Catch(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
