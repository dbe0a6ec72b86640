//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/storage"
)

const database = "minesweeper.db"

func (m *machine) createDatabase() {
	m.t.Helper()
	store, err := storage.Open(m.path(database), storage.Options{Folder: m.path("backups")})
	m.must(err)
	m.must(store.Close())
}

func (m *machine) alterDatabase(alter func(*bolt.Tx) error) {
	m.t.Helper()
	db, err := bolt.Open(m.path(database), 0o600, nil)
	m.must(err)
	m.must(db.Update(alter))
	m.must(db.Close())
}

func TestABadStartSaysOneLineAndLeavesTheDatabaseAlone(t *testing.T) {
	t.Parallel()
	for want, arrange := range map[string]func(*machine){
		"DISCORD_TOKEN is not set": func(m *machine) { delete(m.env, "DISCORD_TOKEN") },
		"the bot token was refused": func(m *machine) {
			m.env["DISCORD_TOKEN"] += "x"
			m.sim.Tolerate(discordsim.Unauthorized)
		},
		"reach Discord: HTTP 404": func(m *machine) {
			m.env["DISCORD_API_URL"] += "/wrong"
			m.sim.Tolerate(discordsim.NotFound)
		},
		".env: line 2 must look like NAME=value": func(m *machine) { m.write(".env", []byte("# mine\n"+m.sim.Token())) },
		"MINESWEEPER_BACKUP_DIR: ":               func(m *machine) { m.env["MINESWEEPER_BACKUP_DIR"] = database },
		"address already in use": func(m *machine) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			m.must(err)
			m.t.Cleanup(func() { listener.Close() })
			m.env["MINESWEEPER_HTTP_ADDR"] = listener.Addr().String()
		},
		"locked by another process": func(m *machine) {
			store, err := storage.Open(m.path(database), storage.Options{})
			m.must(err)
			m.t.Cleanup(func() { store.Close() })
		},
		"damaged: cut short":         func(m *machine) { m.write(database, m.read(database)[:3*os.Getpagesize()]) },
		"not a Minesweeper database": func(m *machine) { m.write(database, bytes.Repeat([]byte("a letter\n"), 9000)) },
		"written by a newer release": func(m *machine) {
			m.alterDatabase(func(tx *bolt.Tx) error {
				return tx.Bucket([]byte("minesweeper")).Put([]byte("format"), binary.BigEndian.AppendUint64(nil, 99))
			})
		},
	} {
		t.Run(want, func(t *testing.T) {
			m := newMachine(t, discordsim.Options{})
			m.createDatabase()
			arrange(m)
			before := m.read(database)
			m.fail(exitFailure, want)
			if !bytes.Equal(before, m.read(database)) {
				t.Error("the database changed")
			}
		})
	}
}

// The bot notes a development server before it asks Discord, so this start does write.
func TestAWrongDevelopmentServerSaysOneLine(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["DISCORD_GUILD_ID"] = m.sim.NewServerWithoutBot().GuildID.String()
	m.sim.Tolerate(discordsim.MissingAccess)
	m.fail(exitFailure, "add the bot to that server first")
	m.succeed("check")
}

func TestFromADotEnvToAGame(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	delete(m.env, "DISCORD_TOKEN")
	m.write(".env", []byte("\ufeffexport DISCORD_TOKEN = \"Bot "+m.sim.Token()+"\"\r\nMINESWEEPER_DB=my games.db\r\nMINESWEEPER_LOGS=typo\r\n"))
	bot := m.serve()
	m.newGame()
	bot.signal(syscall.SIGINT)
	if status := bot.status(); status != 0 {
		t.Errorf("on Ctrl-C the bot exits %d", status)
	}
	for _, want := range []string{
		`level=WARN msg="ignoring an unknown setting in .env" name=MINESWEEPER_LOGS`,
		`link="https://discord.com/oauth2/authorize?client_id=` + m.sim.Bot().ID.String() + `&`,
		"level=INFO msg=stopped\n",
	} {
		if !strings.Contains(bot.log.String(), want) {
			t.Errorf("the log lacks %q", want)
		}
	}
	if got := m.succeed("check"); !strings.HasPrefix(got, "my games.db is sound") || !strings.Contains(got, "games: 1 ") {
		t.Errorf("check says %q", got)
	}
}

func TestAJSONLogIsJSONToTheEnd(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.env["MINESWEEPER_LOG_FORMAT"], m.env["MINESWEEPER_LOG_LEVEL"] = "json", "debug"
	bot := m.serve()
	m.newGame()
	m.sim.Disturb(discordsim.CloseWith(discordsim.CloseShardingRequired))
	if status := bot.status(); status != exitFailure {
		t.Errorf("on a fatal close code the bot exits %d", status)
	}
	var line struct{ Level, Error string }
	levels := map[string]bool{}
	for text := range strings.Lines(bot.log.String()) {
		m.must(json.Unmarshal([]byte(text), &line))
		levels[line.Level] = true
	}
	if !levels["DEBUG"] || line.Level != "ERROR" || !strings.Contains(line.Error, "code 4011") {
		t.Errorf("the log has the levels %v, and ends with %+v", levels, line)
	}
}

func TestHealthAndMetrics(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{Shards: 2, MaxConcurrency: 2})
	m.env["MINESWEEPER_HTTP_ADDR"], m.env["MINESWEEPER_BACKUP_DIR"] = "127.0.0.1:0", "backups"
	bot := m.serve()
	untilShown := func(path string, wants ...string) {
		t.Helper()
		for _, want := range wants {
			m.until(path+" shows "+want, func() bool { return strings.Contains(bot.get(path), want) })
		}
	}
	untilShown("/healthz", "200 ok")
	m.newGame()
	m.alice.Slash("/open z99")
	untilShown("/metrics", "\nminesweeper_healthy 1\n", "\ngo_goroutines ", "\nminesweeper_build_info{version=",
		"\n"+`minesweeper_turns_total{outcome="ok",route="/minesweeper"} 1`,
		"\n"+`minesweeper_turns_total{outcome="refused",route="/open"} 1`,
		"\n"+`minesweeper_turn_duration_seconds_count{route="/open"} 1`)
	for _, name := range []string{"database_bytes", "last_backup_timestamp_seconds"} {
		untilShown("/metrics", "\nminesweeper_"+name+" ")
		m.until(name+" is set", func() bool { return !strings.Contains(bot.get("/metrics"), name+" 0\n") })
	}

	m.sim.FailHandshakes(discordsim.Silence())
	m.sim.Disturb(discordsim.Drop(), 1)
	untilShown("/healthz", "503 not connected")
	untilShown("/metrics", "\nminesweeper_healthy 0\n")
	bot.stop()
}

// holdNextAnswer gives a test of whether a move is in hand: its answer has
// reached Discord, which meets it with the fault.
func (m *machine) holdNextAnswer(fault discordsim.Fault) (inHand func() bool) {
	var held atomic.Bool
	m.sim.Intercept(func(r discordsim.Request) discordsim.Fault {
		if r.Route == discordsim.Respond && !held.Swap(true) {
			return fault
		}
		return discordsim.Fault{}
	})
	return held.Load
}

func TestSIGTERMFinishesTheMoveInHand(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	// The first try fails, so only a bot that is still at work can show the move.
	inHand := m.holdNextAnswer(discordsim.Fault{Delay: 300 * time.Millisecond, Status: http.StatusServiceUnavailable})
	move := m.alice.Start(discordsim.Slash("/flag a1"))
	m.until("the move is in hand", inHand)
	bot.stop()
	m.wantFlags(move.Wait().Message, "F..")

	m.succeed("check")
	bot = m.serve()
	m.wantFlags(m.alice.Slash("/flag c1").Message, "F.F")
	bot.stop()
}

func TestASecondSignalKills(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	bot := m.serve()
	m.newGame()
	inHand := m.holdNextAnswer(discordsim.Fault{Hang: true})
	m.alice.Start(discordsim.Slash("/flag a1"))
	m.until("the move is in hand", inHand)
	bot.signal(syscall.SIGTERM)
	m.untilOffline()
	m.until("it is killed", func() bool { return bot.command.Process.Signal(syscall.SIGTERM) != nil })
	if status := bot.status(); status != -1 {
		t.Errorf("the bot exits %d, not by a signal", status)
	}
	m.succeed("check")
}

func TestSIGTERMDuringAnOutageIsNoFailure(t *testing.T) {
	t.Parallel()
	m := newMachine(t, discordsim.Options{})
	m.sim.FailNext(discordsim.PutCommands, discordsim.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	bot := m.start()
	m.until("it waits", func() bool { return strings.Contains(bot.log.String(), "waiting for Discord") })
	bot.stop()
}

// This one runs in the test's own process, where exiting cannot hide a leak.
func TestStoppingLeavesNoGoroutineAndNoLock(t *testing.T) {
	m := newMachine(t, discordsim.Options{Shards: 2, MaxConcurrency: 2})
	m.env["MINESWEEPER_HTTP_ADDR"], m.env["MINESWEEPER_BACKUP_DIR"] = "127.0.0.1:0", "backups"
	t.Chdir(m.dir)
	before := goleak.IgnoreCurrent()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, nil, func(name string) string { return m.env[name] }, cli.Streams{Out: io.Discard, Err: t.Output()})
	}()
	m.sim.Until("the bot is ready", m.sim.Ready)
	m.newGame()
	m.wantFlags(m.alice.Slash("/flag a1").Message, "F..")
	stop()
	if got := <-status; got != 0 {
		t.Errorf("the bot exits %d", got)
	}
	m.succeed("check")
	// discordgo sleeps for a second after each session.
	for start := time.Now(); goleak.Find(before) != nil; {
		if time.Since(start) > patience {
			t.Fatal(goleak.Find(before))
		}
	}
}
