// Package disk writes files that are either whole or not there.
package disk

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// Write has fill write a file that only its owner can read. The file takes its
// name, in place of any other, once it is whole and on the disk.
func Write(path string, fill func(io.Writer) error) error {
	scratch, err := NewScratch(filepath.Dir(path))
	if err != nil {
		return Unwritten(path, err)
	}
	defer scratch.Remove()
	file, err := os.OpenFile(scratch.Path("file"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return Unwritten(path, err)
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err != nil || closeErr != nil {
		return Unwritten(path, cmp.Or(err, closeErr))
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

// Unwritten describes an error of the file system's, and passes on any other.
func Unwritten(path string, err error) error {
	_, ofPath := errors.AsType[*fs.PathError](err)
	if _, ofLink := errors.AsType[*os.LinkError](err); !ofPath && !ofLink {
		return err
	}
	return apperr.Unavailable("file_unwritten").With("Path", path).Nest("Cause", Cause(err))
}

// Cause says what a file's error is and what to do about it. It leaves out the path, which a message has already.
func Cause(err error) i18n.Message {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return i18n.M("disk.missing")
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return i18n.M("disk.forbidden")
	case errors.Is(err, syscall.EISDIR), errors.Is(err, fs.ErrExist): // the second is how a rename onto a folder fails
		return i18n.M("disk.in_the_way")
	case errors.Is(err, syscall.ENOSPC):
		return i18n.M("disk.full")
	default:
		return i18n.M("disk.other").With("Cause", cmp.Or(errors.Unwrap(err), err).Error())
	}
}
