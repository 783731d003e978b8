// Package disk writes files that are either whole or not there.
package disk

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/placar/placar/internal/platform/fault"
)

// Partial starts the name of a file that is being written, or that a killed program left.
const Partial = ".placar-partial-"

// Write has fill write a file that only its owner can read. The file takes its
// name, in place of any other, once it is whole and on the disk.
func Write(path string, fill func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), Partial)
	if err != nil {
		return Unwritten(path, err)
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(fill(file), file.Sync(), file.Close()); err != nil {
		return Unwritten(path, err)
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return Unwritten(path, err)
	}
	return SyncFolder(path)
}

// SyncFolder puts a file's name on the disk.
func SyncFolder(path string) error {
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every file system can
	return folder.Close()
}

// Unwritten words an error of the file system's, and passes on any other.
func Unwritten(path string, err error) error {
	_, ofPath := errors.AsType[*fs.PathError](err)
	if _, ofLink := errors.AsType[*os.LinkError](err); !ofPath && !ofLink {
		return err
	}
	return fault.Unavailable("file_unwritten").With("Path", path).With("Cause", Cause(err))
}

// Cause is a file's error without the path, which a message has already.
func Cause(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err.Error()
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err.Error()
	}
	return err.Error()
}
