//go:build unix

package load

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

// binaryDir lasts for all of the package's tests.
var binaryDir string

var buildBinary = sync.OnceValues(func() (path string, err error) {
	if binaryDir, err = os.MkdirTemp("", "minesweeper-load"); err != nil {
		return "", err
	}
	path = filepath.Join(binaryDir, "minesweeper")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../../../cmd/minesweeper")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the bot: %w\n%s", err, out)
	}
	return path, nil
})

func TestMain(m *testing.M) {
	if name := os.Getenv(roleVariable); name != "" {
		if err := role(name).act(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
	os.RemoveAll(binaryDir)
}

// program is something to run against a Discord: the real binary, or with a role this test binary.
type program struct {
	role     role
	database string
	// profile is the file for a role's CPU profile, if one is wanted.
	profile string
	// env holds further settings.
	env []string
}

func newProgram(t testing.TB, r role) program {
	return program{role: r, database: filepath.Join(t.TempDir(), "load.db")}
}

// command keeps a developer's own settings, in the environment or a .env file, from the child.
func (p program) command(t testing.TB, d *simtest.Discord, args ...string) *exec.Cmd {
	t.Helper()
	find := os.Executable
	if p.role == realBinary {
		find = buildBinary
	}
	path, err := find()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(path, args...)
	cmd.Dir = filepath.Dir(p.database)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "DISCORD_") || strings.HasPrefix(setting, "MINESWEEPER_")
	}),
		"DISCORD_API_URL="+d.APIURL(), "DISCORD_TOKEN="+d.Token(), "MINESWEEPER_DB="+p.database, "MINESWEEPER_LOG_LEVEL=warn",
		roleVariable+"="+string(p.role), profileVariable+"="+p.profile)
	cmd.Env = append(cmd.Env, p.env...)
	return cmd
}

// clockWarning is true here, since the stand-in's clock jumps between turns.
var clockWarning = regexp.MustCompile(`(?m)^.*clock differs from Discord's.*\n`)

// process is a running program. Anything else that it logs fails the test.
type process struct {
	t   testing.TB
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Reader
	// life ends when the process has exited.
	life context.Context
}

// start waits until the program is connected.
func (p program) start(t testing.TB, d *simtest.Discord) *process {
	t.Helper()
	cmd, log := p.command(t, d), new(bytes.Buffer)
	cmd.Stderr = log
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	life, exited := context.WithCancelCause(context.Background())
	go func() { exited(errors.Join(errors.New("the process exited"), cmd.Wait())) }()
	child := &process{t, cmd, in, bufio.NewReader(out), life}
	t.Cleanup(func() {
		if child.end(syscall.SIGKILL); len(clockWarning.ReplaceAll(log.Bytes(), nil)) > 0 {
			t.Errorf("the process logged:\n%s", log)
		}
	})
	ctx, cancel := context.WithTimeout(life, time.Minute)
	defer cancel()
	if err := d.Sim.Until(ctx, d.Ready); err != nil {
		t.Fatalf("the process never connected: %v", err)
	}
	return child
}

func (p *process) end(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal) // it may have exited already
	<-p.life.Done()
}

// stop ends the process as a host would, and gives what its whole life took.
func (p *process) stop() (cpu time.Duration, peakBytes int64) {
	p.t.Helper()
	if runtime.GOOS == "linux" {
		// Linux's Maxrss starts from the parent's, and so would measure the stand-in.
		peakBytes = p.statusBytes("VmHWM:")
	}
	p.end(syscall.SIGTERM)
	state := p.cmd.ProcessState
	if !state.Success() {
		p.t.Fatalf("the process ended with %v", state)
	}
	if runtime.GOOS != "linux" {
		peakBytes = int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	}
	return state.UserTime() + state.SystemTime(), peakBytes
}

// statusBytes reads a size from Linux's status of the process.
func (p *process) statusBytes(field string) (size int64) {
	p.t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), field)
	if _, scanning := fmt.Sscan(rest, &size); scanning != nil {
		p.t.Fatalf("read %s %v", field, errors.Join(err, scanning))
	}
	return size * 1024
}

// liveHeap asks a role what it holds after a collection.
func (p *process) liveHeap() (size int64, goroutines int) {
	p.t.Helper()
	_, asking := fmt.Fprintln(p.in)
	if _, err := fmt.Fscanln(p.out, &size, &goroutines); err != nil {
		p.t.Fatalf("ask for the heap's size: %v", errors.Join(asking, err))
	}
	return size, goroutines
}
