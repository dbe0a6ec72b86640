package discordsim_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

// recordingTest is a test that notes its errors, and does not fail of them.
type recordingTest struct {
	testing.TB
	errors []string
}

func (w *recordingTest) Errorf(format string, args ...any) {
	w.errors = append(w.errors, fmt.Sprintf(format, args...))
}

// errorsOf runs a story under simtest, and gives what it would have failed with.
func errorsOf(t *testing.T, story func(*simtest.Discord, *script)) []string {
	var w recordingTest
	t.Run("story", func(t *testing.T) {
		w.TB = t
		d := simtest.New(&w, Options{})
		s := attach(t, d.Sim)
		s.join()
		story(d, s)
	})
	return w.errors
}

func TestSimtestFailsOnARefusal(t *testing.T) {
	got := errorsOf(t, func(d *simtest.Discord, s *script) {
		d.Tolerate(EmptyMessage)
		turn := s.play()
		turn.respond(4, "{}")
		turn.respond(4, hello)
		turn.respond(4, hello)
	})
	if len(got) != 1 || !strings.Contains(got[0], "40060") {
		t.Errorf("got %q, want one error about 40060", got)
	}
}

func TestSimtestHoldsPayloadsToDiscordsSchema(t *testing.T) {
	reference.File(t, "discord-openapi.json")
	got := errorsOf(t, func(_ *simtest.Discord, s *script) {
		s.ok(s.register(`[{"default_member_permissions":"32",` + commands[2:]))
		s.alice.ManageServer = true
		s.board(0)
		turn := s.play()
		s.ok(turn.respond(4, v2(display("a"))))
		s.ok(turn.original("PATCH", v2(display("b"))))
		s.ok(turn.followUp(hello))
		s.ok(s.play().respond(9, form("t", label("a", input))))
		s.violations()
		s.ok(s.play().respond(4, `{"attachments":[{"id":0}]}`, "the description wants a quoted id"))
	})
	if len(got) != 1 || !strings.Contains(got[0], "jsonschema") {
		t.Errorf("got %q, want one error from the schema", got)
	}
}
