package play

import "sync"

// keyedLocks is a mutex for each game or player. It holds nothing for one at rest.
type keyedLocks struct {
	mu   sync.Mutex
	held map[uint64]*keyedLock
}

type keyedLock struct {
	sync.Mutex
	wanted int
}

func (l *keyedLocks) lock(key uint64) (unlock func()) {
	l.mu.Lock()
	if l.held == nil {
		l.held = map[uint64]*keyedLock{}
	}
	lock := l.held[key]
	if lock == nil {
		lock = &keyedLock{}
		l.held[key] = lock
	}
	lock.wanted++
	l.mu.Unlock()

	lock.Lock()
	return func() {
		lock.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		if lock.wanted--; lock.wanted == 0 {
			delete(l.held, key)
		}
	}
}
