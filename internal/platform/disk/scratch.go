package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// scratchPrefix starts the name of every Scratch.
const scratchPrefix = ".placar-partial-"

// A Scratch is a hidden folder for unfinished files. Its process holds a lock in it,
// which ends when the process does, so others can tell when it has been abandoned.
type Scratch struct {
	folder string
	lock   *flock.Flock
}

func scratchAt(folder string) Scratch {
	return Scratch{folder, flock.New(filepath.Join(folder, "lock"))}
}

// NewScratch makes one in a folder, after removing those that killed processes left there.
func NewScratch(parent string) (Scratch, error) {
	RemoveAbandoned(parent)
	for {
		folder, err := os.MkdirTemp(parent, scratchPrefix)
		if err != nil {
			return Scratch{}, err
		}
		s := scratchAt(folder)
		if err = s.lock.Lock(); err == nil {
			_, err = os.Stat(s.lock.Path())
		}
		if err == nil {
			return s, nil
		}
		s.Remove()
		// Until it is locked, another process can take it for abandoned and remove it.
		if !errors.Is(err, fs.ErrNotExist) {
			return Scratch{}, err
		}
	}
}

// Path names a file in the folder.
func (s Scratch) Path(name string) string { return filepath.Join(s.folder, name) }

// Remove deletes the folder. What it cannot delete is left for RemoveAbandoned.
func (s Scratch) Remove() {
	_ = os.RemoveAll(s.folder)
	_ = s.lock.Close()
	_ = os.RemoveAll(s.folder) // Windows deletes no file that is open
}

// RemoveAbandoned deletes each Scratch in a folder that no process holds.
func RemoveAbandoned(parent string) {
	entries, _ := os.ReadDir(parent) // whoever writes there next is told why it cannot be read
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		s := scratchAt(filepath.Join(parent, entry.Name()))
		if unheld, _ := s.lock.TryLock(); unheld || !entry.IsDir() {
			s.Remove()
		}
	}
}
