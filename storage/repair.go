package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

var (
	errTooMuchDamage = fmt.Errorf("%w: more than %d records, which is too many to mend", ErrDamaged, mostMended)
	// errOutOfReach is a backup that is unsound, or from which the journal does not lead to the present.
	errOutOfReach = errors.New("the backup and the journal do not add up to the database")
)

// repair makes the file agree with its newest backup and the journal. The error is
// errOutOfReach, and nothing has changed, unless those lead to the latest commit without a gap.
func (s *Store) repair() error {
	s.repairing.Lock()
	defer s.repairing.Unlock()
	for tried := []string{}; ; {
		// A new backup may take the place of those listed, and of their journal.
		backups := s.backups(s.Label().Database)
		if slices.Equal(backups, tried) {
			s.journal.needBackup()
			return errOutOfReach
		}
		for _, path := range backups {
			if err := s.repairFrom(path); !errors.Is(err, errOutOfReach) {
				return err
			}
		}
		tried = backups
	}
}

func (s *Store) repairFrom(path string) error {
	backup, err := OpenReadOnly(path)
	if err != nil {
		return errOutOfReach
	}
	defer backup.Close()
	meanwhile := s.record()
	defer meanwhile.end()
	present := meanwhile.from
	if backup.label.digest == 0 || backup.label.Database != present.Database {
		return errOutOfReach
	}
	since := journalFiles{s.options.Folder, present.Database}.replay(backup.label.Commit, present.Commit.Number)
	if since.reached != present.Commit {
		return errOutOfReach
	}
	repairs, err := s.differences(backup.contentsAfter(since.changes))
	if errors.Is(err, ErrDamaged) {
		s.doubtPages()
	}
	if err != nil {
		return err
	}
	s.journal.restOn(path, backup.label.Commit)
	return s.applyRepairs(repairs, meanwhile, path)
}

// contentsAfter yields what a backup would hold after the changes, in order.
// It ends with errOutOfReach if the backup turns out to be unsound.
func (s *Store) contentsAfter(changes netChanges) iter.Seq2[pair, error] {
	return func(yield func(pair, error) bool) {
		var sum digest
		changed := slices.SortedFunc(maps.Values(changes), func(a, b change) int { return a.compare(b.slot) })
		// yieldChanges goes as far as a pair of the backup, and says whether that pair still stands.
		yieldChanges := func(until pair) (stands, more bool) {
			for stands = true; len(changed) > 0 && changed[0].pair().compare(until) <= 0; changed = changed[1:] {
				next := changed[0].pair()
				stands = next.compare(until) != 0
				if !changed[0].deleted && !yield(next, nil) {
					return false, false
				}
			}
			return stands, true
		}
		for p, err := range viewer(s.viewFile).pairs() {
			if err != nil {
				yield(pair{}, errOutOfReach)
				return
			}
			sum.add(p)
			if stands, more := yieldChanges(p); !more || stands && !yield(p, nil) {
				return
			}
		}
		if _, more := yieldChanges(pair{bucket: bucketCount}); more && sum.stored() != s.label.digest {
			yield(pair{}, errOutOfReach)
		}
	}
}

// differences gives the changes that would make the file hold what is wanted.
func (s *Store) differences(wanted iter.Seq2[pair, error]) (repairs []change, err error) {
	next, stop := iter.Pull2(viewer(s.viewFile).pairs())
	defer stop()
	held, fault, more := next()
	dropHeldBefore := func(want pair) {
		for ; more && fault == nil && held.compare(want) < 0; held, fault, more = next() {
			repairs = append(repairs, change{slot: held.slot(), deleted: true})
		}
	}
	for want, err := range wanted {
		dropHeldBefore(want)
		if err := cmp.Or(fault, err); err != nil {
			return nil, err
		}
		found := more && held.compare(want) == 0
		if !found || !bytes.Equal(held.value, want.value) {
			repairs = append(repairs, change{slot: want.slot(), value: string(want.value)})
		}
		if found {
			held, fault, more = next()
		}
	}
	dropHeldBefore(pair{bucket: bucketCount})
	return repairs, fault
}

// applyRepairs leaves out what has been written since the comparison began, which differs for that reason.
func (s *Store) applyRepairs(repairs []change, meanwhile *recording, backup string) error {
	if len(repairs) == 0 {
		return nil
	}
	var applied []change
	err := s.writeAsIs(func(t *txn) error {
		written := netChanges{}
		written.add(t.changes)
		applied = slices.DeleteFunc(slices.Clone(repairs), func(ch change) bool {
			_, justNow := written[ch.slot]
			_, earlier := meanwhile.changes[ch.slot]
			return justNow || earlier
		})
		if len(applied) > mostMended {
			return errTooMuchDamage
		}
		for _, ch := range applied {
			t.apply(ch)
		}
		t.enforceStrikes(applied)
		return t.enforceErasures(applied, meanwhile.from.Commit.At)
	})
	if errors.Is(err, errTooMuchDamage) {
		s.fail(err) // a restore loses nothing, and keeps the file as it is
		return s.failure()
	} else if err != nil {
		return fmt.Errorf("mend the database: %w", err)
	}
	for _, ch := range applied {
		s.options.Log.Warn("mended a damaged record from the backup and the journal", "record", describe(ch.bucket, key(ch.key)), "backup", backup)
	}
	return nil
}
