package play

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
)

// watchers hands changes on without ever waiting for anyone.
type watchers struct {
	mu     sync.Mutex
	byGame map[uint64][]*watcher
	feeds  []*Feed
}

type watcher struct {
	latest   chan Snapshot
	revision uint64
}

// Watch gives a game's snapshots as it changes, until stop is called. A watcher
// that falls behind skips to the newest. One whose game is erased gets a zero Snapshot.
func (s *Service) Watch(id uint64) (changes <-chan Snapshot, stop func()) {
	w, one := &s.watchers, &watcher{latest: make(chan Snapshot, 1)}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byGame == nil {
		w.byGame = map[uint64][]*watcher{}
	}
	w.byGame[id] = append(w.byGame[id], one)
	return one.latest, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.byGame[id] = slices.DeleteFunc(w.byGame[id], func(other *watcher) bool { return other == one })
		if len(w.byGame[id]) == 0 {
			delete(w.byGame, id)
		}
	}
}

// offer replaces what the watcher has not yet taken. Only one caller may be in it at a time.
func (w *watcher) offer(snap Snapshot) {
	select {
	case <-w.latest:
	default:
	}
	w.latest <- snap
}

// Change says that a game or a race has changed, and who changed it last.
type Change struct {
	// Game is zero for a change to a race alone.
	Game Snapshot
	// Race is the race whose standings may have changed, or zero.
	Race uint64
	// By is zero for a change that none of its players asked for.
	By Request
}

// Feed collects changes to all games. It keeps only the newest of each.
type Feed struct {
	watchers *watchers
	wanted   func(Change) bool
	pending  map[uint64]Change
	ready    chan struct{}
}

// NewFeed starts collecting the wanted changes. wanted runs during a move, so it must be quick.
func (s *Service) NewFeed(wanted func(Change) bool) *Feed {
	f := &Feed{watchers: &s.watchers, wanted: wanted, pending: map[uint64]Change{}, ready: make(chan struct{}, 1)}
	s.watchers.mu.Lock()
	defer s.watchers.mu.Unlock()
	s.watchers.feeds = append(s.watchers.feeds, f)
	return f
}

// Each calls use for each change until ctx ends, and then closes the feed.
func (f *Feed) Each(ctx context.Context, use func(Change)) {
	w := f.watchers
	for {
		select {
		case <-ctx.Done():
			w.mu.Lock()
			defer w.mu.Unlock()
			w.feeds = slices.DeleteFunc(w.feeds, func(other *Feed) bool { return other == f })
			return
		case <-f.ready:
		}
		w.mu.Lock()
		changes := f.pending
		f.pending = map[uint64]Change{}
		w.mu.Unlock()
		for _, change := range changes {
			use(change)
		}
	}
}

func (w *watchers) tell(snap Snapshot, by Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, one := range w.byGame[snap.ID] {
		if snap.Revision > one.revision {
			one.revision = snap.Revision
			one.offer(snap)
		}
	}
	change := Change{Game: snap, By: by}
	if by.Player != 0 {
		change.Race = snap.Heat
	}
	for _, f := range w.feeds {
		if snap.Revision > f.pending[snap.ID].Game.Revision {
			f.offer(snap.ID, change)
		}
	}
}

func (w *watchers) tellOfRace(id uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range w.feeds {
		f.offer(id, Change{Race: id})
	}
}

// offer is called with the watchers' lock held.
func (f *Feed) offer(id uint64, change Change) {
	if !f.wanted(change) {
		return
	}
	f.pending[id] = change
	select {
	case f.ready <- struct{}{}:
	default:
	}
}

func (w *watchers) watched() []uint64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.byGame))
}

func (w *watchers) tellErased(id uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, one := range w.byGame[id] {
		one.offer(Snapshot{})
	}
}

// announceStored tells of a change that the store made by itself.
func (s *Service) announceStored(id uint64) {
	if snap, err := s.Game(id); err == nil {
		s.watchers.tell(snap, Request{})
	} else if errors.Is(err, ErrGone) {
		s.watchers.tellErased(id)
	}
}
