package storage

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

func TestAServerIsKeptWholeAndItsDamageIsFound(t *testing.T) {
	t.Parallel()
	s, err := Open(filepath.Join(t.TempDir(), "test.db"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	claimed := time.Date(2026, time.March, 4, 23, 0, 1, 0, time.UTC)
	want := Server{
		Guild: 7, PrivateSolo: true, PostDue: claimed.Add(day),
		Schedule: PostSchedule{On: true, Channel: 8, InThread: true, Hour: 23, Role: 9, RoleGuarded: true, Locale: "zh-CN", Obstacle: ThreadLocked},
		Post:     DailyPost{Day: match.DayOf(claimed), Claimed: claimed, Channel: 10, Role: 11, Message: 12, Deleted: true, Rejected: true, Digest: 1 << 63, WarmUp: "w", Unpressed: true},
		Ignored:  Message{13, 14}, Offered: true, Cup: Cup{On: true, Day: 15, Race: 16, Unsent: true, Claimed: claimed, Changes: 17},
		Champion: ChampionRole{Role: 18, Refused: true, Loan: RoleLoan{Holder: 19, Role: 20}},
	}
	for _, server := range []Server{want, {Guild: 6, PrivateSolo: true}} {
		if _, err := s.ChangeServer(server.Guild, func(stored *Server) { *stored = server }); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := s.ChangeServer(7, func(stored *Server) { stored.Schedule.Hour = 24 }); err == nil {
		t.Error("hour 24 was saved")
	}
	if got, err := s.Server(7); err != nil || got != want {
		t.Fatalf("got %+v, %v", got, err)
	}
	if _, err := s.Check(); err != nil {
		t.Fatal(err)
	}

	err = s.write(func(t *txn) error {
		t.put(serversBucket, idKey(want.Guild), []byte("scribble"))
		return nil
	})
	if _, damage := s.Check(); err != nil || !errors.Is(damage, ErrDamaged) {
		t.Errorf("Check gave %v after %v", damage, err)
	}
	if got, err := s.Server(7); err != nil || !got.PrivateSolo || got.Schedule.On {
		t.Errorf("a damaged server is %+v, %v", got, err)
	}
	must(t, failure(s.Check()))
}

func (w *world) jobs(kind JobKind) []Job {
	w.t.Helper()
	jobs, err := w.Jobs(kind, w.now)
	must(w.t, err)
	return jobs
}

func TestAServersJobsFollowItsRecordAcrossARestart(t *testing.T) {
	w := newWorld(t)
	change := func(guild uint64, change func(*Server)) { must(t, failure(w.ChangeServer(guild, change))) }
	due := w.now.Add(time.Hour)
	change(server, func(s *Server) { s.Schedule.On, s.PostDue, s.Post.Message = true, due, 5 })
	change(otherServer, func(s *Server) { s.PostDue, s.Post.Message = w.now, 6 })
	w.restart()
	same(t, "before the hour", []int{len(w.jobs(SendPost)), len(w.jobs(RefreshPost))}, []int{0, 1})
	w.wait(time.Hour)
	same(t, "on the hour", w.jobs(SendPost), []Job{{SendPost, due, server}})
	change(server, func(s *Server) { s.PostDue, s.Post.Deleted = due.Add(day), true })
	same(t, "once done", []int{len(w.jobs(SendPost)), len(w.jobs(RefreshPost))}, []int{0, 0})

	w.wait(day)
	w.flipBit(serversBucket, idKey(uint64(server)))
	must(t, w.Mend())
	same(t, "once given up", len(w.jobs(SendPost)), 0)
}
