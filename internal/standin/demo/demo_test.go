package demo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"flag"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/minesweeper/minesweeper/internal/support/cli"
)

// start runs the demo until stop is called or the test ends. The test fails
// if anything was logged, as each refusal by the stand-in is.
func start(t *testing.T, args ...string) (address string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	var logged bytes.Buffer
	result := make(chan error, 1)
	go func() {
		err := Run(ctx, args, cli.Streams{Out: out, Err: &logged})
		out.CloseWithError(err)
		result <- err
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-result; err != nil || logged.Len() > 0 {
			t.Errorf("the demo ended with %v, and logged:\n%s", err, &logged)
		}
	})
	t.Cleanup(stop)
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "Play at http://127.0.0.1:") {
		t.Fatalf("the demo printed %q: %v", line, err)
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "Play at ")), stop
}

func TestLeavesARealBotAloneAndNothingBehind(t *testing.T) {
	working, temporary := t.TempDir(), t.TempDir()
	t.Chdir(working)
	t.Setenv("MINESWEEPER_DB", filepath.Join(working, "real.db"))
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temporary)
	}
	address, stop := start(t)
	visit(t, address, "1", "server").command("/minesweeper")
	if databases, _ := filepath.Glob(filepath.Join(temporary, "*", "*.db")); len(databases) != 1 {
		t.Errorf("the temporary databases are %q, want one", databases)
	}
	stop()
	for _, dir := range []string{working, temporary} {
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("%s holds %v (%v), want nothing", dir, left, err)
		}
	}
}

func TestWrongUse(t *testing.T) {
	for _, args := range [][]string{{"--addr", "8080"}, {"--addr", "127.0.0.1:http"}, {"--addr", "127.0.0.1:70000"}, {"--port", "1"}, {"extra"}} {
		err := Run(t.Context(), args, cli.Streams{Out: io.Discard, Err: io.Discard})
		if _, wrongUse := errors.AsType[cli.UsageError](err); !wrongUse {
			t.Errorf("%q gave %v, want a usage error", args, err)
		}
	}
}

func TestHelp(t *testing.T) {
	var out strings.Builder
	if err := Run(t.Context(), []string{"--help"}, cli.Streams{Out: &out}); !errors.Is(err, flag.ErrHelp) || !strings.Contains(out.String(), "-addr") {
		t.Errorf("--help gave %v, and printed %q", err, out.String())
	}
}

func TestBusyPortIsNamed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	err = Run(t.Context(), []string{"--addr", taken.Addr().String()}, cli.Streams{Out: io.Discard, Err: io.Discard})
	if err == nil || !strings.Contains(err.Error(), "--addr") || !strings.Contains(err.Error(), taken.Addr().String()) {
		t.Errorf("got %v, want the flag and the address", err)
	}
}

func TestStoppingDuringTheStartIsNoFailure(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("interrupt signal received"))
	if err := Run(ctx, nil, cli.Streams{Out: io.Discard, Err: io.Discard}); err != nil {
		t.Error(err)
	}
}

func TestAnnouncesAnAddressThatOpensAndWarnsBeyondLoopback(t *testing.T) {
	for _, test := range []struct {
		ip, want string
		warns    bool
	}{
		{"127.0.0.1", "http://127.0.0.1:80\n", false},
		{"::1", "http://[::1]:80\n", false},
		{"::", "http://127.0.0.1:80\n", true},
	} {
		var out strings.Builder
		err := announce(&out, &net.TCPAddr{IP: net.ParseIP(test.ip), Port: 80}, "")
		if err != nil || !strings.Contains(out.String(), test.want) || strings.Contains(out.String(), "Anyone") != test.warns {
			t.Errorf("on %s it printed %q (%v)", test.ip, out.String(), err)
		}
	}
}
