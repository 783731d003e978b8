package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by scripts/release. Any other build knows its version from Go.
var release string

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	version := release
	if built, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(version, built.Main.Version)
	}
	_, err := fmt.Fprintf(c.out, "placar %s (%s, %s/%s)\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
