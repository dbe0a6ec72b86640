//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/testing/diskfault"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 30 * time.Second

// asProgram makes the test binary run main, so that signals, exit statuses and
// file locks are real.
const asProgram = "TEST_AS_MINESWEEPER"

// More variables for that program: the disk is full while the named file exists,
// and a stop is given little time.
const fullWhileExists, shortStop = "TEST_FULL_WHILE_EXISTS", "TEST_SHORT_STOP"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		diskfault.Set(database, func() error {
			if _, err := os.Stat(os.Getenv(fullWhileExists)); err == nil {
				return syscall.ENOSPC
			}
			return nil
		})
		if os.Getenv(shortStop) != "" {
			stopLimit = 50 * time.Millisecond
		}
		main()
	}
	m.Run()
}

// machine is an empty folder and a Discord, with one player.
type machine struct {
	t     *testing.T
	dir   string
	sim   *simtest.Discord
	alice simtest.Client
	// env is the program's whole environment.
	env map[string]string
	// launcher, if any, is a command that runs the program.
	launcher []string
	// input is what the program reads.
	input string
}

func newMachine(t *testing.T, options discordsim.Options) *machine {
	t.Helper()
	dir, sim := t.TempDir(), simtest.New(t, options)
	return &machine{t, dir, sim, sim.Client(sim.NewUser("Alice"), sim.NewServer()), map[string]string{
		"DISCORD_TOKEN": sim.Token(), "DISCORD_API_URL": sim.APIURL(),
	}, nil, ""}
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m *machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) read(name string) []byte {
	m.t.Helper()
	data, err := os.ReadFile(m.path(name))
	m.must(err)
	return data
}

func (m *machine) write(name string, data []byte) {
	m.t.Helper()
	m.must(os.WriteFile(m.path(name), data, 0o600))
}

func (m *machine) until(what string, condition func() bool) {
	m.t.Helper()
	for start := time.Now(); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > patience {
			m.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// process is one run of the program.
type process struct {
	*machine
	command  *exec.Cmd
	out, log testkit.Log
	exited   chan struct{}
}

// start runs the program, which is killed if it outlives the test or its patience.
func (m *machine) start(args ...string) *process {
	m.t.Helper()
	self, err := os.Executable()
	m.must(err)
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	words := slices.Concat(m.launcher, []string{self}, args)
	p := &process{machine: m, command: exec.CommandContext(ctx, words[0], words[1:]...), exited: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr = m.dir, &p.out, &p.log
	p.command.Stdin = strings.NewReader(m.input)
	p.command.Env = []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + m.t.TempDir()}
	for name, value := range m.env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	m.must(p.command.Start())
	go func() {
		defer close(p.exited)
		_ = p.command.Wait() // status has the outcome
	}()
	m.t.Cleanup(func() {
		cancel()
		<-p.exited
		if all := p.out.String() + p.log.String(); strings.Contains(all, m.sim.Token()) {
			m.t.Errorf("the token shows in %q", all)
		} else if m.t.Failed() {
			m.t.Logf("minesweeper %q wrote:\n%s", args, all)
		}
	})
	return p
}

func (p *process) status() int {
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// succeed runs a command that must work, and gives its output.
func (m *machine) succeed(args ...string) string {
	m.t.Helper()
	p := m.start(args...)
	if status := p.status(); status != 0 || p.log.String() != "" {
		m.t.Fatalf("%q exits %d and says %q", args, status, &p.log)
	}
	return p.out.String()
}

// fail runs a command that must end with this status and one line, and gives its other output.
func (m *machine) fail(status int, want string, args ...string) string {
	m.t.Helper()
	p := m.start(args...)
	if got, line := p.status(), p.log.String(); got != status || !strings.Contains(line, want) || strings.Count(line, "\n") != 1 {
		m.t.Errorf("%q exits %d and says %q; want %d and one line with %q", args, got, line, status, want)
	}
	return p.out.String()
}

// serve starts the bot, and waits until players can reach it.
func (m *machine) serve() *process {
	m.t.Helper()
	p := m.start()
	m.until("the bot is ready", func() bool {
		select {
		case <-p.exited:
			m.t.Fatalf("the bot exits %d", p.status())
		default:
		}
		return m.sim.Ready() && strings.Contains(p.log.String(), "gateway connected")
	})
	return p
}

func (p *process) signal(signal syscall.Signal) {
	p.t.Helper()
	p.must(p.command.Process.Signal(signal))
}

func (p *process) stop() {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	if status := p.status(); status != 0 {
		p.t.Fatalf("on SIGTERM the bot exits %d", status)
	}
	p.untilOffline()
}

func (m *machine) untilOffline() {
	m.t.Helper()
	m.sim.Until("the bot has left the gateway", func() bool { return m.sim.Gateway().Sockets == 0 })
}

var monitorAddress = regexp.MustCompile(`/metrics" address=(127\.0\.0\.1:\d+)`)

// get asks the bot's health and metrics server, and gives the status and body.
func (p *process) get(path string) string {
	p.t.Helper()
	p.until("the address is logged", func() bool { return monitorAddress.MatchString(p.log.String()) })
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: patience}
	response, err := client.Get("http://" + monitorAddress.FindStringSubmatch(p.log.String())[1] + path)
	p.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	p.must(err)
	return fmt.Sprintf("%d %s", response.StatusCode, body)
}

// newGame gives a board whose alt text is its position.
func (m *machine) newGame() discordsim.Message {
	m.t.Helper()
	return m.alice.Slash("/minesweeper level:beginner display:image controls:buttons").Message
}

// wantFlags checks the start of the board's top row.
func (m *machine) wantFlags(board discordsim.Message, want string) {
	m.t.Helper()
	if _, rows, _ := strings.Cut(board.AltText(), "\n"); !strings.HasPrefix(rows, want) {
		m.t.Errorf("the top row should start %q:\n%v", want, board)
	}
}
