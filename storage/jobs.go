package storage

import (
	"slices"
	"time"
)

// Job is work that falls due at a time. A record's jobs follow from its fields and are
// stored with it, so a job waits, across restarts, until its record says that it is done.
type Job struct {
	Kind JobKind
	Due  time.Time
	// Subject is the race or the server.
	Subject uint64
}

// JobKind starts a job's key, so a new one goes at the end.
type JobKind byte

// The kinds of job.
const (
	EndRace JobKind = iota
	// dropRace bears the time of the race's end. Expire does it keepFinished later.
	dropRace
	SendPost
	// RefreshPost is always due, for as long as the server has a post to keep up to date.
	RefreshPost
	// DeletePost is due once a later post has followed the server's Ignored one.
	DeletePost
	// FollowUpCup is due for as long as the server's cup has Changes.
	FollowUpCup
)

// subjects is the bucket that holds the records with jobs of this kind.
func (k JobKind) subjects() bucket {
	if k <= dropRace {
		return racesBucket
	}
	return serversBucket
}

func (j Job) entry() indexEntry {
	return indexEntry{jobsBucket, key{byte(j.Kind)}.time(j.Due).id(j.Subject)}
}

// Jobs lists those of a kind that are due by a time, soonest first. Its cost does not grow with the number of others.
func (s *Store) Jobs(kind JobKind, dueBy time.Time) ([]Job, error) {
	return read(s, func(t *txn) (jobs []Job, err error) {
		for k := range t.scan(jobsBucket, key{byte(kind)}) {
			if !isDue(k[1:], dueBy) {
				break
			}
			jobs = append(jobs, Job{kind, time.UnixMilli(int64(number(k[1:][:idSize]))).UTC(), k.lastID()})
		}
		return jobs, nil
	})
}

// strayKeys searches an index for the keys of a damaged record, which cannot name them.
func (t *txn) strayKeys(index bucket, subject uint64) (found []indexEntry) {
	for k := range t.scan(index, nil) {
		if k.lastID() == subject {
			found = append(found, indexEntry{index, k.add()})
		}
	}
	return found
}

func (t *txn) strayJobs(of bucket, subject uint64) []indexEntry {
	return slices.DeleteFunc(t.strayKeys(jobsBucket, subject), func(e indexEntry) bool { return JobKind(e.key[0]).subjects() != of })
}

// indexEntriesOf gives the keys that a race or a server should have, and none if it cannot be read.
func (t *txn) indexEntriesOf(records bucket, id uint64) ([]indexEntry, error) {
	var record interface {
		fields(*codec)
		indexEntries() []indexEntry
	} = &Race{ID: id}
	if records == serversBucket {
		record = &Server{Guild: id}
	}
	if err := t.load(records, idKey(id), record.fields); err != nil {
		return nil, err
	}
	return record.indexEntries(), nil
}
