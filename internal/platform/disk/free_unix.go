//go:build unix

package disk

import "golang.org/x/sys/unix"

// Free is how many bytes this user can still write in a folder.
func Free(folder string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(folder, &stat)
	return int64(stat.Bavail) * int64(stat.Bsize), err //nolint:unconvert // their types differ between systems
}
