package storage

import (
	"errors"
	"path/filepath"
	"slices"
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
		Guild: 7, PrivateSolo: true,
		Schedule: PostSchedule{On: true, Channel: 8, InThread: true, Hour: 23, Role: 9, RoleGuarded: true, Locale: "zh-CN", Obstacle: ThreadLocked},
		Post:     DailyPost{Day: match.DayOf(claimed), Claimed: claimed, Channel: 10, Role: 11, Message: 12, Deleted: true, Rejected: true, Digest: 1 << 63},
	}
	for _, server := range []Server{want, {Guild: 6, PrivateSolo: true}} {
		if _, err := s.ChangeServer(server.Guild, func(stored *Server) { *stored = server }); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := s.ChangeServer(7, func(stored *Server) { stored.Schedule.Hour = 24 }); err == nil {
		t.Error("hour 24 was saved")
	}
	if got, err := s.PostingServers(); err != nil || !slices.Equal(got, []Server{want}) {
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
}
